package plan

import (
	"cmp"
	"math"
	"slices"

	"github.com/nqueens/nqueens/internal/count/checkerboard"
)

// The costs model the cycles that the first release took on a Zen 5 core. They decide
// which tasks go to which part of a count, so they stay as they are however a back
// end is tuned.

// classSize is a frozen copy of [checkerboard.Block.ClassSize], in exact arithmetic.
func classSize(b checkerboard.Block) int64 { return classSizes[b.N][b.Queens()] }

// classSizes[n][k] estimates the placements of k queens in a class. It supposes that
// each two queens share a diagonal independently of all the others.
var classSizes = func() (sizes [checkerboard.MaxN + 1][checkerboard.MaxN/2 + 1]int64) {
	for n := range sizes {
		lines := int64(max(n, 8)) // twice a quarter's side
		const one = 1 << 16
		expected := int64(one)
		for k := range sizes[n] {
			sizes[n][k] = max(expected/one, 1)
			expected *= int64(k + 1)
			for range k {
				expected -= expected * 8 * (lines - 1) / (3 * lines * (lines - 2))
			}
		}
	}
	return sizes
}()

// joinCost estimates the cycles that the cells of one color take.
func joinCost(b checkerboard.Box) int64 {
	n := b.Board().N
	classes := int64(b.QueryClasses())
	stored := int64(b.StoredClasses()) * classSize(b.StoredRows)
	queries := classes * classSize(b.QueryRows)
	// The number of leaves that a query visits grows as the square root of the stored
	// words. The more crowded the color is, the smaller that number is.
	crowding := int64(20 * max(b.Excess(), 0) / max(n, 1))
	visits := 1 + int64(math.Sqrt(float64(stored)))/(10+crowding*crowding*crowding/4)
	cost := 40*stored + 20*queries + 13*queries*visits
	// A color with under 65% of the queens also pays for emptying its counters.
	if 10*b.Excess() < 3*n {
		cost += stored * classes / 10
	}
	if b.Board().Cyclic {
		cost = cost * 6 * int64(b.Queens()*b.Queens()) / int64(n*n)
	}
	return cost
}

// boxCost estimates the cycles that the sum of a heavy box takes.
func boxCost(b checkerboard.Box) int64 {
	perProduct := int64(3)
	if b.Board().Cyclic {
		perProduct = 10
	}
	return 100_000 + joinCost(b) + joinCost(b.OtherColor()) + perProduct*int64(b.Cells())
}

// arranged returns a box of the heavy color that has the same sum as b. Either quarter
// can be the stored one, and rows and columns can be exchanged. Of those four
// arrangements, it returns the first with the least cost.
func arranged(b checkerboard.Box) checkerboard.Box {
	b = b.HeavyColor()
	arrangements := []checkerboard.Box{b, b.Swapped(), b.Transposed(), b.Transposed().Swapped()}
	return slices.MinFunc(arrangements, func(x, y checkerboard.Box) int { return cmp.Compare(boxCost(x), boxCost(y)) })
}

// sizeFactor is a block's factor in the cost of a task. The constant term is there
// because a short block costs more for each cell than a long one.
func sizeFactor(b checkerboard.Block) uint64 { return uint64(len(b.Sets)) + 8 }

// sizeFactor returns the factor that an orbit's two blocks have in the cost of a task.
func (s *split) sizeFactor(o *orbit) uint64 {
	factor := sizeFactor(s.even[o[0].even]) * sizeFactor(s.odd[o[0].odd])
	if s.Cyclic && o[mirror] == o[0] { // A symmetric axis has fewer shapes.
		return factor * 5 / 8
	}
	return factor
}

// largestBox returns the heavy box of the split's longest blocks.
func (s *split) largestBox() checkerboard.Box {
	byLength := func(a, b checkerboard.Block) int { return len(a.Sets) - len(b.Sets) }
	even, odd := slices.MaxFunc(s.even, byLength), slices.MaxFunc(s.odd, byLength)
	return arranged(checkerboard.Box{StoredRows: even, StoredCols: even, QueryRows: odd, QueryCols: odd})
}

// costPerSize returns the number that turns the product of a task's four size factors
// into its cost. The unit grows with n, so that the total cost fits in 64 bits.
func (s *split) costPerSize() uint64 {
	b := s.largestBox()
	size := sizeFactor(b.StoredRows) * sizeFactor(b.StoredCols) * sizeFactor(b.QueryRows) * sizeFactor(b.QueryCols)
	return max(16*uint64(boxCost(b))/size>>max(s.N-22, 0), 1)
}
