package textbook

import (
	"context"
	"sync/atomic"

	"github.com/nqueens/nqueens"
)

// A board holds the queens that an algorithm places. Its methods try, place, undo
// and found report each step to the observer. Without an observer, each of them
// only tests one flag.
type board struct {
	n      int
	queens []nqueens.Square // one for each row; out of date in a row that has no queen now
	work   uint64           // elementary operations so far

	// mustReport is set if there is an observer or the context is done, so that the
	// search checks for both with one test.
	mustReport atomic.Bool
	stopper

	solutions  uint64
	onSolution func() bool             // may be nil; false stops the search
	observer   func(*Step, error) bool // may be nil; false stops the search
	step       Step
	state      func() State        // reads the algorithm's own variables, if it has any
	masks      [nqueens.MaxN]masks // shift's variables, for each row

	// These two are kept only for an observer.
	path  []nqueens.Square               // the queens in the order of their placement
	lines [nqueens.MaxN + 1]nqueens.Line // the kind of line chosen at each depth
}

// try reports the test of a square, and passes its result on.
func (b *board) try(row, col int, safe bool) bool {
	if b.mustReport.Load() {
		b.report(Try, row, col, safe)
	}
	return safe
}

// tryBoard reports the test of a whole board, and passes its result on.
func (b *board) tryBoard(safe bool) bool {
	if b.mustReport.Load() {
		b.report(TryBoard, 0, 0, safe)
	}
	return safe
}

// tryFree reports a square that shift takes from free. The masks are local
// variables of shift, so it passes them in for the observer to see.
func (b *board) tryFree(row, col int, cols, diag, anti, free uint64) {
	if b.mustReport.Load() {
		b.reportFree(row, col, cols, diag, anti, free)
	}
}

// place puts a queen on the board.
func (b *board) place(row, col int) {
	b.queens[row].Col = col
	if b.mustReport.Load() {
		b.reportMove(Place, row, col)
	}
}

// undo takes a queen back.
func (b *board) undo(row, col int) {
	if b.mustReport.Load() {
		b.reportMove(Undo, row, col)
	}
}

// found records that the queens are a solution.
func (b *board) found() {
	b.solutions++
	if b.mustReport.Load() {
		b.report(Solution, 0, 0, true)
	}
	if b.onSolution != nil && !b.onSolution() {
		b.stop(errLoopLeft)
	}
}

// branchOn notes whether the next tries are the squares of a row, as is usual, or of a column.
func (b *board) branchOn(line nqueens.Line) { b.lines[len(b.path)] = line }

// read counts a lookup, and passes its result on.
func (b *board) read(value bool) bool {
	b.work++
	return value
}

// reportFree and reportMove stay out of line, so that their callers remain
// small enough to inline.
//
//go:noinline
func (b *board) reportFree(row, col int, cols, diag, anti, free uint64) {
	b.masks[row] = masks{cols, diag, anti, free}
	b.report(Try, row, col, true)
}

//go:noinline
func (b *board) reportMove(kind Kind, row, col int) { b.report(kind, row, col, true) }

func (b *board) report(kind Kind, row, col int, safe bool) {
	b.stopIfCanceled()
	s := &b.step
	s.Kind = kind
	s.Square = nqueens.Square{Row: row, Col: col}
	s.Safe = safe
	s.Solutions, s.Work = b.solutions, b.work
	if kind == Undo {
		b.path = b.path[:len(b.path)-1]
	}
	s.Along = b.lines[len(b.path)]
	switch kind {
	case Try, TryBoard:
		s.Tries++
	case Place:
		s.Placements++
		b.path = append(b.path, s.Square)
	}
	if !b.observer(s, nil) {
		b.stop(errLoopLeft)
	}
}

// run searches an n × n board with a. If the caller leaves its loop early, there is no error.
func (b *board) run(ctx context.Context, a *Algorithm, n int) error {
	if err := a.CheckSize(n); err != nil {
		return err
	}
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	b.ctx = ctx
	b.n = n
	b.queens = make(nqueens.Board, n).Puzzle().Queens
	b.step = Step{algorithm: a, board: b}
	b.mustReport.Store(b.observer != nil)
	defer context.AfterFunc(ctx, func() { b.mustReport.Store(true) })()
	return b.catch(func() { a.start(b) })
}

func abs(x int) int { return max(x, -x) }
