// Package complete finds, counts and lists the completions of a position.
//
// A square is live if it can still take a queen, and a line is a row, a column
// or a diagonal. Two methods share the work:
//
//   - Local search (deal.go, swaps.go) fills a loose board of any size in linear
//     time, but proves nothing.
//   - Exact search visits every completion once. It starts in exact.go, which
//     needs no list of squares and so fits any board. Once few squares are
//     live, it packs them into machine words (layout.go) and goes on there
//     (dense.go, branch.go).
//
// Only an exact search that ran to its end says that there is no completion.
// Whatever prunes it (matching.go, moments.go) is in whole numbers, and
// estimates (branch.go) decide no more than the order of the search.
package complete

import (
	"context"
	"slices"
)

// Options vary which completion Find returns.
type Options struct {
	Random bool // choose at random even where that slows the search
	Seed   uint64
}

// Find returns a completion as each row's column, or nil if there is none.
func (p *Position) Find(ctx context.Context, opts Options) ([]int, error) {
	dice := newDice(opts.Seed)
	swaps := newSwapper(p, dice)
	swaps.deal(ctx)
	const slice = 4096 // trades between two looks at the context
	for trades := slice + 64*int64(p.left()); trades > 0 && ctx.Err() == nil; trades -= slice {
		if swaps.repair(slice) {
			return swaps.board(), nil
		}
	}
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}

	// Either method may be stuck where the other is not, so they take turns.
	var board []int
	s := newSearch(ctx, p, func(rest []queen) bool {
		board = p.board(rest)
		return false
	})
	if opts.Random {
		s.dice = dice
	}
	swapped, trades := false, turn/128
	if p.left() > 64 { // exact search seldom wins these, so split the time evenly
		trades = turn
	}
	s.interlude = func() bool {
		swapped = swaps.repair(trades)
		return !swapped
	}
	finished := s.run()
	switch {
	case swapped:
		return swaps.board(), nil
	case board != nil || finished:
		return board, nil
	}
	return nil, context.Cause(ctx)
}

// Count returns the number of completions. It meets each of them, so it cannot
// run long enough to overflow.
func (p *Position) Count(ctx context.Context) (uint64, error) {
	s := newSearch(ctx, p, nil)
	if !s.run() {
		return 0, context.Cause(ctx)
	}
	return s.count, nil
}

// mostSorted is the most queens that may be left for List to keep ascending
// order. Far beyond it, the mere first board in that order is out of reach.
const mostSorted = 32

// List calls yield with each completion, in a new slice, until it returns
// false. It leaves p in no useful state.
func (p *Position) List(ctx context.Context, yield func([]int) bool) error {
	refused := false
	visit := func(rest []queen) bool {
		refused = ctx.Err() == nil && !yield(p.board(rest))
		return !refused && ctx.Err() == nil
	}
	list := listAround
	if p.left() <= mostSorted {
		list = listSorted
	}
	if list(newSearch(ctx, p, nil), visit) || refused {
		return nil
	}
	return context.Cause(ctx)
}

// listSorted visits the completions in ascending order. The search is only
// fast in an order of its own, so this sorts what it finds, and splits the work
// at the first empty row if that is too much to hold back.
func listSorted(s *search, visit func([]queen) bool) bool {
	const mostHeld = 512
	var held [][]queen
	s.visit = func(rest []queen) bool {
		held = append(held, slices.Clone(rest))
		return len(held) < mostHeld
	}
	if s.run() {
		slices.SortFunc(held, func(a, b []queen) int {
			return slices.CompareFunc(a, b, func(a, b queen) int { return int(a.col - b.col) })
		})
		return !slices.ContainsFunc(held, func(rest []queen) bool { return !visit(rest) })
	}
	if len(held) < mostHeld {
		return false
	}
	firstEmpty := int(held[0][0].row)
	return s.tryEach(firstEmpty, anywhere, func() bool { return listSorted(s, visit) })
}

// listAround visits one completion, found by any means, and then the rest: those
// that first differ from it in the last row, in the one before, and so on. A
// loose board thus yields at once, however large it is.
func listAround(s *search, visit func([]queen) bool) bool {
	p := s.pos
	first, err := p.Find(s.ctx, Options{})
	if first == nil {
		return err == nil
	}
	given := len(p.queens)
	for row, col := range first {
		if !p.rows.Has(row) {
			p.push(row, col)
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
