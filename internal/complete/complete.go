// Package complete finds, counts and lists the completions of a position.
//
// A square is live if it can still take a queen, and a line is a row, a column
// or a diagonal. A board is loose if its lines have many live squares.
// Two methods share the work:
//
//   - Local search (greedy.go, local.go) fills a loose board of any size in linear
//     time, but proves nothing.
//   - Exact search visits every completion once. It starts in exact.go, which
//     needs no list of squares and so fits any board. Once few squares are
//     live, it packs them into machine words (layout.go) and goes on there
//     (dense.go, branch.go). For a count, parts.go shares it among threads.
//
// A Generator (generate.go, random.go) makes new positions.
//
// Only an exact search that ran to its end may report that there is no completion.
// The tests that prune it (matching.go, moments.go) use exact integer arithmetic.
// Estimates (branch.go) only decide the order in which it tries squares.
package complete

import (
	"context"
	"slices"
)

// Options vary which completion Find returns.
type Options struct {
	Random bool // choose at random even where that slows the search
	Seed   uint64
	Nodes  *uint64 // if not nil, gets the number of queens that exact search tried, other than forced ones
}

// Find returns a completion as each row's column, or nil if there is none.
func (p *Position) Find(ctx context.Context, opts Options) ([]int, error) {
	board := p.find(ctx, opts)
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	return board, nil
}

// find is Find, except that its result means nothing if ctx has ended.
func (p *Position) find(ctx context.Context, opts Options) (board []int) {
	if p.blocks+p.exclusions > 0 && p.failsMatching(ctx) {
		return nil
	}
	rng := newRNG(opts.Seed)
	local := newLocalSearch(ctx, p, rng)
	local.greedyStart()
	for swaps := stepsPerCheck + 64*int64(p.left()); swaps > 0 && ctx.Err() == nil; swaps -= stepsPerCheck {
		if local.repair(stepsPerCheck) {
			return local.board()
		}
	}

	// Each method solves some boards on which the other gets stuck, so they take turns.
	s := &search{ctx: ctx, pos: p, visit: func(rest []queen) bool {
		board = p.board(ctx, rest)
		return false
	}}
	if opts.Random {
		s.rng = rng
	}
	solvedLocally := false
	swaps := workPerTurn / 128
	if p.left() > 64 { // With so many queens left, local search usually wins, so it gets half the time.
		swaps = workPerTurn
	}
	s.afterTurn = func() bool {
		solvedLocally = local.repair(swaps)
		return !solvedLocally
	}
	s.run()
	if opts.Nodes != nil {
		*opts.Nodes = s.nodes
	}
	if solvedLocally {
		return local.board()
	}
	return board
}

// maxSorted is the most queens that may be left for List to keep ascending
// order. With many more, even the first board in that order takes too long to find.
const maxSorted = 32

// ListsAscending reports whether List keeps ascending order.
func (p *Position) ListsAscending() bool { return p.left() <= maxSorted }

// List calls yield with each completion, in a new slice, until it returns false. It starts
// at the completion first, unless that is nil. Afterward p must not be used again.
func (p *Position) List(ctx context.Context, first []int, yield func([]int) bool) error {
	stopped, reached := false, first == nil
	visit := func(rest []queen) bool {
		board := p.board(ctx, rest)
		reached = reached || slices.Equal(board, first)
		stopped = reached && ctx.Err() == nil && !yield(board)
		return !stopped && ctx.Err() == nil
	}
	s := &search{ctx: ctx, pos: p}
	var finished bool
	if p.ListsAscending() {
		finished = listSorted(s, first, visit)
	} else {
		finished = listFromOne(s, visit)
	}
	if finished || stopped {
		return nil
	}
	return context.Cause(ctx)
}

// listSorted visits the completions in ascending order. The search is only fast
// when it chooses its own order, so this collects the completions and sorts them.
// If there are too many to hold, it tries each square of the first empty row in turn.
// It may leave out the completions that come before first, which is nil or has the queens of s.pos.
func listSorted(s *search, first []int, visit func([]queen) bool) bool {
	const maxHeld = 512
	var held [][]queen
	s.visit = func(rest []queen) bool {
		held = append(held, slices.Clone(rest))
		return len(held) < maxHeld
	}
	if s.run() {
		slices.SortFunc(held, func(a, b []queen) int {
			return slices.CompareFunc(a, b, func(a, b queen) int { return int(a.col - b.col) })
		})
		return !slices.ContainsFunc(held, func(rest []queen) bool { return !visit(rest) })
	}
	if len(held) < maxHeld {
		return false
	}
	firstEmpty := int(held[0][0].row)
	return s.tryEach(firstEmpty, anywhere, func() bool {
		switch col := int(s.pos.queens[len(s.pos.queens)-1].col); {
		case first == nil || col > first[firstEmpty]:
			return listSorted(s, nil, visit)
		case col == first[firstEmpty]:
			return listSorted(s, first, visit)
		}
		return true
	})
}

// listFromOne visits the completion that Find returns, and then the rest: those
// that first differ from it in the last row, in the one before, and so on. A loose
// board therefore gives its first completions at once, however large it is.
func listFromOne(s *search, visit func([]queen) bool) bool {
	p := s.pos
	first, err := p.Find(s.ctx, Options{})
	if first == nil {
		return err == nil
	}
	given := len(p.queens)
	p.Reserve(p.left())
	for row := range UntilDone(s.ctx, p.n) {
		if !p.rows.Has(row) {
			p.push(row, first[row])
		}
	}
	if !visit(nil) {
		return false
	}
	s.visit = visit
	for len(p.queens) > given {
		row, col := p.pop()
		p.Block(row, col)
		if !s.run() {
			return false
		}
		p.unblock(row, col)
	}
	return true
}
