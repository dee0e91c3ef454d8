package kernel

import "unsafe"

const (
	// Group is the number of query classes whose cells share a cache line.
	Group = 32
	// MaxClasses is the most query classes that can have counters at once.
	MaxClasses = 512
	// MaxPlanes is the most bits that a counter can have.
	MaxPlanes = 8
	// MaxCell is the most that a cell can hold.
	MaxCell = 1<<15 - 1
)

// tables say, for each pattern of each field, which lanes have none of the
// pattern's diagonals.
type tables struct {
	survivors [maxFields][1 << fieldBits]Vector
	keys      [16]uint64 // each field's key
}

// counts are one group's counters on their way from bit planes to cells. The
// layout is each kernel's own.
type counts [Group * MaxPlanes]Vector

// A Carry says that the counter of one lane and one query class wrapped around.
type Carry uint32

// Lane returns the counter's lane.
func (c Carry) Lane() int { return int(c % Lanes) }

// Class returns the counter's class.
func (c Carry) Class() int { return int(c / Lanes) }

// A Scanner counts the peaceful pairs of one leaf at a time. It has a counter
// for each lane and query class, which Scan raises and Add or Weigh empties.
type Scanner struct {
	kernel *Kernel
	leaf   *Leaf
	planes int
	*scratch
}

type scratch struct {
	tables   tables
	counts   counts
	counters [MaxClasses * MaxPlanes]Vector // bit p of class c's counters is in c*planes+p
	carries  [4 * Lanes]Carry
}

// NewScanner returns a scanner that runs k.
func (k *Kernel) NewScanner() *Scanner {
	room := Aligned[uint64](int(unsafe.Sizeof(scratch{}) / 8))
	return &Scanner{kernel: k, scratch: (*scratch)(unsafe.Pointer(&room[0]))}
}

// Load starts on a leaf, with counters of 0, 2, 4 or 8 bits. Every counter must
// be empty.
func (s *Scanner) Load(leaf *Leaf, planes int) {
	s.leaf, s.planes = leaf, planes
	s.kernel.tabulate(&s.tables, leaf.columns, leaf.fields[:leaf.nFields])
}

// Sieve appends to dst the queries that are peaceful with some lane, and some
// that are not: it looks only at the leaf's first few fields. Dst must have
// room for all queries, and may be queries[:0].
func (s *Scanner) Sieve(dst, queries []uint64, fields int) []uint64 {
	room := dst[len(dst) : len(dst)+len(queries)]
	return dst[:len(dst)+s.kernel.sieve(&s.tables, min(fields, s.leaf.nFields), room, queries)]
}

// Scan raises a counter for each peaceful pair of a lane and a query. A query's
// class is its top classBits bits, and it uses the counters of firstClass+class.
// Queries must be in order of class, and no class may be resumed after another.
//
// With counters of 0 bits, every pair is a carry. The carries are valid until
// the next call, and their classes do not include firstClass. When they grow
// many, Scan stops early and returns the rest of the queries.
func (s *Scanner) Scan(queries []uint64, classBits, firstClass int) (carries []Carry, rest []uint64) {
	done, found := s.kernel.scan(&s.tables, s.leaf.nFields, queries, classBits, s.planes, s.counters[firstClass*s.planes:], s.carries[:])
	return s.carries[:found], queries[done:]
}

// Add empties the counters of one group of classes into cells: the counter of
// a lane and the group's i-th class goes to cells[owner+i], which must exist.
// It reports whether a cell passed [MaxCell].
func (s *Scanner) Add(group int, cells []uint16) (overflow bool) {
	s.take(group)
	return s.kernel.add(&s.counts, s.planes, cells, s.leaf.Owners)
}

// Weigh empties the counters of one group of classes, and returns the sum of
// each counter times the cell that Add would add it to.
func (s *Scanner) Weigh(group int, cells []uint16) uint64 {
	s.take(group)
	return s.kernel.weigh(&s.counts, s.planes, cells, s.leaf.Owners)
}

func (s *Scanner) take(group int) {
	size := Group * s.planes
	s.kernel.transpose(&s.counts, s.counters[group*size:][:size], s.planes)
}
