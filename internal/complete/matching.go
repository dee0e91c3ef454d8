package complete

import (
	"slices"

	"github.com/nqueens/nqueens/internal/bitset"
)

// matchable reports whether each row could have a column of its own, if queens
// were rooks. Branching alone takes factorial time to see that 20 rows cannot
// share 19 columns. A board that is too large to check counts as matchable.
func (s *search) matchable(rows, cols []int) (possible, finished bool) {
	const maxRows = 1 << 14
	if len(rows) > maxRows {
		return true, true
	}
	owner := slices.Repeat([]int{-1}, len(cols)) // the row that has each column, or -1
	visited := bitset.New(len(cols))
	finished = true

	// assign finds row a column: a spare one, or one whose owner can move.
	var assign func(row int) bool
	assign = func(row int) bool {
		finished = finished && s.spend(len(cols))
		if !finished {
			return false
		}
		for i, col := range cols {
			if owner[i] < 0 && s.pos.live(row, col) {
				owner[i] = row
				return true
			}
		}
		for i, col := range cols {
			if !visited.Has(i) && s.pos.live(row, col) {
				visited.Add(i)
				if assign(owner[i]) {
					owner[i] = row
					return true
				}
			}
		}
		return false
	}
	for _, row := range rows {
		clear(visited)
		if !assign(row) {
			return false, finished
		}
	}
	return true, true
}
