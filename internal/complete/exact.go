package complete

import (
	"context"

	"github.com/nqueens/nqueens/internal/bitset"
)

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
	stopped   bool        // the context has ended, or afterTurn has returned false
	nodes     uint64      // the queens tried so far, other than forced ones
}

// workPerTurn is how many squares the search examines in one turn. It checks its context between turns.
const workPerTurn = 1 << 16

// spend accounts for some work, and reports whether the search may go on.
func (s *search) spend(work int) bool {
	for s.workLeft -= work; s.workLeft < 0; s.workLeft += workPerTurn {
		s.stopped = s.stopped || s.ctx.Err() != nil || s.afterTurn != nil && !s.afterTurn()
		if s.stopped {
			return false
		}
	}
	return true
}

func (s *search) run() bool {
	if s.isRefuted() {
		return !s.stopped
	}
	return s.descend()
}

// isRefuted reports whether a test of the whole position proves that it has no completion,
// or else the search was stopped.
func (s *search) isRefuted() bool { return !s.spend(1) || !diagonalsSuffice(s.pos) || !s.matchable() }

// emptyLines returns the rows and the columns that have no queen, ascending.
func (s *search) emptyLines() (rows, cols []int, ok bool) {
	list := func(taken bitset.Set) []int {
		lines := make([]int, 0, s.pos.left())
		for line := range taken.Missing(s.pos.n) {
			if !s.spend(1) {
				break
			}
			lines = append(lines, line)
		}
		return lines
	}
	rows, cols = list(s.pos.rows), list(s.pos.cols)
	return rows, cols, !s.stopped
}

// A line with enoughSquares live squares is about as good to branch on as any wider one.
// The search stops counting there, since counting them all would take quadratic time.
const enoughSquares = 32

// descend tries each square of the row or column that has the fewest, until few
// enough squares are live for the dense search.
func (s *search) descend() bool {
	// If every line is sure to have enough squares, the first empty row will do, and no list is needed.
	if left := s.pos.left(); left > maxDense && left-s.pos.maxForbiddenPerLine() >= enoughSquares {
		for row := range s.pos.rows.Missing(s.pos.n) {
			return s.tryEach(row, anywhere, s.descend)
		}
	}
	rows, cols, ok := s.emptyLines()
	if !ok {
		return false
	}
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

	fewest := enoughSquares
	row, col := rows[0], anywhere
	for i := 0; i < len(rows) && ok; i++ {
		squares, ok = s.liveSquares(squares[:0], rows[i:i+1], cols, fewest)
		if len(squares) < fewest {
			fewest = len(squares)
			row = rows[i]
		}
	}
	for i := 0; i < len(cols) && ok; i++ {
		squares, ok = s.liveSquares(squares[:0], rows, cols[i:i+1], fewest)
		if len(squares) < fewest {
			fewest = len(squares)
			row, col = anywhere, cols[i]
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
		if !s.spend(1) {
			return false
		}
		if !s.pos.live(row, col) {
			continue
		}
		s.nodes++
		s.pos.push(row, col)
		finished := next()
		s.pos.pop()
		if !finished {
			return false
		}
	}
	return true
}
