package checkerboard

import (
	"math/bits"
	"slices"
)

// The bound shows that many cells are 0 without listing any placement.
//
// Define the spread of m numbers as m Σx² − (Σx)². The m queens of one color need m
// different diagonals in each direction, and the diagonals of a color are two apart.
// So the spread of their row + col is at least m²(m² − 1)/3, and so is that of their
// row − col. Those two spreads add up to twice the spread of the rows plus twice that of
// the columns, which depend only on the sets. A color therefore has no placement
// unless its rows and columns are spread widely enough.

// isSpreadEnough reports whether m queens of one color might fit on rows and columns
// whose two spreads add up to spread.
func isSpreadEnough(m, spread int) bool { return 3*spread >= m*m*(m*m-1) }

// CanHold reports whether the bound allows m queens of one color on some of the given rows and columns.
func CanHold(rows, cols uint32, m int) bool {
	return isSpreadEnough(m, widestAmong(rows, m)+widestAmong(cols, m))
}

// widestAmong returns the greatest spread of m of the lines. The widest choice has some
// of the lowest lines and otherwise the highest.
func widestAmong(lines uint32, m int) (widest int) {
	var list []int
	for ; lines != 0; lines &= lines - 1 {
		list = append(list, bits.TrailingZeros32(lines))
	}
	for low := 0; low <= m; low++ {
		sum, squares := 0, 0
		for _, line := range slices.Concat(list[:low], list[len(list)-m+low:]) {
			sum, squares = sum+line, squares+line*line
		}
		widest = max(widest, m*squares-sum*sum)
	}
	return widest
}

// widestWith returns, for each set of a, the greatest spread that it has together with
// any set of b.
func widestWith(a, b Block) []int {
	widest, sums, squares := make([]int, len(a.Sets)), make([]int, len(a.Sets)), make([]int, len(a.Sets))
	for i, s := range a.Sets {
		sums[i], squares[i] = s.Moments(a.Parity)
	}
	for _, s := range b.Sets {
		sum, square := s.Moments(b.Parity)
		for i := range widest {
			m := a.Sets[i].Size() + s.Size()
			widest[i] = max(widest[i], m*(square+squares[i])-(sum+sums[i])*(sum+sums[i]))
		}
	}
	return widest
}

// widestOf returns the greatest spread of any shape of the pairs.
func widestOf(pairs []BlockPair) (widest int) {
	for _, p := range pairs {
		widest = slices.Max(append(widestWith(p.Stored, p.Query), widest))
	}
	return widest
}

// trimmed returns the pair without the sets whose cells are all 0 by the bound. Across
// is the greatest spread that the other axis can contribute.
func (p BlockPair) trimmed(across int) BlockPair {
	keep := func(sets, partners Block) Block {
		widest := widestWith(sets, partners)
		return sets.where(func(i int) bool {
			return len(partners.Sets) > 0 && isSpreadEnough(sets.Queens()+partners.Queens(), widest[i]+across)
		})
	}
	return BlockPair{Stored: keep(p.Stored, p.Query), Query: keep(p.Query, p.Stored)}
}
