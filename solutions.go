package nqueens

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"runtime"

	"github.com/nqueens/nqueens/internal/enumerate"
)

// ListOptions tune [Solutions]. The zero value lists every solution on every core.
type ListOptions struct {
	// Unique keeps only the smallest board of each symmetry class.
	Unique bool

	// Threads is the most threads to search on; 0 means every core. It does not
	// change the order.
	Threads int
}

// Solutions yields the solutions of an n × n board, for n from 0 to [MaxN], in
// ascending order: by the column in row 0, then row 1, and so on. Each board is
// the caller's to keep. The search runs only a bounded way ahead of the loop,
// and ends with it.
//
// If an argument is out of range, or ctx ends first, the last pair holds the
// error, which for ctx is [context.Cause].
func Solutions(ctx context.Context, n int, opts ListOptions) iter.Seq2[Board, error] {
	return solutions(ctx, n, nil, opts)
}

// solutions starts at the solution first, unless that is nil.
func solutions(ctx context.Context, n int, first Board, opts ListOptions) iter.Seq2[Board, error] {
	return func(yield func(Board, error) bool) {
		var err error
		switch {
		case n < 0 || n > MaxN:
			err = fmt.Errorf("board size %d must be from 0 to %d", n, MaxN)
		case opts.Threads < 0:
			err = fmt.Errorf("thread count %d must be 1 or more, or 0 for every core", opts.Threads)
		default:
			threads := cmp.Or(opts.Threads, runtime.GOMAXPROCS(0))
			err = enumerate.List(ctx, n, threads, opts.Unique, first, func(queens []uint8) bool {
				b := make(Board, n)
				for row, col := range queens {
					b[row] = int(col)
				}
				return yield(b, nil)
			})
		}
		if err != nil {
			yield(nil, err)
		}
	}
}
