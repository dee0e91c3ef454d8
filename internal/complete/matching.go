package complete

import "github.com/nqueens/nqueens/internal/bitset"

// matchable reports whether each row could have a column of its own, if queens
// were rooks. Branching alone takes factorial time to see that 20 rows cannot
// share 19 columns. It says yes unseen to boards too large to check.
func (s *search) matchable(rows, cols []int) (possible, finished bool) {
	const mostRows = 1 << 14
	if len(rows) > mostRows {
		return true, true
	}
	owner := make([]int, len(cols)) // the row that has each column, or -1
	for i := range owner {
		owner[i] = -1
	}
	asked := bitset.New(len(cols))
	finished = true

	// assign finds row a column: a spare one, or one whose owner can move.
	var assign func(row int) bool
	assign = func(row int) bool {
		if finished = finished && s.spend(len(cols)); !finished {
			return false
		}
		for i, col := range cols {
			if owner[i] < 0 && s.pos.live(row, col) {
				owner[i] = row
				return true
			}
		}
		for i, col := range cols {
			if !asked.Has(i) && s.pos.live(row, col) {
				asked.Add(i)
				if assign(owner[i]) {
					owner[i] = row
					return true
				}
			}
		}
		return false
	}
	for _, row := range rows {
		clear(asked)
		if !assign(row) {
			return false, finished
		}
	}
	return true, true
}
