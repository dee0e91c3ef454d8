// Package count runs the tasks of a plan on a back end, and adds up and checks
// their results.
//
// Counts, estimates, checkpoints, audits and the cluster are one mechanism:
// something hands out task numbers, a [Pool] computes them on the workers of a
// [Backend], and something records the results. This package knows neither
// files nor networks.
package count

import (
	"cmp"
	"context"
	"iter"
	"runtime"

	"github.com/nqueens/nqueens/internal/count/plan"
)

// A Result is a computed task.
type Result struct {
	Task   int
	Count  uint64
	Kernel string // the back end that computed it
}

// RunOptions say which tasks to run, and where their results go. Record and
// Progress are those of a [Pool].
type RunOptions struct {
	Wanted   func(task int) bool // nil for all; it is called from other goroutines
	Record   func(Result) error
	Progress func(cost uint64)
}

// Run computes tasks in the order of [Schedule] until they are done, ctx ends or something fails.
func Run(ctx context.Context, p *plan.Plan, b Backend, opts RunOptions) error {
	queue := func(onCPU bool) func(context.Context, int) iter.Seq[int] {
		return Share(Schedule(ctx, p, func(task int) bool {
			return LeavesToCPU(b, p, task) == onCPU && (opts.Wanted == nil || opts.Wanted(task))
		}))
	}
	// A device is not kept waiting for the self-check, which runs on further threads.
	workers, checkers := b.Workers(p), 0
	if device, ok := b.(deviceBackend); ok {
		checkers = min(cmp.Or(device.threads, max(runtime.GOMAXPROCS(0)-workers, 1)), p.N()+1)
	}
	tasks, checks := queue(false), queue(true)
	return Pool[Worker, int, uint64]{
		Workers: workers + checkers,
		Open: func(ctx context.Context, i int) (Worker, error) {
			if i >= workers {
				return checkingWorker{cpuWorker{}, p}, nil
			}
			return b.NewWorker(ctx, p, i)
		},
		Tasks: func(ctx context.Context, i int) iter.Seq[int] {
			if i >= workers {
				return checks(ctx, i)
			}
			return tasks(ctx, i)
		},
		Do: func(ctx context.Context, w Worker, task int, progress func(float64)) (uint64, error) {
			return w.Count(ctx, task, progress)
		},
		Record:   func(task int, count uint64) error { return opts.Record(Result{task, count, KernelOf(b, p, task)}) },
		Progress: opts.Progress,
		Cost:     p.Cost,
	}.Run(ctx)
}
