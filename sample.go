package nqueens

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"math/rand/v2"
	"slices"

	"github.com/nqueens/nqueens/internal/complete"
	"github.com/nqueens/nqueens/internal/count/puzzle"
	"github.com/nqueens/nqueens/internal/count/tuning"
)

// maxDraws keeps a sample, which is held in memory, to a few gigabytes on boards that can be counted.
const maxDraws = 10_000_000

// Sample yields so many completions of p, from 0 to 10⁷. Each is drawn uniformly and independently,
// so one may come twice. The same puzzle and seed give the same boards on any machine, and a longer
// sample starts with the shorter one. Each board is the caller's to keep.
//
// It counts p, draws numbers, and finds their boards as [Puzzle.SolutionAt] does, with the counts
// shared among the draws. So p must be small enough to count, and the first board comes only when all are found.
//
// If an argument is out of range, or ctx ends first, the last pair holds the error, which
// for ctx is [context.Cause]. A puzzle with no completion yields nothing.
func (p Puzzle) Sample(ctx context.Context, draws int, seed uint64, opts CountOptions) iter.Seq2[Board, error] {
	return func(yield func(Board, error) bool) {
		boards, err := counter{ctx, opts}.sample(p, draws, seed)
		if err != nil {
			yield(nil, err)
			return
		}
		opts.report(1)
		for _, b := range boards {
			if ctx.Err() != nil {
				yield(nil, context.Cause(ctx))
				return
			} else if !yield(slices.Clone(b), nil) {
				return
			}
		}
	}
}

func (c counter) sample(p Puzzle, draws int, seed uint64) ([]Board, error) {
	if draws < 0 || draws > maxDraws {
		return nil, fmt.Errorf("sample size %d must be from 0 to %d", draws, maxDraws)
	}
	total, _, err := c.step(0, 4).count(p)
	if total == 0 {
		return nil, err
	}
	random := rand.New(rand.NewPCG(seed, 0x9e3779b97f4a7c15))
	numbers := make([]uint64, draws)
	for i := range numbers {
		numbers[i] = random.Uint64N(total)
	}
	distinct := slices.Compact(slices.Sorted(slices.Values(numbers)))
	picked, err := c.steps(1, 4, 4).pick(p, total, distinct)
	if err != nil {
		return nil, err
	}
	boards := make([]Board, draws)
	for i, number := range numbers {
		at, _ := slices.BinarySearch(distinct, number)
		boards[i] = picked[at]
	}
	return boards, nil
}

// A count is quick if it should take one thread of a Zen 3 with AVX2 at most quickSeconds.
// That holds for an empty board up to size maxQuickN.
const (
	quickSeconds = 1
	quickKernel  = "avx2"
	maxQuickN    = 18
)

// IsQuickToCount reports whether counting p should take about a second or less, which for an empty
// board is up to size 18. It estimates that in milliseconds, from the puzzle alone, so the answer
// is the same on any machine. It is false if p is not valid, and may be if ctx has ended.
func (p Puzzle) IsQuickToCount(ctx context.Context) bool {
	position, err := p.position(ctx)
	return errors.Is(err, ErrNoSolution) || err == nil && p.isQuickToCount(ctx, position)
}

func (p Puzzle) isQuickToCount(ctx context.Context, position *complete.Position) bool {
	if p.isEmpty() {
		return p.N <= maxQuickN
	}
	if p.N <= MaxN && puzzle.Seconds(restOf(p.N, position), quickKernel) <= quickSeconds {
		return true
	}
	// A node takes longer the more rows are empty: 0.4 µs with 17 of them, and 2 to 4 µs with 40 to 60.
	nodes := quickSeconds / tuning.NodeSeconds / max(float64(p.N-len(p.Queens))/16, 1)
	parts, err := position.Split(ctx)
	return err == nil && parts.Nodes(nodes) <= nodes
}
