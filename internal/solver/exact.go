package solver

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

	dice      *dice       // if not nil, squares are tried in random order
	interlude func() bool // if not nil, runs after each turn and returns false to stop
	credit    int         // the work left in this turn
}

// turn is the work between two looks at the context, in squares examined.
const turn = 1 << 16

func newSearch(ctx context.Context, p *Position, visit func([]queen) bool) *search {
	return &search{ctx: ctx, pos: p, visit: visit}
}

// spend accounts for some work, and reports whether the search may go on.
func (s *search) spend(work int) bool {
	for s.credit -= work; s.credit < 0; s.credit += turn {
		if s.ctx.Err() != nil || s.interlude != nil && !s.interlude() {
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

// descend places a queen in the line with the fewest live squares, each in
// turn, until few enough are left for the dense search.
func (s *search) descend() bool {
	rows, cols := s.pos.emptyLines()
	squares, ok := s.liveSquares(nil, rows, cols, mostDense+1)
	if !ok {
		return false
	}
	if len(squares) <= mostDense {
		if l, start, ok := newLayout(rows, cols, squares); ok {
			return s.runDense(l, start)
		}
	}

	// Counting every square would take quadratic time, and among loose lines
	// the choice matters little.
	fewest := 32
	bestRows, bestCols := rows[:1], cols
	for i := range rows {
		for _, line := range [2][2][]int{{rows[i : i+1], cols}, {rows, cols[i : i+1]}} {
			if squares, ok = s.liveSquares(squares[:0], line[0], line[1], fewest); !ok {
				return false
			}
			if len(squares) < fewest {
				fewest, bestRows, bestCols = len(squares), line[0], line[1]
			}
		}
	}
	return s.tryEach(bestRows, bestCols, s.descend)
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

// tryEach calls next with a queen on each live square of rows × cols in turn.
func (s *search) tryEach(rows, cols []int, next func() bool) bool {
	for _, row := range rows {
		for _, col := range cols {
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
	}
	return true
}
