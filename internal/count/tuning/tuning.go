// Package tuning holds the thresholds and cost models of counting on a CPU. They affect
// time and memory, but never a result or what a task number means.
//
// Each group says what is known of its origin. "Not measured" means that no comparison with
// other values is on record. BenchmarkCount in package count can make one.
package tuning

// These limit the memory of one thread, to about 1.4 GB on the largest boards. On Zen 3, smaller
// passes gained nothing. A larger index is faster from n = 27: one of 200 million words was 2 to 5
// times as fast on three whole tasks, and batches of 4 million queries gained 10 to 20% more.
// The other limits are not measured.
const (
	MaxCells         = 192 << 20 // in the two tables of a pass
	MaxStored        = 12 << 20  // words in an index
	MaxStoredClasses = 1 << 14   // in an index
	MaxQueries       = 1 << 20   // words in a batch
	MaxPlacements    = 1 << 19   // that one schedule lists at a time
)

// These keep the work within the caches. They are not measured.
const (
	// A join with counters adds to cells all over. So its batch has as many groups of
	// classes as MaxJoinCells allows, from MinGroups to MaxGroups.
	MaxJoinCells = 2 << 20
	MinGroups    = 2
	MaxGroups    = 4
	// CopiedRows is how many rows of an image are copied at a time. In a transposed image,
	// each of them reads a cache line of its own.
	CopiedRows = 256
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

// A join looks for a cancellation after the work of PollScans scans, in which loading a leaf counts
// as LeafScans. At the 6 to 10 ns that a scan takes on Zen 3, that is under a millisecond.
const (
	PollScans = 1 << 16
	LeafScans = 1000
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
