package complete

import "context"

// A search is an exact search of a position, which it leaves as it found it.
// Its methods return true if they ran to their end, and false if stopped.
type search struct {
	ctx context.Context
	pos *Position

	// visit gets the queens that complete pos, top row first, and returns false
	// to stop. If it is nil, the completions are only counted.
	visit func(rest []queen) bool
	count uint64

	rng       *rng        // if not nil, squares are tried in random order
	afterTurn func() bool // if not nil, runs after each turn and returns false to stop
	workLeft  int         // the work left in this turn
}

// turn is the work between two checks of the context, in squares examined.
const turn = 1 << 16

// spend accounts for some work, and reports whether the search may go on.
func (s *search) spend(work int) bool {
	for s.workLeft -= work; s.workLeft < 0; s.workLeft += turn {
		if s.ctx.Err() != nil || s.afterTurn != nil && !s.afterTurn() {
			return false
		}
	}
	return true
}

func (s *search) run() bool {
	rows, cols := s.pos.emptyLines()
	if !s.spend(1) {
		return false
	}
	if !diagonalsSuffice(s.pos, rows, cols) {
		return true
	}
	if possible, finished := s.matchable(rows, cols); !possible {
		return finished
	}
	return s.descend()
}

// descend tries each square of the tightest row or column, until few enough
// squares are live for the dense search.
func (s *search) descend() bool {
	rows, cols := s.pos.emptyLines()
	squares, ok := s.liveSquares(nil, rows, cols, maxDense+1)
	if !ok {
		return false
	}
	if len(squares) <= maxDense {
		if len(squares) < len(rows) {
			return true
		}
		if l, start, ok := newLayout(rows, cols, squares); ok {
			return s.runDense(l, start)
		}
	}

	// Counting every live square would take quadratic time. So a line is counted only up
	// to 32 squares, since it matters little which of the looser lines is chosen.
	fewest, row, col := 32, rows[0], anywhere
	for i := 0; i < len(rows) && ok; i++ {
		squares, ok = s.liveSquares(squares[:0], rows[i:i+1], cols, fewest)
		if len(squares) < fewest {
			fewest, row = len(squares), rows[i]
		}
	}
	for i := 0; i < len(cols) && ok; i++ {
		squares, ok = s.liveSquares(squares[:0], rows, cols[i:i+1], fewest)
		if len(squares) < fewest {
			fewest, row, col = len(squares), anywhere, cols[i]
		}
	}
	return ok && s.tryEach(row, col, s.descend)
}

// liveSquares appends the live squares of rows × cols to list, until it has limit.
func (s *search) liveSquares(list []queen, rows, cols []int, limit int) (_ []queen, ok bool) {
	for _, row := range rows {
		for _, col := range cols {
			if len(list) == limit {
				return list, true
			}
			if !s.spend(1) {
				return nil, false
			}
			if s.pos.live(row, col) {
				list = append(list, queen{int32(row), int32(col)})
			}
		}
	}
	return list, true
}

// anywhere stands for the coordinate that varies along a row or column.
const anywhere = -1

// tryEach calls next with a queen on each live square of a row or column in turn.
// It holds no list, since the search may go as deep as the board is large.
func (s *search) tryEach(row, col int, next func() bool) bool {
	varying, taken := &col, s.pos.cols
	if row == anywhere {
		varying, taken = &row, s.pos.rows
	}
	for *varying = range taken.Missing(s.pos.n) {
		if !s.pos.live(row, col) {
			continue
		}
		s.pos.push(row, col)
		finished := next()
		s.pos.pop()
		if !finished {
			return false
		}
	}
	return true
}
