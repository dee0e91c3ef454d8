package nqueens

import (
	"context"
	"math/big"

	"github.com/nqueens/nqueens/internal/count"
	"github.com/nqueens/nqueens/internal/count/checkerboard"
	"github.com/nqueens/nqueens/internal/count/plan"
	"github.com/nqueens/nqueens/internal/published"
)

// CountOptions adjust [Count]. The zero value suits most uses.
type CountOptions struct {
	// Threads is how many threads to use. 0 means every core, or fewer if the machine, its cgroup,
	// ulimit -d, ulimit -v or GOMEMLIMIT lacks the memory for that many. A thread usually takes up to
	// 1.5 GB, but from 0.8 to 4.5 GB as memory allows. Threads that cannot fit are an error.
	// Under a tight ulimit the first count lowers GOMAXPROCS, so that the runtime's own threads fit.
	Threads int

	// Kernel names the vector code to run: "avx512", "avx2", "neon" or "go". "" and
	// "auto" mean the fastest that this CPU can run. All give the same result.
	// A program that imports package gpu can also name "gpu". Threads then applies
	// only to the small part of the work that stays on the CPU.
	Kernel string

	// Progress, unless nil, gets the fraction of the work that is done, from 0 to 1,
	// weighted by time. It is called about ten times a second on the goroutine
	// that called Count, and with 1 when the count has succeeded.
	Progress func(done float64)
}

// A Result is a finished count.
type Result struct {
	Total  *big.Int // solutions
	Unique *big.Int // solutions up to turns and flips of the board

	// Claimed is the total that others have claimed for n = 28 or 29, to compare Total
	// with. Either may be the right one if they differ. It is nil for any other count.
	Claimed *big.Int

	Threads int    // how many were used
	Kernel  string // the one that ran
}

// ErrSelfCheck is wrapped by [Count]'s error if the result fails a check of its
// consistency, or differs from the published count, which is known up to n = 27.
// That takes a bug, or faulty hardware.
var ErrSelfCheck = checkerboard.ErrSelfCheck

// Count returns the exact number of solutions of the n × n board, for n from 0
// to [MaxN]. The empty board has one. On one core, n = 18 takes a fraction of a
// second, n = 22 a minute or two, and n = 24 most of an hour.
//
// If ctx ends first, Count returns within half a second, with [context.Cause].
func Count(ctx context.Context, n int, opts CountOptions) (Result, error) {
	backend, err := count.Choose(ctx, opts.Kernel, opts.Threads)
	if err != nil {
		return Result{}, err
	}
	p, err := plan.New(n)
	if err != nil {
		return Result{}, err
	}
	tally := plan.NewTally(p)
	result, err := opts.run(ctx, p, backend, func(r count.Result) error { return tally.Add(r.Task, r.Count) })
	if err != nil {
		return Result{}, err
	}
	result.Total, result.Unique, err = tally.Result()
	if err != nil {
		return Result{}, err
	}
	if known, _ := published.Lookup(n); known.IsClaim {
		result.Claimed = known.Total
	}
	opts.report(1)
	return result, nil
}

// run computes every task of p, and passes each result to record. Its own result has no total yet.
func (opts CountOptions) run(
	ctx context.Context, p count.Plan, b count.Backend, record func(count.Result) error,
) (Result, error) {
	progress := func(cost uint64) { opts.report(float64(cost) / float64(max(p.TotalCost(), 1))) }
	runner := count.Runner{Plan: p, Backend: b, Progress: progress}
	err := runner.Count(ctx, nil, record)
	return Result{Threads: runner.Workers(), Kernel: b.Name()}, err
}

func (opts CountOptions) report(done float64) {
	if opts.Progress != nil {
		opts.Progress(done)
	}
}
