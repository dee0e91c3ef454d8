package nqueens

import (
	"context"
	"math/big"

	"github.com/nqueens/nqueens/internal/count"
	"github.com/nqueens/nqueens/internal/count/plan"
	"github.com/nqueens/nqueens/internal/published"
)

// CountOptions adjust [Count]. The zero value suits most uses.
type CountOptions struct {
	// Threads is how many threads to use. 0 means every core, or fewer if the
	// machine or its container lacks the memory for that many.
	Threads int

	// Kernel names the vector code to run: "avx512", "avx2", "neon" or "go". "" and
	// "auto" mean the fastest that this CPU can run. All give the same result.
	// A program that imports package gpu can also name "gpu". Threads then applies
	// only to the small share of the work that stays on the CPU.
	Kernel string

	// Progress, unless nil, gets the share of the work that is done, from 0 to 1,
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
var ErrSelfCheck = count.ErrSelfCheck

// Count returns the exact number of solutions of the n × n board, for n from 0
// to [MaxN]. The empty board has one. On one core, n = 18 takes a fraction of a
// second, n = 22 a few minutes, and n = 24 over an hour.
//
// If ctx ends first, Count returns within half a second, with [context.Cause].
func Count(ctx context.Context, n int, opts CountOptions) (Result, error) {
	backend, err := count.Choose(ctx, count.Options{Kernel: opts.Kernel, Threads: opts.Threads})
	if err != nil {
		return Result{}, err
	}
	p, err := plan.New(n)
	if err != nil {
		return Result{}, err
	}
	progress := opts.Progress
	if progress == nil {
		progress = func(float64) {}
	}
	tally := count.NewTally(p)
	err = count.Run(ctx, p, backend, count.RunOptions{
		Record:   func(r count.Result) error { return tally.Add(r.Task, r.Count) },
		Progress: func(cost uint64) { progress(float64(cost) / float64(p.TotalCost())) },
	})
	if err != nil {
		return Result{}, err
	}
	total, unique, err := tally.Result()
	if err != nil {
		return Result{}, err
	}
	progress(1)
	result := Result{Total: total, Unique: unique, Threads: backend.Workers(p), Kernel: backend.Name()}
	if known, _ := published.Lookup(n); known.IsClaim {
		result.Claimed = known.Total
	}
	return result, nil
}
