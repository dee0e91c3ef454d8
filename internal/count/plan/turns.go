package plan

import (
	"context"
	"math/bits"
)

// Func returns the function that computes a task of the self-check, or nil for any other task.
// A second count of a half turn's task searches its mirror image.
func (p *Plan) Func(task int) func(ctx context.Context, again bool, progress func(float64)) (uint64, error) {
	if !p.IsCheck(task) {
		return nil
	}
	return func(ctx context.Context, again bool, _ func(float64)) (uint64, error) {
		if p.isQuarterTurn(task) {
			return countTurned(ctx, p.n, true, ^uint64(0))
		}
		col := task - p.firstCheck
		if again {
			col = p.n - 1 - col
		}
		return countTurned(ctx, p.n, false, 1<<col)
	}
}

// A turnSearch counts, by backtracking, the solutions that a turn of the board
// leaves unchanged. It shares no code with the checkerboard, which it checks.
type turnSearch struct {
	ctx     context.Context
	n       int
	nodes   uint
	stopped bool

	// Queens are placed together with their images under the turn. The lines that are attacked
	// therefore stay symmetric, and so the images of a free square are free too.
	orbits [32][32]attacked // the lines of each square and its images
	usable [32]uint64       // for each row, the columns whose square does not attack its images
}

// attacked has a bit for each line that holds a queen.
type attacked struct {
	rows, cols, diag, anti uint64
}

// countTurned counts the solutions that the turn leaves unchanged, and whose
// queen in row 0 is on one of the columns firstCols.
func countTurned(ctx context.Context, n int, quarter bool, firstCols uint64) (uint64, error) {
	s := turnSearch{ctx: ctx, n: n}
	for row := range n {
		for col := range n {
			if orbit, ok := s.placeWithImages(row, col, quarter); ok {
				s.orbits[row][col] = orbit
				s.usable[row] |= 1 << col
			}
		}
	}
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
	s.nodes++
	if s.nodes%(1<<16) == 0 {
		s.stopped = s.ctx.Err() != nil
	}
	free := allowed & s.usable[row] &^ (a.cols | a.diag>>(s.n-1-row) | a.anti>>row)
	for ; free != 0 && !s.stopped; free &= free - 1 {
		o := &s.orbits[row][bits.TrailingZeros64(free)]
		count += s.count(attacked{a.rows | o.rows, a.cols | o.cols, a.diag | o.diag, a.anti | o.anti}, ^uint64(0))
	}
	return count
}

// placeWithImages puts a queen and her images on an empty board, and reports whether they fit.
func (s *turnSearch) placeWithImages(row, col int, quarter bool) (a attacked, ok bool) {
	last := s.n - 1
	a, _ = s.place(a, row, col)
	a, ok = s.place(a, last-row, last-col)
	if !ok || !quarter {
		return a, ok
	}
	a, ok = s.place(a, col, last-row)
	if !ok {
		return a, false
	}
	return s.place(a, last-col, row)
}

// place adds a queen, and reports whether her square was free.
func (s *turnSearch) place(a attacked, row, col int) (attacked, bool) {
	r, c := uint64(1)<<(row&63), uint64(1)<<(col&63)
	d, t := uint64(1)<<((col-row+s.n-1)&63), uint64(1)<<((row+col)&63)
	return attacked{a.rows | r, a.cols | c, a.diag | d, a.anti | t}, a.rows&r|a.cols&c|a.diag&d|a.anti&t == 0
}
