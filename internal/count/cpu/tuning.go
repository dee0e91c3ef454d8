package cpu

import (
	"math"

	"github.com/nqueens/nqueens/internal/count/checkerboard"
	"github.com/nqueens/nqueens/internal/count/cpu/kernel"
)

// Everything in this file trades memory and cache for speed. None of it changes a result,
// or what a task number means.
const (
	maxCells         = 192 << 20 // in the two tables of a pass
	maxStored        = 12 << 20  // words in an index
	maxStoredClasses = 1 << 14   // in an index
	maxQueries       = 1 << 20   // words in a batch
	maxJoinCells     = 2 << 20   // of a batch with an index, if counters fill them

	// copiedRows is how many rows of an image are copied at a time. In a transposed image, each
	// of them reads a cache line of its own.
	copiedRows = 256

	// On larger boards, most tasks have cells that do not fit in a byte.
	maxByteCellsN = 22
)

// firstPlanes returns how many bits a color's counters start with. The more queens a color
// has, the fewer of its pairs are non-attacking. From 65% of the queens they are so few
// that it is best to take them one by one, without counters.
func firstPlanes(b checkerboard.Box) int {
	switch excess := b.Excess(); {
	case 10*excess >= 3*b.Board().N:
		return 0
	case excess > 0:
		return 2
	case excess >= -5:
		return 4
	}
	return 8
}

// storedTiling cuts the stored classes into the tiles that each get an index.
func storedTiling(b checkerboard.Box) checkerboard.Tiling {
	classes := min(maxStored/b.StoredRows.ClassSize(), maxStoredClasses)
	return checkerboard.NewTiling(b.StoredRows, b.StoredCols, classes)
}

// batchClasses returns how many query classes a batch has. Counters are emptied a whole group
// of classes at a time, so it is a multiple of that, unless so many would have too many words.
func batchClasses(b checkerboard.Box) int {
	groups := kernel.MaxClasses / kernel.Group
	if firstPlanes(b) > 0 { // Every leaf then adds to cells all over, so they must stay in cache.
		groups = min(max(maxJoinCells/storedTiling(b).Largest()/kernel.Group, 2), 4)
	}
	fitting := max(maxQueries/b.QueryRows.ClassSize(), 1)
	if fitting < kernel.Group {
		return fitting
	}
	// Batches of equal size spare the index a walk with only a few queries.
	all := checkerboard.DivideUp(b.QueryClasses(), kernel.Group)
	batches := checkerboard.DivideUp(all, min(groups, fitting/kernel.Group))
	return checkerboard.DivideUp(all, batches) * kernel.Group
}

// arranged returns the box of b's heavy color, with whichever quarter is faster to store.
// It does not exchange rows and columns, since that could undo the turn of a second count.
func arranged(b checkerboard.Box) checkerboard.Box {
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
func passes(b checkerboard.Box) int { return checkerboard.DivideUp(2*b.Cells(), maxCells) }

// joinCycles estimates the time that the cells of one color take.
func joinCycles(b checkerboard.Box) int64 {
	stored := float64(b.StoredClasses() * b.StoredRows.ClassSize())
	queries := float64(b.QueryClasses() * b.QueryRows.ClassSize())
	// A query visits fewer leaves when its color is crowded.
	crowding := float64(20 * max(b.Excess(), 0) / max(b.Board().N, 1))
	cycles := 40*stored + 33*queries + 13*queries*math.Sqrt(stored)/(10+crowding*crowding*crowding/4)
	if firstPlanes(b) > 0 {
		cycles += stored * float64(b.QueryClasses()) / 6
	}
	return int64(cycles * shapeShare(b))
}

// boxCycles estimates the time that the sum of a heavy box takes.
func boxCycles(b checkerboard.Box) int64 {
	return joinCycles(b) + joinCycles(b.OtherColor()) + 2*int64(b.Cells())
}

// shapeShare returns about how many cells a color's table has for each cell of its box.
func shapeShare(b checkerboard.Box) float64 {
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
		box = arranged(box)
		for color, b := range []checkerboard.Box{heavy: box, light: box.OtherColor()} {
			s.cells[color] = max(s.cells[color], int(float64(box.Cells()/passes(box))*shapeShare(b)))
			s.stored = max(s.stored, storedTiling(b).Largest()*b.StoredRows.ClassSize())
			s.queries = max(s.queries, batchClasses(b)*b.QueryRows.ClassSize())
		}
	}
	return s
}

// Memory estimates the most bytes that a [Counter] holds, given its largest boxes.
func Memory(largest []checkerboard.Box) uint64 {
	s := bufferSizesFor(largest)
	cells := s.cells[heavy] + s.cells[light]
	if len(largest) > 0 && largest[0].Board().N >= maxByteCellsN { // At that size, some tasks have larger cells.
		cells *= 2
	}
	// A stored word takes 12 bytes with its owner, and as much again while the index is built.
	// A batch is copied at each depth of the index, about halved each time. The last factor
	// allows for garbage that has not been collected yet.
	return uint64(4<<20 + (cells+24*s.stored+24*s.queries)*3/2)
}
