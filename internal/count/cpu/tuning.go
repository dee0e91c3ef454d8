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
	case hasExcess(b, tuning.SparseExcessPercent):
		return 0
	case excess > 0:
		return 2
	case excess >= tuning.DenseExcess:
		return 4
	}
	return kernel.MaxPlanes
}

// limits decide which route a join takes, and how it is cut. Tests make them tiny.
type limits struct {
	indexWords, wholeWords, splitWords     int
	directionWords, directionExcessPercent int
}

var usualLimits = limits{
	indexWords: kernel.MaxQueries, wholeWords: tuning.MaxWholeWords, splitWords: tuning.SplitWords,
	directionWords: tuning.DirectionWords, directionExcessPercent: tuning.DirectionExcessPercent,
}

// limitsWithin returns the limits for an arena of so many bytes. A small one holds fewer words without slabs.
func limitsWithin(arena int) limits {
	l := usualLimits
	l.wholeWords = int(tuning.MaxWholeWords * min(float64(arena)/tuning.UsualArenaBytes, 1))
	return l
}

// hasExcess reports whether a box's color has at least some percentage of n more queens than the other.
func hasExcess(b checkerboard.Box, percent int) bool { return 100*b.Excess() >= percent*b.Board().N }

// joinsByDirection reports whether a color is crowded and large enough for a join by direction.
func (l limits) joinsByDirection(b checkerboard.Box) bool {
	return hasExcess(b, l.directionExcessPercent) && b.StoredWords() >= l.directionWords
}

// usesSlabs reports whether the stored words may be too many for one index.
func (l limits) usesSlabs(b checkerboard.Box) bool { return b.StoredWords() > l.wholeWords }

// slabBatchClasses returns how many query classes a batch has, for a slab that gets a fraction of the queries.
func slabBatchClasses(b checkerboard.Box, fraction float64) int {
	fitting := min(max(int(tuning.MaxSlabQueries/fraction)/b.QueryRows.ClassSize(), 1), tuning.SlabGroups*kernel.Group)
	return evenBatches(b, fitting)
}

// batchClasses returns how many query classes a batch has, for an index of all the stored words.
func batchClasses(b checkerboard.Box) int {
	groups := kernel.MaxClasses / kernel.Group
	if firstPlanes(b) > 0 {
		cached := tuning.MaxJoinCells / b.StoredClasses() / kernel.Group
		groups = min(max(cached, tuning.MinGroups), tuning.MaxGroups)
	}
	return evenBatches(b, min(max(tuning.MaxQueries/b.QueryRows.ClassSize(), 1), groups*kernel.Group))
}

// evenBatches returns how many query classes a batch has, if it may have so many. Counters are emptied
// a whole group of classes at a time, so it is a multiple of that, unless not even one group fits.
func evenBatches(b checkerboard.Box, fitting int) int {
	if fitting < kernel.Group {
		return fitting
	}
	// The batches get equal sizes, since a small last one would still need a whole walk of the index.
	all := checkerboard.DivideUp(b.QueryClasses(), kernel.Group)
	return checkerboard.DivideUp(all, checkerboard.DivideUp(all, fitting/kernel.Group)) * kernel.Group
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

// joinCycles estimates the time that the cells of one color take.
func joinCycles(b checkerboard.Box) int64 {
	stored := float64(b.StoredWords())
	queries := float64(b.Swapped().StoredWords())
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
