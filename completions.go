package nqueens

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"math/big"
)

// Count returns the number of completions of p, whose size may be up to 10⁸.
// It visits them one by one, on one thread, so there must be few enough. A puzzle
// that is nothing but a size goes to [Count] instead, and so has its limit.
//
// If ctx ends first, the error is [context.Cause].
func (p Puzzle) Count(ctx context.Context) (*big.Int, error) {
	if p.isEmpty() {
		if p.N > MaxN {
			return nil, fmt.Errorf("the puzzle is just an empty board of size %d, "+
				"which has too many solutions to count; the limit is %d", p.N, MaxN)
		}
		result, err := Count(ctx, p.N, CountOptions{})
		return result.Total, err
	}
	position, err := p.position(ctx)
	if errors.Is(err, ErrNoSolution) {
		return new(big.Int), nil
	}
	if err != nil {
		return nil, err
	}
	return position.Count(ctx)
}

// Solutions yields each completion of p once, for a size up to 10⁸. Each board is
// the caller's to keep. With at most 32 empty rows the order is ascending, by the
// column in row 0, then row 1, and so on; with more it is merely the same every time.
//
// If p is out of range, or ctx ends first, the last pair holds the error, which
// for ctx is [context.Cause]. A puzzle with no completion yields nothing.
func (p Puzzle) Solutions(ctx context.Context) iter.Seq2[Board, error] {
	if p.isEmpty() && p.N <= MaxN {
		return Solutions(ctx, p.N, ListOptions{})
	}
	return func(yield func(Board, error) bool) {
		position, err := p.position(ctx)
		if err == nil {
			err = position.List(ctx, func(b []int) bool {
				b, err := p.verified(ctx, b)
				return yield(b, err) && err == nil
			})
		}
		if err != nil && !errors.Is(err, ErrNoSolution) {
			yield(nil, err)
		}
	}
}
