package nqueens

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"runtime"

	"github.com/nqueens/nqueens/internal/complete"
	"github.com/nqueens/nqueens/internal/count"
	"github.com/nqueens/nqueens/internal/count/checkerboard"
	"github.com/nqueens/nqueens/internal/count/puzzle"
	"github.com/nqueens/nqueens/internal/count/tuning"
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
	result, err := p.countCompletions(ctx, opts)
	if errors.Is(err, ErrNoSolution) {
		result, err = Result{Total: new(big.Int), Threads: 1}, nil
	}
	if err != nil {
		return Result{}, err
	}
	opts.report(1)
	return result, nil
}

func (p Puzzle) countCompletions(ctx context.Context, opts CountOptions) (Result, error) {
	if count.IsGPU(opts.Kernel) {
		return Result{}, fmt.Errorf("kernel %s cannot count a puzzle; use one of the CPU's", opts.Kernel)
	}
	backend, err := count.Choose(ctx, opts.Kernel, opts.Threads)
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
	if p.N <= MaxN {
		// Near a tie the search runs, since it needs no memory. A short search is not worth a second estimate.
		rest, toBeat := restOf(p.N, position), tuning.NodeSeconds*parts.Nodes(math.Inf(1))/tuning.SearchMargin
		if tuning.StartSeconds < toBeat && puzzle.Seconds(rest, backend.Name()) < toBeat {
			return countByCheckerboard(ctx, puzzle.New(rest), backend, opts)
		}
	}
	return countBySearch(ctx, parts, backend, opts)
}

// restOf returns a position of size n, at most MaxN, as the checkerboard method takes it.
func restOf(n int, position *complete.Position) *checkerboard.Puzzle {
	rest := &checkerboard.Puzzle{N: n}
	rest.Rows, rest.Cols, rest.Live = position.Masks()
	return rest
}

func countByCheckerboard(ctx context.Context, p *puzzle.Plan, b count.Backend, opts CountOptions) (Result, error) {
	result, err := opts.run(ctx, p, b, func(r count.Result) error {
		p.Add(r.Task, r.Count)
		return nil
	})
	if err == nil {
		result.Total, err = p.Total()
	}
	return result, err
}

func countBySearch(ctx context.Context, parts *complete.Parts, b count.Backend, opts CountOptions) (Result, error) {
	threads := min(cmp.Or(opts.Threads, runtime.GOMAXPROCS(0)), parts.Len())
	p := &searchPlan{parts, min(tasksPerThread*threads, parts.Len())}
	total := parts.Found
	result, err := opts.run(ctx, p, b, func(r count.Result) error {
		total += r.Count
		return nil
	})
	return Result{Total: new(big.Int).SetUint64(total), Threads: result.Threads}, err
}

// A searchPlan shares the parts of an exact search evenly among its tasks. None of them is a box.
type searchPlan struct {
	parts *complete.Parts
	tasks int
}

const (
	// tasksPerThread is enough for the threads to end together. Handing a task to a thread takes
	// 2 to 20 µs on Zen 3, so a task for each part made a search of 5 to 150 ms up to 1.4 times as long.
	tasksPerThread = 32
	// taskCost is large, so that the progress within a task is not rounded away.
	taskCost = 1 << 50
)

func (p *searchPlan) Len() int                       { return p.tasks }
func (*searchPlan) Cost(int) uint64                  { return taskCost }
func (p *searchPlan) TotalCost() uint64              { return taskCost * uint64(p.tasks) }
func (*searchPlan) Box(int) checkerboard.Box         { panic("a search has no boxes") }
func (*searchPlan) Squares() *checkerboard.Squares   { return nil }
func (*searchPlan) LargestBoxes() []checkerboard.Box { return nil }

func (p *searchPlan) Func(task int) func(context.Context, bool, func(float64)) (uint64, error) {
	return func(ctx context.Context, _ bool, progress func(float64)) (uint64, error) {
		return p.parts.Count(ctx, task*p.parts.Len()/p.tasks, (task+1)*p.parts.Len()/p.tasks, progress)
	}
}
