package kernel

// These are the layouts of a join by direction, which keeps a word's diagonals of one direction, its key,
// apart from the others. A run is up to MaxRun queries with one key, which follow each other in a list.
//
//	stored word:  | key | ...  | others | 000 |
//	run:          | key | ...  | start  | 000 |
//	query:        | class | last | ... | others | 000 |
const (
	MaxRun     = 64
	MaxQueries = 1 << 30 // A run's start is below this.
	LastOfRun  = 1 << 35
	ClassBits  = 20
)

// runsAhead is how many runs before its turn assembly fetches one's queries.
const runsAhead = 6

// A Matcher finds the non-attacking pairs of one leaf at a time. It tests each run's key only once,
// and then only the other diagonals of the run's queries, among the lanes that are left.
type Matcher struct {
	kernel  *Kernel
	fields  []field
	decoder decoder
	*matcherScratch
}

type matcherScratch struct {
	keys, others tables
	runs         [maxSpills + runsAhead]spill
	spills       [maxSpills]spill
}

// NewMatcher returns a matcher that runs k.
func (k *Kernel) NewMatcher() *Matcher {
	return &Matcher{kernel: k, matcherScratch: newAligned[matcherScratch]()}
}

// Match calls found with some of the pairs at a time, as carries that are valid during the call.
// KeyBits are the bits of a word that can be part of its key. RunLength is about how long the runs are,
// which affects only the speed.
func (m *Matcher) Match(leaf *Leaf, keyBits uint64, runs, queries []uint64, runLength int, found func([]Carry)) {
	if len(runs) == 0 {
		return
	}
	k := m.kernel
	tabulate := func(t *tables, live uint64, lookups int) (fields int) {
		m.fields = k.appendFields(m.fields[:0], live, lookups)
		k.tabulate(t, leaf.columns, m.fields)
		return len(m.fields)
	}
	keyFields := tabulate(&m.keys, leaf.live&keyBits, len(runs))
	otherFields := tabulate(&m.others, leaf.live&^keyBits, len(runs)*runLength/2) // Not every run gets this far.
	for len(runs) > 0 {
		done, passed := k.scan(&m.keys, keyFields, withSlack(runs), 0, 0, nil, m.runs[:maxSpills])
		runs = runs[done:]
		for left := m.runs[:passed]; len(left) > 0; {
			done, spilled := k.match(&m.others, otherFields, left, queries, m.spills[:])
			left = left[done:]
			if spilled > 0 {
				found(m.decoder.carries(k, m.spills[:spilled], ClassBits))
			}
		}
	}
}
