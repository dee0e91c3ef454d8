package textbook

import "slices"

// forwardChecking treats the puzzle as a constraint problem. Each row is a
// variable, and its domain is the columns that no queen attacks yet. Placing a
// queen prunes the other domains at once. The search goes on in the row with the
// fewest columns left, so an empty domain ends the branch without another try.
type forwardChecking struct {
	open []domain // the rows that have no queen
}

type domain struct {
	row  int
	cols []int
}

func (s *forwardChecking) solve(b *board) {
	open := s.open
	if len(open) == 0 {
		b.found()
		return
	}
	fewest := slices.MinFunc(open, func(x, y domain) int { return len(x.cols) - len(y.cols) })
	b.work += uint64(len(open))
	for _, col := range fewest.cols {
		b.try(fewest.row, col, true) // a column in the domain is always safe
		s.open = prune(b, open, fewest.row, col)
		b.place(fewest.row, col)
		s.solve(b)
		s.open = open // prune made a copy, so these are unchanged
		b.undo(fewest.row, col)
	}
}

// prune returns the other rows' domains, without the squares that a queen at (row, col) attacks.
func prune(b *board, open []domain, row, col int) []domain {
	pruned := make([]domain, 0, len(open))
	for _, d := range open {
		if d.row != row {
			attacked := func(c int) bool { return c == col || abs(c-col) == abs(d.row-row) }
			pruned = append(pruned, domain{d.row, slices.DeleteFunc(slices.Clone(d.cols), attacked)})
			b.work += uint64(len(d.cols))
		}
	}
	return pruned
}
