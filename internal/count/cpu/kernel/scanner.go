package kernel

import (
	"math/bits"
	"unsafe"
)

const (
	// Group is the number of query classes whose cells share a cache line.
	Group = 64
	// MaxClasses is the most query classes that can have counters at once.
	MaxClasses = 512
	// MaxPlanes is the most bits that a counter can have.
	MaxPlanes = 8
	// Saturated is the value at which a cell's lowest byte stops, unless Add is exact.
	Saturated = 255
)

// tables say, for each pattern of each field, which lanes have none of the
// pattern's diagonals.
type tables struct {
	// The spare vectors keep the tables' busiest rows in different cache sets,
	// which makes lookups 12% faster on Zen 5.
	survivors [maxFields][1<<maxFieldBits + 11]Vector
	keys      [16]uint64 // each field's key
}

// counts are one group's counters on their way from bit planes to cells. The
// layout is each kernel's own.
type counts [Group * MaxPlanes]Vector

// A spill is the lanes whose counters a query made wrap around.
type spill struct {
	lanes Vector
	query uint64
	_     [7]uint64 // Each spill then starts on a cache line.
}

// A Carry says that the counter of one lane and one query class wrapped around.
type Carry uint32

// Lane returns the counter's lane.
func (c Carry) Lane() int { return int(c % Lanes) }

// Class returns the counter's class.
func (c Carry) Class() int { return int(c / Lanes) }

// A Scanner counts the non-attacking pairs of one leaf at a time. It has a counter
// for each lane and query class, which Scan raises and Add empties.
type Scanner struct {
	kernel     *Kernel
	leaf, next *Leaf
	planes     int
	fields     []field
	decoder    decoder
	*scratch
}

type scratch struct {
	tables   tables
	counts   counts
	counters [MaxClasses * MaxPlanes]Vector // Class c has the vectors from c*planes on, in the kernel's own layout.
	intact   [Lanes]uint64                  // for each lane, the cells that Add did not wrap; all 1 between calls
	spills   [maxSpills]spill
}

// NewScanner returns a scanner that runs k.
func (k *Kernel) NewScanner() *Scanner {
	s := &Scanner{kernel: k, scratch: newAligned[scratch]()}
	for lane := range s.intact {
		s.intact[lane] = ^uint64(0)
	}
	return s
}

// Load starts on a leaf, with counters of 0, 2, 4 or 8 bits. Every counter must
// be empty. Next is the leaf that will follow, or any leaf. Queries is about how many
// queries will be scanned, which affects only the speed.
func (s *Scanner) Load(leaf, next *Leaf, planes, queries int) {
	s.fields = s.kernel.appendFields(s.fields[:0], leaf.live, queries)
	s.leaf, s.next, s.planes = leaf, next, planes
	s.kernel.tabulate(&s.tables, leaf.columns, s.fields)
}

// Sieve appends to dst the queries that some lane does not attack. It may keep other queries
// too, because it looks only at the fields that cover about the first so many diagonals.
// Dst must have room for all queries, and may be queries[:0].
func (s *Scanner) Sieve(dst, queries []uint64, diagonals int) []uint64 {
	width := s.fields[0].width()
	room := dst[len(dst) : len(dst)+len(queries)]
	fields := min((diagonals+width-1)/width, len(s.fields))
	return dst[:len(dst)+s.kernel.sieve(&s.tables, fields, room, queries)]
}

// Scan raises a counter for each non-attacking pair of a lane and a query. A query's
// class is its top classBits bits, and it uses the counters of firstClass+class.
// Queries must come in order of class, from one Load to the next.
//
// With counters of 0 bits, every pair is a carry. The carries are valid until
// the next call, and their classes do not include firstClass. When they grow
// many, Scan stops early and returns the rest of the queries.
func (s *Scanner) Scan(queries []uint64, classBits, firstClass int) (carries []Carry, rest []uint64) {
	if len(queries) == 0 {
		return nil, nil
	}
	counters := s.counters[firstClass*s.planes:]
	fields := len(s.fields)
	done, spilled := s.kernel.scan(&s.tables, fields, withSlack(queries), classBits, s.planes, counters, s.spills[:])
	return s.decoder.carries(s.kernel, s.spills[:spilled], classBits), queries[done:]
}

// Add empties the counters of one group of classes into cells: the counter of
// a lane and a class goes to cells[owner+class], which must exist.
//
// If it is to be exact, it returns a carry each time that a cell wraps around,
// valid until the next call. Otherwise a cell stops at [Saturated], which is faster.
func (s *Scanner) Add(group int, cells []uint8, exact bool) []Carry {
	size := Group * s.planes
	carries := s.decoder.found[:0]
	intact := &s.intact
	if !exact {
		intact = nil
	}
	// The next leaf is seldom in a near cache: each group fetches a third of it.
	halves := (*[2][Lanes]uint32)(unsafe.Pointer(s.next.columns))
	soon := [...]*[Lanes]uint32{&halves[0], s.next.Owners, &halves[1]}[min(group, 2)]
	counters := s.counters[group*size:][:size]
	if s.kernel.add(counters, s.planes, &s.counts, cells[group*Group:], s.leaf.Owners, intact, soon) {
		for lane, kept := range intact {
			for wrapped := ^kept; wrapped != 0; wrapped &= wrapped - 1 {
				carries = append(carries, Carry((group*Group+bits.TrailingZeros64(wrapped))*Lanes+lane))
				intact[lane] = ^uint64(0)
			}
		}
	}
	s.decoder.found = carries
	return carries
}
