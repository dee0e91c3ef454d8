package cpu

import (
	"context"

	"github.com/nqueens/nqueens/internal/count/checkerboard"
	"github.com/nqueens/nqueens/internal/count/cpu/kernel"
)

// An index is a tree of stored words, in which a query needs to visit only a few leaves.
// Each branch holds words that all share some diagonal, so a query that has that diagonal
// too can skip the whole branch. The tree is stored as the steps of a depth-first walk.
type index struct {
	steps  []step
	leaves []kernel.Leaf

	// The leaves point into these two lists.
	words  kernel.Lists
	owners []uint32
}

// A step acts on the queries that have reached its depth. If it has diagonals, it enters a
// branch: the queries with none of those diagonals go on to the next depth. Otherwise it
// scans the next leaf with the queries.
type step struct {
	depth     int
	diagonals uint64
}

// resize empties the index, and returns room for so many words. It keeps the words that are there.
func (x *index) resize(size int) kernel.Owned {
	x.steps, x.leaves = x.steps[:0], x.leaves[:0]
	// The last leaf takes up as much room as a full one.
	words := x.words.Words[:min(len(x.words.Words), size)]
	x.words.Words = reserve(words, size-len(words)+kernel.Lanes)[:size]
	x.owners = resized(x.owners, size+kernel.Lanes)[:size]
	return kernel.Owned{Words: x.words.Words, Owners: x.owners}
}

// buildSorted cuts words that are sorted by their keys into leaves. The branches use only the bits of the keys.
// The queries have none of the absent diagonals.
func (x *index) buildSorted(k *kernel.Kernel, stored kernel.Owned, keyMask, absent uint64) {
	common := make([]uint64, checkerboard.DivideUp(len(stored.Words), kernel.Lanes))
	for i := range common {
		leaf := stored.Range(i*kernel.Lanes, min((i+1)*kernel.Lanes, len(stored.Words)))
		common[i] = commonBits(leaf.Words, keyMask)
		x.leaves = append(x.leaves, k.NewLeaf(leaf, common[i]|absent))
	}
	x.addBranches(common, 0, absent)
}

// addBranches adds the steps for some leaves, given the diagonals that all the words of each one have.
func (x *index) addBranches(common []uint64, depth int, absent uint64) {
	for len(common) > 0 {
		// The branch takes the diagonals that last for the most leaves.
		shared, leaves := common[0]&^absent, 1
		for ; leaves < len(common) && shared&common[leaves] != 0; leaves++ {
			shared &= common[leaves]
		}
		x.steps = append(x.steps, step{depth, shared})
		if shared != 0 {
			x.addBranches(common[:leaves], depth+1, absent|shared)
		}
		common = common[leaves:]
	}
}

// commonBits returns the bits of a mask that all the words have.
func commonBits(words []uint64, mask uint64) uint64 {
	for i := 0; i < len(words) && mask != 0; i++ {
		mask &= words[i]
	}
	return mask
}

// An indexer builds indexes of unsorted words.
type indexer struct {
	kernel *kernel.Kernel
	spare  kernel.Owned
	// samples[d] are some of the queries that get to depth d.
	samples [][]uint64
}

// add puts stored into the index at a depth. The queries that reach that depth have none
// of the absent diagonals.
func (x *indexer) add(ctx context.Context, to *index, stored kernel.Owned, depth int, absent uint64) {
	if len(x.samples) == depth+1 {
		x.samples = append(x.samples, nil)
	}
	var inQueries frequencies
	if len(stored.Words) > kernel.Lanes {
		inQueries = sampleFrequencies(x.samples[depth])
	}
	for len(stored.Words) > kernel.Lanes {
		if len(stored.Words) > 1<<16 && ctx.Err() != nil {
			return
		}
		taken := 0
		diagonal := bestDiagonal(stored.Words, &inQueries, absent)
		if diagonal != 0 {
			taken = x.split(stored, diagonal)
			if taken < len(stored.Words) {
				taken -= taken % kernel.Lanes // This keeps every leaf full.
			}
		}
		if taken == 0 {
			taken = kernel.Lanes
			x.addLeaf(to, stored.Range(0, taken), depth, absent)
		} else {
			to.steps = append(to.steps, step{depth, diagonal})
			sample := x.samples[depth]
			x.samples[depth+1] = x.kernel.Filter(reserve(x.samples[depth+1][:0], len(sample)), sample, diagonal)
			x.add(ctx, to, stored.Range(0, taken), depth+1, absent|diagonal)
		}
		stored = stored.Range(taken, len(stored.Words))
	}
	if len(stored.Words) > 0 {
		x.addLeaf(to, stored, depth, absent)
	}
}

