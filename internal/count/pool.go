package count

import (
	"cmp"
	"context"
	"io"
	"iter"
	"sync"
	"sync/atomic"
	"time"
)

// A Pool runs tasks of type T on workers of type W, each on its own goroutine,
// and gathers their results of type R. It knows nothing of plans.
type Pool[W io.Closer, T, R any] struct {
	Workers int
	// Open makes worker i when its first task has come.
	Open func(ctx context.Context, i int) (W, error)
	// Tasks yields the tasks of worker i until ctx ends. [Share] makes the usual kind.
	Tasks func(ctx context.Context, i int) iter.Seq[T]
	// Do computes a task. It may call progress with the share that is done.
	Do func(ctx context.Context, w W, task T, progress func(share float64)) (R, error)
	// Record gets each result, even those that arrive just after a cancellation.
	Record func(task T, result R) error

	// Progress, unless nil, is called ten times a second with the cost that is
	// done, tasks in flight included. Cost may be nil if Progress is.
	Progress func(cost uint64)
	Cost     func(task T) uint64
}

// grace is how long a canceled pool waits for its workers. One that is in a large
// allocation cannot notice for a second or more, and is left to close by itself.
const grace = 200 * time.Millisecond

// Run returns when the tasks are done and the workers closed, or else with the
// first error or the cause of parent's end. It calls Record and Progress on the
// caller's goroutine.
func (p Pool[W, T, R]) Run(parent context.Context) error {
	ctx, cancel := context.WithCancelCause(parent)
	defer cancel(nil)
	late := make(chan struct{})
	defer context.AfterFunc(ctx, func() { time.AfterFunc(grace, func() { close(late) }) })()

	records := make(chan func() error, p.Workers)
	deliver := func(task T, result R) {
		select {
		case records <- func() error { return p.Record(task, result) }:
		case <-late:
		}
	}
	var done atomic.Uint64
	var workers sync.WaitGroup
	for i := range p.Workers {
		workers.Go(func() {
			if err := p.work(ctx, i, &done, deliver); err != nil {
				cancel(err)
			}
		})
	}
	go func() {
		workers.Wait()
		close(records)
	}()

	ticker := time.NewTicker(100 * time.Millisecond)
	defer ticker.Stop()
	var recordErr error
	for {
		select {
		case <-late:
			return cmp.Or(recordErr, context.Cause(ctx))
		case <-ticker.C:
			if p.Progress != nil {
				p.Progress(done.Load())
			}
		case record, more := <-records:
			if !more {
				// The tasks may have stopped because parent ended, a moment before ctx hears of it.
				return cmp.Or(recordErr, context.Cause(ctx), context.Cause(parent))
			}
			if recordErr == nil {
				recordErr = record()
			}
			if recordErr != nil {
				cancel(recordErr)
			}
		}
	}
}

// work runs worker i, and adds the cost of what it computes to done.
func (p Pool[W, T, R]) work(ctx context.Context, i int, done *atomic.Uint64, deliver func(T, R)) (err error) {
	var worker W
	opened := false
	defer func() {
		if opened {
			err = cmp.Or(err, worker.Close())
		}
	}()
	for task := range p.Tasks(ctx, i) {
		if !opened {
			worker, err = p.Open(ctx, i)
			if err != nil {
				return err
			}
			opened = true
		}
		var cost, reported uint64
		if p.Progress != nil {
			cost = p.Cost(task)
		}
		progress := func(share float64) {
			reached := max(min(uint64(share*float64(cost)), cost), reported)
			done.Add(reached - reported)
			reported = reached
		}
		result, err := p.Do(ctx, worker, task, progress)
		if err != nil {
			return err
		}
		done.Add(cost - reported)
		deliver(task, result)
	}
	return nil
}

// Share returns a [Pool.Tasks], good for one run, that gives each task to the
// first worker that is free.
func Share[T any](tasks iter.Seq[T]) func(context.Context, int) iter.Seq[T] {
	queue := make(chan T)
	fill := func(ctx context.Context) {
		defer close(queue)
		for task := range tasks {
			select {
			case queue <- task:
			case <-ctx.Done():
				return
			}
		}
	}
	var start sync.Once
	return func(ctx context.Context, _ int) iter.Seq[T] {
		start.Do(func() { go fill(ctx) })
		return func(yield func(T) bool) {
			for task := range queue {
				if ctx.Err() != nil || !yield(task) {
					return
				}
			}
		}
	}
}
