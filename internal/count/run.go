package count

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/nqueens/nqueens/internal/count/cpu/kernel"
)

// RunOptions say which tasks to run, how, and where their results go. Record and
// Progress are called on the goroutine that called [Run].
type RunOptions struct {
	Kernel  *kernel.Kernel
	Threads int           // 0 for [Plan.Threads]' default
	Tasks   iter.Seq[int] // nil for all

	// Record gets each result, even those that arrive just after a cancellation.
	Record func(task int, count uint64) error
	// Progress, unless nil, gets the cost that this run has done, tasks in flight
	// included, ten times a second.
	Progress func(cost uint64)
}

// grace is how long a canceled run waits for its threads. One that is in a large
// allocation cannot notice for a second or more, and is left to end by itself.
const grace = 200 * time.Millisecond

type result struct {
	task  int
	count uint64
}

// Run computes tasks until they are done, ctx ends or Record fails.
func Run(ctx context.Context, p *Plan, opts RunOptions) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	if opts.Tasks == nil {
		opts.Tasks = p.Tasks()
	}
	threads := p.Threads(opts.Threads)
	results := make(chan result, threads)
	late := make(chan struct{})
	defer context.AfterFunc(ctx, func() { time.AfterFunc(grace, func() { close(late) }) })()
	var done atomic.Uint64
	var workErr, recordErr error
	go func() {
		defer close(results)
		workErr = onThreads(ctx, p, opts.Kernel, threads, opts.Tasks, func(ctx context.Context, w *Worker, task int) error {
			cost, reported := p.Cost(task), uint64(0)
			reach := func(to uint64) { done.Add(to - reported); reported = to }
			count, err := w.Count(ctx, task, func(share float64) { reach(max(min(uint64(share*float64(cost)), cost), reported)) })
			if err == nil {
				reach(cost)
				select {
				case results <- result{task, count}:
				case <-late:
				}
			}
			return err
		})
	}()

	ticker := time.NewTicker(100 * time.Millisecond)
	defer ticker.Stop()
	for {
		select {
		case <-late:
			return cmp.Or(recordErr, context.Cause(ctx))
		case <-ticker.C:
			if opts.Progress != nil {
				opts.Progress(done.Load())
			}
		case r, more := <-results:
			switch {
			case !more:
				return cmp.Or(recordErr, workErr)
			case recordErr == nil:
				if recordErr = opts.Record(r.task, r.count); recordErr != nil {
					cancel(recordErr)
				}
			}
		}
	}
}

// onThreads calls do for each task, on threads that each have their own worker.
func onThreads(ctx context.Context, p *Plan, k *kernel.Kernel, threads int, tasks iter.Seq[int], do func(context.Context, *Worker, int) error) error {
	group, ctx := errgroup.WithContext(ctx)
	queue := make(chan int, threads)
	group.Go(func() error {
		defer close(queue)
		for task := range tasks {
			select {
			case queue <- task:
			case <-ctx.Done():
				return context.Cause(ctx)
			}
		}
		return nil
	})
	for range threads {
		group.Go(func() error {
			w := NewWorker(p, k)
			for task := range queue {
				if err := do(ctx, w, task); ctx.Err() != nil && err != nil {
					return context.Cause(ctx)
				} else if err != nil {
					return fmt.Errorf("task %d: %w", task, err)
				}
			}
			return nil
		})
	}
	return group.Wait()
}
