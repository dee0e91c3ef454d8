package nqueens

import (
	"context"
	"errors"
	"iter"
)

// Solutions yields each completion of p once, for a size up to 10⁸. Each board is
// the caller's to keep. With at most 32 empty rows the order is ascending, by the
// column in row 0, then row 1, and so on; with more it is merely the same every time.
//
// If p is out of range, or ctx ends first, the last pair holds the error, which
// for ctx is [context.Cause]. A puzzle with no completion yields nothing.
func (p Puzzle) Solutions(ctx context.Context) iter.Seq2[Board, error] {
	return p.solutions(ctx, nil, 0)
}

// solutions starts at the completion first, unless that is nil. Only an empty board uses the threads.
func (p Puzzle) solutions(ctx context.Context, first Board, threads int) iter.Seq2[Board, error] {
	if p.isEmpty() && p.N <= MaxN {
		return solutions(ctx, p.N, first, ListOptions{Threads: threads})
	}
	return func(yield func(Board, error) bool) {
		position, err := p.position(ctx)
		if err == nil {
			err = position.List(ctx, first, func(b []int) bool {
				b, err := p.verified(ctx, b)
				return yield(b, err) && err == nil
			})
		}
		if err != nil && !errors.Is(err, ErrNoSolution) {
			yield(nil, err)
		}
	}
}