// split moves the words that have a diagonal to the front, and returns how many they are. It takes
// a run of them at a time, so that the spare list can be far shorter than the index.
func (x *indexer) split(stored kernel.Owned, diagonal uint64) (with int) {
	for start := 0; start < len(stored.Words); start += len(x.spare.Words) {
		run := stored.Range(start, min(start+len(x.spare.Words), len(stored.Words)))
		more := x.kernel.Split(run, x.spare, diagonal)
		// The last of the run's words that have it trade places with the first of the earlier words that lack it.
		count := min(more, start-with)
		swap(stored.Words[with:][:count], run.Words[more-count:more], x.spare.Words)
		swap(stored.Owners[with:][:count], run.Owners[more-count:more], x.spare.Owners)
		with += more
	}
	return with
}

func swap[T any](a, b, spare []T) {
	copy(spare, a)
	copy(a, b)
	copy(b, spare)
}

// addLeaf adds a leaf, behind a branch of its own if its words share more diagonals.
func (x *indexer) addLeaf(to *index, stored kernel.Owned, depth int, absent uint64) {
	common := commonBits(stored.Words, ^absent)
	if common != 0 {
		to.steps = append(to.steps, step{depth, common})
		depth++
	}
	to.steps = append(to.steps, step{depth: depth})
	to.leaves = append(to.leaves, x.kernel.NewLeaf(stored, absent|common))
}

// bestDiagonal returns the diagonal whose branch would spare the most scans. It considers
// only those that at least a full leaf of the stored words have, and returns 0 if there is none.
func bestDiagonal(stored []uint64, inQueries *frequencies, absent uint64) uint64 {
	inStored := sampleFrequencies(stored)
	var best uint64
	bestScore := 0
	for bit := kernel.FirstBit; bit < 64; bit++ {
		const margin = 28 // The sample may overstate how many words have the bit.
		leaves := inStored.of(bit) * len(stored) / inStored.sample / (kernel.Lanes + margin)
		score := leaves * (inQueries.of(bit) + 1)
		if score > bestScore && absent>>bit&1 == 0 {
			best, bestScore = 1<<bit, score
		}
	}
	return best
}

// frequencies say how many words of a sample have each bit.
type frequencies struct {
	sample int
	bytes  [8]uint64 // byte i of bytes[j] counts bit 8i+j
}

func (f *frequencies) of(bit int) int { return int(uint8(f.bytes[bit%8] >> (bit &^ 7))) }

// sampleSize is small enough for a count to fit in a byte.
const sampleSize = 200

func sampleFrequencies(words []uint64) frequencies {
	const lowBits = 0x0101_0101_0101_0101
	f := frequencies{sample: min(len(words), sampleSize)}
	stride := len(words) << 16 / max(f.sample, 1)
	var a, b, c, d, e, g, h, k uint64
	for i := range f.sample {
		w := words[i*stride>>16]
		a, b, c, d = a+w&lowBits, b+w>>1&lowBits, c+w>>2&lowBits, d+w>>3&lowBits
		e, g, h, k = e+w>>4&lowBits, g+w>>5&lowBits, h+w>>6&lowBits, k+w>>7&lowBits
	}
	f.bytes = [8]uint64{a, b, c, d, e, g, h, k}
	return f
}
