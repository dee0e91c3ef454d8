package count

import (
	"context"
	"math/bits"
)

// A turnSearch counts, by backtracking, the solutions that a turn of the board
// leaves unchanged. It shares no code with the checkerboard, which it checks.
type turnSearch struct {
	ctx     context.Context
	n       int
	quarter bool // a quarter turn rather than a half turn
	nodes   uint
	stopped bool
}

// attacked has a bit for each line that holds a queen.
type attacked struct {
	rows, cols, diag, anti uint64
}

// countTurned counts the solutions that the turn leaves unchanged, and whose
// queen in row 0 is on one of the columns firstCols.
func countTurned(ctx context.Context, n int, quarter bool, firstCols uint64) (uint64, error) {
	s := turnSearch{ctx: ctx, n: n, quarter: quarter}
	var start attacked
	if n%2 == 1 { // no other queen of the middle row would stay in place
		start, _ = s.place(start, n/2, n/2)
	}
	count := s.count(start, firstCols)
	if ctx.Err() != nil {
		return 0, context.Cause(ctx)
	}
	return count, nil
}

func (s *turnSearch) count(a attacked, allowed uint64) (count uint64) {
	row := bits.TrailingZeros64(^a.rows)
	if row == s.n {
		return 1
	}
	if s.nodes++; s.nodes%(1<<16) == 0 {
		s.stopped = s.ctx.Err() != nil
	}
	free := allowed & (1<<s.n - 1) &^ (a.cols | a.diag>>(s.n-1-row) | a.anti>>row)
	for ; free != 0 && !s.stopped; free &= free - 1 {
		if next, ok := s.placeWithImages(a, row, bits.TrailingZeros64(free)); ok {
			count += s.count(next, ^uint64(0))
		}
	}
	return count
}

func (s *turnSearch) placeWithImages(a attacked, row, col int) (_ attacked, ok bool) {
	last := s.n - 1
	a, _ = s.place(a, row, col)
	if a, ok = s.place(a, last-row, last-col); !ok || !s.quarter {
		return a, ok
	}
	if a, ok = s.place(a, col, last-row); !ok {
		return a, false
	}
	return s.place(a, last-col, row)
}

// place adds a queen, and reports whether her square was free.
func (s *turnSearch) place(a attacked, row, col int) (attacked, bool) {
	r, c, d, t := uint64(1)<<(row&63), uint64(1)<<(col&63), uint64(1)<<((col-row+s.n-1)&63), uint64(1)<<((row+col)&63)
	return attacked{a.rows | r, a.cols | c, a.diag | d, a.anti | t}, a.rows&r|a.cols&c|a.diag&d|a.anti&t == 0
}
