package checkerboard

import (
	"math"
	"slices"
)

// Costs decide which tasks go to which part of a split count, so they belong to
// the plan: they use only exact arithmetic, and must never change.

// An outline is the sizes of a box: all that its cost and memory depend on.
type outline struct {
	board
	storedRows, storedCols, queryRows, queryCols int // sets
	storedQueens, queryQueens                    int
	storedParity                                 int
}

func (b box) outline() outline {
	return outline{b.storedRows.board, len(b.storedRows.sets), len(b.storedCols.sets), len(b.queryRows.sets), len(b.queryCols.sets),
		b.storedRows.queens(), b.queryRows.queens(), b.storedRows.parity}
}

func (s outline) otherColor() outline {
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

func (s outline) storedEach() int64 { return classSizes[s.n][s.storedQueens] }
func (s outline) queryEach() int64  { return classSizes[s.n][s.queryQueens] }

func (s outline) stored() int64 { return int64(s.storedRows*s.storedCols) * s.storedEach() }

// excess returns how many more queens the color has than the other.
func (s outline) excess() int { return 2*(s.storedQueens+s.queryQueens) - s.n }

// isSparse reports whether the color has so many queens, 65% of them, that its
// few peaceful pairs are best taken one by one.
func (s outline) isSparse() bool { return 10*s.excess() >= 3*s.n }

// joinCost estimates the cycles that one color takes. The factors are from Zen 5.
func (s outline) joinCost() int64 {
	stored, classes := s.stored(), int64(s.queryRows*s.queryCols)
	queries := classes * s.queryEach()
	// The leaves that a query visits grow as the root of their number, and are the
	// fewer the more crowded the color is.
	crowding := int64(20 * max(s.excess(), 0) / max(s.n, 1))
	visits := 1 + int64(math.Sqrt(float64(stored)))/(10+crowding*crowding*crowding/4)
	cost := 40*stored + 20*queries + 13*queries*visits
	if !s.isSparse() {
		cost += stored * classes / 10
	}
	if queens := int64(s.storedQueens + s.queryQueens); s.torus {
		cost = cost * 6 * queens * queens / int64(s.n*s.n)
	}
	return cost
}

// cost estimates the cycles that a heavy box takes, with its other color.
func (s outline) cost() int64 {
	products := int64(s.storedRows*s.storedCols*s.queryRows*s.queryCols) * int64(3+7*oneIf(s.torus))
	return 100_000 + s.joinCost() + s.otherColor().joinCost() + products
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
	return box{even, even, odd, odd}.arranged()
}

// pricePerBulk returns what the product of a task's four bulks must be multiplied
// by to give its cost. The unit grows with n, so that the total fits 64 bits.
func (s *split) pricePerBulk() uint64 {
	b := s.typical()
	bulk := b.storedRows.bulk() * b.storedCols.bulk() * b.queryRows.bulk() * b.queryCols.bulk()
	return max(16*uint64(b.outline().cost())/bulk>>max(s.n-22, 0), 1)
}
