package checkerboard

import "slices"

// The m queens of one color need m different diagonals each way, and those of a
// color are two apart. The spread of m such numbers, m Σx² − (Σx)², is at least
// m²(m² − 1)/3. The spreads of row + col and of row − col add up to twice those
// of the rows and the columns, which the sets alone fix. So a color has no
// placement unless its rows and columns are spread widely enough.

// isSpreadEnough takes the sum of the spreads of m rows and of m columns.
func isSpreadEnough(m, spread int) bool { return 3*spread >= m*m*(m*m-1) }

// canHold reports whether the bound allows m queens on one color of the board.
func canHold(n, m int) bool {
	widest := 0
	for low := 0; low <= m; low++ { // the widest sets hug the two edges
		sum, squares := 0, 0
		for i := range m {
			line := i
			if i >= low {
				line += n - m
			}
			sum, squares = sum+line, squares+line*line
		}
		widest = max(widest, m*squares-sum*sum)
	}
	return isSpreadEnough(m, 2*widest)
}

// widestWith returns, for each set of a, its greatest spread with a set of b.
func widestWith(a, b block) []int {
	widest, sums, squares := make([]int, len(a.sets)), make([]int, len(a.sets)), make([]int, len(a.sets))
	for i, s := range a.sets {
		sums[i], squares[i] = s.moments(a.parity)
	}
	for _, s := range b.sets {
		sum, square := s.moments(b.parity)
		for i := range widest {
			m := a.sets[i].size() + s.size()
			widest[i] = max(widest[i], m*(square+squares[i])-(sum+sums[i])*(sum+sums[i]))
		}
	}
	return widest
}

// widestOf returns the greatest spread of any shape.
func widestOf(views []view) (widest int) {
	for _, v := range views {
		widest = slices.Max(append(widestWith(v.stored, v.query), widest))
	}
	return widest
}

// trimmed returns the view without the sets whose every cell the bound makes 0,
// given the greatest spread across it.
func (v view) trimmed(across int) view {
	keep := func(sets, partners block) block {
		widest := widestWith(sets, partners)
		return sets.where(func(i int) bool {
			return len(partners.sets) > 0 && isSpreadEnough(sets.queens()+partners.queens(), widest[i]+across)
		})
	}
	return view{stored: keep(v.stored, v.query), query: keep(v.query, v.stored)}
}
