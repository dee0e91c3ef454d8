package cpu

import (
	"math"

	"github.com/nqueens/nqueens/internal/count/checkerboard"
	"github.com/nqueens/nqueens/internal/count/cpu/kernel"
	"github.com/nqueens/nqueens/internal/count/tuning"
)

// This file applies the numbers of package tuning to a box. Nothing here changes a result.

// firstPlanes returns how many bits a color's counters start with. The more queens a color
// has, the fewer of its pairs are non-attacking. With 0 bits, the pairs are added to
// their cells one by one.
func firstPlanes(b checkerboard.Box) int {
	switch excess := b.Excess(); {
	case 100*excess >= tuning.SparseExcessPercent*b.Board().N:
		return 0
	case excess > 0:
		return 2
	case excess >= tuning.DenseExcess:
		return 4
	}
	return kernel.MaxPlanes
}

// storedTiling cuts the stored classes into the tiles that each get an index.
func storedTiling(b checkerboard.Box) checkerboard.Tiling {
	classes := min(tuning.MaxStored/b.StoredRows.ClassSize(), tuning.MaxStoredClasses)
	return checkerboard.NewTiling(b.StoredRows, b.StoredCols, classes)
}

// batchClasses returns how many query classes a batch has. Counters are emptied a whole group
// of classes at a time, so it is a multiple of that, unless so many would have too many words.
func batchClasses(b checkerboard.Box) int {
	groups := kernel.MaxClasses / kernel.Group
	if firstPlanes(b) > 0 {
		cached := tuning.MaxJoinCells / storedTiling(b).Largest() / kernel.Group
		groups = min(max(cached, tuning.MinGroups), tuning.MaxGroups)
	}
	fitting := max(tuning.MaxQueries/b.QueryRows.ClassSize(), 1)
	if fitting < kernel.Group {
		return fitting
	}
	// The batches get equal sizes, since a small last one would still need a whole walk of the index.
	all := checkerboard.DivideUp(b.QueryClasses(), kernel.Group)
	batches := checkerboard.DivideUp(all, min(groups, fitting/kernel.Group))
	return checkerboard.DivideUp(all, batches) * kernel.Group
}

// withFasterQuarter returns the box of b's heavy color, with whichever quarter is faster to store.
// The plan has chosen by its frozen costs, and the CPU chooses again by its own.
// It does not exchange rows and columns, since that could undo the turn of a second count.
func withFasterQuarter(b checkerboard.Box) checkerboard.Box {
	b = b.HeavyColor()
	if boxCycles(b.Swapped()) < boxCycles(b) {
		return b.Swapped()
	}
	return b
}

// isBetterSwapped reports whether the joins of some rows should store the quarter of the queries instead.
func isBetterSwapped(rows checkerboard.BlockPair, cols []checkerboard.BlockPair) bool {
	gain := int64(0)
	for _, p := range cols {
		if b := rows.Box(p); b.Cells() > 0 {
			gain += joinCycles(b) - joinCycles(b.Swapped())
		}
	}
	return gain > 0
}

// passes returns into how many pieces to cut a heavy box's query rows.
func passes(b checkerboard.Box) int { return checkerboard.DivideUp(2*b.Cells(), tuning.MaxCells) }

// joinCycles estimates the time that the cells of one color take.
func joinCycles(b checkerboard.Box) int64 {
	stored := float64(b.StoredClasses() * b.StoredRows.ClassSize())
	queries := float64(b.QueryClasses() * b.QueryRows.ClassSize())
	// A query visits fewer leaves when its color is crowded.
	crowding := float64(tuning.CrowdingSteps * max(b.Excess(), 0) / max(b.Board().N, 1))
	visits := math.Sqrt(stored) / (tuning.VisitDivisor + crowding*crowding*crowding/tuning.CrowdingDivisor)
	cycles := tuning.StoredCycles*stored + tuning.QueryCycles*queries + tuning.ScanCycles*queries*visits
	if firstPlanes(b) > 0 {
		cycles += stored * float64(b.QueryClasses()) / tuning.ClassesPerCycle
	}
	return int64(cycles * shapesPerCell(b))
}

// boxCycles estimates the time that the sum of a heavy box takes.
func boxCycles(b checkerboard.Box) int64 {
	return joinCycles(b) + joinCycles(b.OtherColor()) + tuning.ProductCycles*int64(b.Cells())
}

// shapesPerCell returns about how many cells a color's table has for each cell of its box.
func shapesPerCell(b checkerboard.Box) float64 {
	if !b.Board().Cyclic {
		return 1
	}
	return math.Pow(2*float64(b.Queens())/float64(b.Board().N), 2)
}

// bufferSizes has about the most elements that each of the large buffers comes to hold.
type bufferSizes struct {
	cells           [2]int
	stored, queries int
}

func bufferSizesFor(boxes []checkerboard.Box) (s bufferSizes) {
	for _, box := range boxes {
		box = withFasterQuarter(box)
		for color, b := range []checkerboard.Box{heavy: box, minor: box.OtherColor()} {
			s.cells[color] = max(s.cells[color], int(float64(box.Cells()/passes(box))*shapesPerCell(b)))
			s.stored = max(s.stored, storedTiling(b).Largest()*b.StoredRows.ClassSize())
			s.queries = max(s.queries, batchClasses(b)*b.QueryRows.ClassSize())
		}
	}
	return s
}

// Memory estimates the most bytes that a [Counter] holds, given its largest boxes.
func Memory(largest []checkerboard.Box) uint64 {
	s := bufferSizesFor(largest)
	cells := s.cells[heavy] + s.cells[minor]
	// From this size on, some tasks have cells of two bytes.
	if len(largest) > 0 && largest[0].Board().N >= tuning.MaxByteCellsN {
		cells *= 2
	}
	const (
		smallBuffers = 4 << 20
		perStored    = 24 // A word takes 12 bytes with its owner, and as much again while the index is built.
		perQuery     = 24 // A batch is copied at each depth of the index, about halved each time.
	)
	live := cells + perStored*s.stored + perQuery*s.queries
	return uint64(smallBuffers + live + live/2) // The half is garbage that has not been collected yet.
}
