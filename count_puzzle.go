package nqueens

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"runtime"

	"github.com/nqueens/nqueens/internal/complete"
	"github.com/nqueens/nqueens/internal/count"
	"github.com/nqueens/nqueens/internal/count/checkerboard"
)

// Count returns the number of completions of p. It is [Puzzle.CountWith] with the zero options.
func (p Puzzle) Count(ctx context.Context) (*big.Int, error) {
	result, err := p.CountWith(ctx, CountOptions{})
	return result.Total, err
}

// CountWith counts the completions of p, whose size may be up to 10⁸.
//
// Up to size [MaxN], a loose puzzle is counted by the method of [Count], in several times the
// time of an empty board with as many free rows. Any other puzzle is searched, which visits
// each completion; the result's Kernel is then "". The method that should be faster is chosen.
// A puzzle that is nothing but a size goes to [Count], and so has its limit. Only then does the
// result have a Unique count, or can the kernel be other than one of the CPU's.
//
// If ctx ends first, CountWith returns within half a second, with [context.Cause].
func (p Puzzle) CountWith(ctx context.Context, opts CountOptions) (Result, error) {
	if p.isEmpty() {
		if p.N > MaxN {
			return Result{}, fmt.Errorf("the puzzle is just an empty board of size %d, "+
				"which has too many solutions to count; the limit is %d", p.N, MaxN)
		}
		return Count(ctx, p.N, opts)
	}
	if opts.Progress == nil {
		opts.Progress = func(float64) {}
	}
	result, err := p.countCompletions(ctx, opts)
	if errors.Is(err, ErrNoSolution) {
		result, err = Result{Total: new(big.Int), Threads: 1}, nil
	}
	if err != nil {
		return Result{}, err
	}
	opts.Progress(1)
	return result, nil
}

// searchNodeSeconds is about how long exact search takes for a node, on the machine for which
// the checkerboard's estimate holds. Only the ratio of the two estimates matters.
const searchNodeSeconds = 450e-9

func (p Puzzle) countCompletions(ctx context.Context, opts CountOptions) (Result, error) {
	backend, err := count.ChoosePuzzleBackend(count.Options{Kernel: opts.Kernel, Threads: opts.Threads})
	if err != nil {
		return Result{}, err
	}
	position, err := p.position(ctx)
	if err != nil {
		return Result{}, err
	}
	parts, err := position.Split(ctx)
	if err != nil {
		return Result{}, err
	}
	if p.N <= MaxN && parts.Len() > 0 {
		rest := &checkerboard.Puzzle{N: p.N}
		rest.Rows, rest.Cols, rest.Live = position.Masks()
		// Either estimate may be off by half. Near a tie the search runs, since it needs no memory.
		if 1.5*backend.Seconds(rest) < searchNodeSeconds*parts.Nodes() {
			total, threads, err := backend.Count(ctx, rest, opts.Progress)
			return Result{Total: total, Threads: threads, Kernel: backend.Name()}, err
		}
	}
	return countBySearch(ctx, parts, opts)
}

func countBySearch(ctx context.Context, parts *complete.Parts, opts CountOptions) (Result, error) {
	threads := max(min(cmp.Or(opts.Threads, runtime.GOMAXPROCS(0)), parts.Len()), 1)
	const partCost = 1 << 50 // so that a tiny share of a part still counts
	total := parts.Found
	err := count.Pool[*complete.PartCounter, int, uint64]{
		Workers: threads,
		Open:    func(context.Context, int) (*complete.PartCounter, error) { return parts.NewCounter(), nil },
		Tasks:   count.Share(complete.UntilDone(ctx, parts.Len())),
		Do: func(ctx context.Context, c *complete.PartCounter, part int, progress func(float64)) (uint64, error) {
			return c.Count(ctx, part, progress)
		},
		Record: func(_ int, found uint64) error {
			total += found
			return nil
		},
		Cost:     func(int) uint64 { return partCost },
		Progress: func(done uint64) { opts.Progress(float64(done) / partCost / float64(max(parts.Len(), 1))) },
	}.Run(ctx)
	return Result{Total: new(big.Int).SetUint64(total), Threads: threads}, err
}
