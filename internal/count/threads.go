package count

import (
	"cmp"
	"context"
	"sync"
	"sync/atomic"
	"time"
)

// grace is how long a canceled run waits for its threads. One that is in a large
// allocation cannot notice for a second or more, and is left to close by itself.
const grace = 200 * time.Millisecond

// runThreads starts a thread for each source, and records their results on the caller's goroutine.
func (r Runner) runThreads(parent context.Context, sources []Source) error {
	if err := r.CheckMemory(); err != nil {
		return err
	}
	ctx, cancel := context.WithCancelCause(parent)
	defer cancel(nil)
	late := make(chan struct{}) // It is closed one grace period after a cancellation.
	stop := context.AfterFunc(ctx, func() { time.AfterFunc(grace, func() { close(late) }) })
	defer stop()

	records := make(chan func() error, len(sources))
	deliver := func(job Job, result Result) {
		select {
		case records <- func() error { return job.Record(result) }:
		case <-late:
		}
	}
	var done atomic.Uint64
	var threads sync.WaitGroup
	for i, source := range sources {
		threads.Go(func() {
			t := thread{Runner: r, number: i, done: &done}
			if err := t.run(ctx, source, deliver); err != nil {
				cancel(err)
			}
		})
	}
	go func() {
		threads.Wait()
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
			if r.Progress != nil {
				r.Progress(done.Load())
			}
		case record, more := <-records:
			if !more {
				// A source may have stopped because parent ended, a moment before ctx ends too.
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

// A thread does jobs one after another.
type thread struct {
	Runner
	number int
	worker Worker         // nil until the first box comes
	done   *atomic.Uint64 // the cost that all threads have done
}

// run does the jobs of source until one fails, and then closes the worker.
func (t *thread) run(ctx context.Context, source Source, deliver func(Job, Result)) (err error) {
	defer func() {
		if t.worker != nil {
			err = cmp.Or(err, t.worker.Close())
		}
	}()
	for job := range source(ctx) {
		cost := t.Plan.Cost(job.Task)
		var reported uint64
		result, err := t.do(ctx, job, func(done float64) {
			reached := max(min(uint64(done*float64(cost)), cost), reported)
			t.done.Add(reached - reported)
			reported = reached
		})
		if err != nil {
			return err
		}
		t.done.Add(cost - reported)
		deliver(job, result)
	}
	return nil
}

// do calls a task's function, or gives its box to the worker.
func (t *thread) do(ctx context.Context, job Job, progress func(float64)) (r Result, err error) {
	compute := t.Plan.Func(job.Task)
	if compute == nil && t.worker == nil {
		t.worker, err = t.Backend.NewWorker(ctx, t.number, t.Plan.Squares(), t.Plan.LargestBoxes())
		if err != nil {
			return r, err
		}
	}
	r = Result{Task: job.Task, Kernel: t.Backend.Name()}
	start := time.Now()
	switch {
	case compute != nil:
		if t.Backend.HelperThreads() > 0 {
			r.Kernel = "go" // The device had no part in it.
		}
		r.Count, err = compute(ctx, job.Mode == Turned, progress)
	case job.Mode == Sampled:
		r.Took, err = t.worker.Time(ctx, t.Plan.Box(job.Task))
		return r, err
	case job.Mode == Turned:
		r.Count, err = t.worker.Count(ctx, t.Plan.Box(job.Task).Turned(), progress)
	default:
		r.Count, err = t.worker.Count(ctx, t.Plan.Box(job.Task), progress)
	}
	r.Took = time.Since(start)
	return r, err
}
