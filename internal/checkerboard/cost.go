package checkerboard

import (
	"math"
	"slices"
)

// A shape is the sizes of a box: all that its cost and memory depend on.
type shape struct {
	n                                            int
	storedRows, storedCols, queryRows, queryCols int // sets
	storedQueens, queryQueens                    int
	storedParity                                 int
}

func (b box) shape() shape {
	return shape{b.storedRows.n, len(b.storedRows.sets), len(b.storedCols.sets), len(b.queryRows.sets), len(b.queryCols.sets),
		b.storedRows.queens(), b.queryRows.queens(), b.storedRows.parity}
}

func (s shape) otherColor() shape {
	storedLines := (s.n + 1 - s.storedParity) / 2
	s.storedQueens, s.queryQueens = storedLines-s.storedQueens, s.n-storedLines-s.queryQueens
	s.storedCols, s.queryCols = s.queryCols, s.storedCols
	return s
}

// classSizes[n][k] estimates the placements of k queens in a class, as if each
// two queens shared a diagonal independently of all others.
var classSizes = func() (sizes [MaxN + 1][MaxN/2 + 1]int64) {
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

func (s shape) storedEach() int64 { return classSizes[s.n][s.storedQueens] }
func (s shape) queryEach() int64  { return classSizes[s.n][s.queryQueens] }

func (s shape) stored() int64 { return int64(s.storedRows*s.storedCols) * s.storedEach() }

// joinCost estimates the cycles that one color takes.
func (s shape) joinCost() int64 {
	stored := s.stored()
	queries := int64(s.queryRows*s.queryCols) * s.queryEach()
	groups := int64(divideUp(s.queryRows, sliceSets) * s.queryCols)
	// A query visits about as many leaves as the root of their number.
	visits := int64(math.Sqrt(float64(stored))) / 16
	cost := 30*stored + 10*queries + 5*queries*visits
	if s.planes() > 0 {
		cost += 3*stored*groups + 3*queries*visits
	}
	return cost
}

// cost estimates the cycles that a heavy box takes, with its other color.
func (s shape) cost() int64 { return 100_000 + s.joinCost() + s.otherColor().joinCost() }

// planes returns the counter bits to start with. The more queens a color has,
// the fewer of its pairs are peaceful.
func (s shape) planes() int {
	switch excess := 2*(s.storedQueens+s.queryQueens) - s.n; {
	case excess >= tune("P0", 2):
		return 0
	case excess >= tune("P2", 0):
		return 2
	case excess >= tune("P4", -3):
		return 4
	}
	return 8
}

// bulk is a block's factor in the cost of a task. A short block costs more than
// its share of the cells.
func (b block) bulk() uint64 { return uint64(len(b.sets)) + 8 }

// typical returns the heavy color of the split's largest task.
func (s *split) typical() box {
	longest := func(blocks []block) block {
		return slices.MaxFunc(blocks, func(a, b block) int { return len(a.sets) - len(b.sets) })
	}
	even, odd := longest(s.even), longest(s.odd)
	return box{even, even, odd, odd}.heavy().arranged()
}

// pricePerBulk returns what the product of a task's four bulks must be multiplied
// by to give its cost. The unit grows with n, so that the total fits 64 bits.
func (s *split) pricePerBulk() uint64 {
	b := s.typical()
	bulk := b.storedRows.bulk() * b.storedCols.bulk() * b.queryRows.bulk() * b.queryCols.bulk()
	return max(16*uint64(b.shape().cost())/bulk>>max(s.n-22, 0), 1)
}
