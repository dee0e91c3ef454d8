// Package tuning holds the thresholds and cost models of counting on a CPU. They affect
// time and memory, but never a result or what a task number means.
//
// Each group says what is known of its origin. "Not measured" means that no comparison with
// other values is on record. BenchmarkCount in package count can make one.
package tuning

// These limit the memory of one thread, to about 1.4 GB on the largest boards unless the machine has more to spare.
// On Zen 3, tables of 400 MB were as fast as those of 900 MB at n = 24 and 25. On Sapphire Rapids, a slab's
// batches of 1 million queries were slower than those of 4 million. The other limits are not measured.
const (
	// A thread's arena holds its two tables and its index.
	UsualArenaBytes = 1e9
	MaxArenaBytes   = 4e9
	MaxTableBytes   = 900e6
	LeastIndexWords = 8 << 20 // however little the tables leave

	MaxWholeWords  = 12 << 20 // that a quarter seems to have, for them to be indexed without a look at a sample
	MaxQueries     = 1 << 20  // words in a batch
	MaxSlabQueries = 4 << 20  // the same, for a slab
	MaxPlacements  = 1 << 19  // that one schedule lists at a time
)

// These choose the join by direction. With AVX-512 on Zen 5 it was 1.9 times as fast as slabs alone at an excess of
// 31% and 33% of n, from 0.5 to 1.2 times as fast at 28%, and 0.2 times at 17%. With fewer stored words, as at
// n = 20 and 21, it was 0.5 to 0.9 times as fast there and on Zen 3.
const (
	DirectionExcessPercent = 30
	DirectionWords         = 2_000_000
)

// These keep the work within the caches.
const (
	// A join with counters adds to cells all over. So its batch has as many groups of classes as
	// MaxJoinCells allows, from MinGroups to MaxGroups. On Zen 3 and Zen 5, no other number from 1 to 8
	// was clearly faster at n = 20 or 21.
	MaxJoinCells = 2 << 20
	MinGroups    = 2
	MaxGroups    = 4
	// SlabGroups is the same for a slab. At n = 27 and 30, three groups were up to 1.17 times as fast as two or eight.
	SlabGroups = 3

	// The rest are not measured. CopiedRows is how many rows of an image are copied at a time.
	// In a transposed image, each of them reads a cache line of its own.
	CopiedRows = 256
	// SplitWords is how many stored words are split on a diagonal at a time.
	SplitWords = 1 << 18
	// RaisedAtOnce is how many pairs a join by direction gathers before it adds them to their cells.
	RaisedAtOnce = 4096
)

// These choose the counters, cells and sieve with which a join starts. They are not measured.
const (
	// SparseExcessPercent is the excess of a color's queens, in percent of n, from which it
	// has so few non-attacking pairs that it needs no counters. That is 65% of the queens.
	SparseExcessPercent = 30
	// DenseExcess is the excess below which a color starts with the widest counters.
	DenseExcess = -5
	// MaxByteCellsN is the largest board on which most tasks have only cells that fit in a byte.
	MaxByteCellsN = 22
	// SieveDiagonals is how many diagonals the sieve looks at. The first ones are the longest,
	// and reject nearly as many queries as all of them would.
	SieveDiagonals = 21
)

// These rough numbers of cycles decide when a join widens its counters. They are not measured.
const (
	CarryCycles      = 60   // to add one carry to its cell
	PlaneScanCycles  = 2    // what each bit of the counters adds to a scan
	PlaneGroupCycles = 300  // what it adds to emptying the counters of a group
	FirstScanCycles  = 5    // what a scan takes more with counters than without
	FirstGroupCycles = 3000 // what emptying the first counters of a group takes
)

// These estimate the cycles of a box, to choose its stored quarter and to weigh its progress.
// They began as plan 1's model of Zen 5. No fit is on record for the three that have changed
// since then, which are QueryCycles, ClassesPerCycle and ProductCycles.
const (
	StoredCycles    = 40 // to list and index a stored word
	QueryCycles     = 33 // to list and filter a query
	ScanCycles      = 13 // to test a query against a leaf
	ClassesPerCycle = 6  // counters of one stored word that are emptied in a cycle
	ProductCycles   = 2  // to multiply two cells

	// A query visits √(stored words) / (VisitDivisor + crowding³ / CrowdingDivisor) leaves. The
	// crowding is a color's excess in units of n / CrowdingSteps.
	VisitDivisor    = 10
	CrowdingDivisor = 4
	CrowdingSteps   = 20
)

// A puzzle's blocks have about so many sets, by its number of free rows. Larger blocks are faster.
// These take about the memory of an empty board with as many rows, which a test checks by the
// estimate of memory for n = 16 to 24.
const (
	SmallPuzzleRows  = 18
	SmallPuzzleSets  = 35
	MediumPuzzleRows = 22
	MediumPuzzleSets = 54
	LargePuzzleSets  = 128
)

// These estimate the seconds of a puzzle, to choose its method and to weigh its progress. They
// were fitted to puzzles of size 14 to 32 with 14 to 19 free rows, with AVX2 on Zen 3.
const (
	StartSeconds = 4e-3
	CellSeconds  = 2.2e-9 // for a cell of each color, and their product
	PairSeconds  = 8e-12  // for a stored word and a query
	ListSeconds  = 7e-9   // for extending a list of placements by a queen
	WordSeconds  = 1.3e-9 // for each placement in that list
	PlainFactor  = 4      // how much slower the kernel in plain Go is
	NodeSeconds  = 450e-9 // a rough time for a node of exact search, on the same machine
)

const (
	// SearchMargin is how much faster than exact search the checkerboard must seem to be chosen.
	// Either estimate may be off by half, and near a tie the checkerboard's setup made some small
	// puzzles slower. Other values are not measured.
	SearchMargin = 1.5
	// MaxClassSize is more than any class of an empty board has. Given queens can leave one
	// quarter with nearly all the work, and then a single class would not fit in memory.
	MaxClassSize = 1 << 22
)
