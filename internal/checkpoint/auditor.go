package checkpoint

import (
	"context"
	"maps"
	"slices"

	"github.com/nqueens/nqueens/internal/count"
)

// An Auditor computes the tasks of an audit on this machine.
type Auditor struct {
	// Backend recomputes every task but those whose record names it. They go to the
	// CPU's fastest other kernel, if it has one, on this many threads.
	Backend count.Backend
	Threads int

	Checkpoint *Checkpoint // keeps the results; may be nil

	// Report gets each task's two records, beginning with those that the checkpoint holds already.
	// Progress gets the fraction of the remaining work that is done. Both run on the goroutine that calls Run.
	Report   func(first StoredRecord, second Record)
	Progress func(done float64)
}

// Run does the audit, and adds the second counts to the set that is audited. A difference does not stop it.
func (r Auditor) Run(ctx context.Context, a *Audit) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	left := maps.Clone(a.records)
	finish := func(second Record) error {
		first, ok := left[second.Task]
		if !ok || second.Route == first.Route {
			return nil
		}
		delete(left, second.Task)
		r.Report(first, second)
		_, err := a.set.take(second)
		return err
	}
	if r.Checkpoint != nil {
		if err := r.Checkpoint.set.eachResult(ctx, func(w StoredRecord) error { return finish(w.Record) }); err != nil {
			return err
		}
	}
	var work Progress
	for task := range left {
		work.include(a.set.Plan.Cost(task), false)
	}
	record := func(result count.Result) error {
		second := Record{Task: result.Task, Count: result.Count, Kernel: result.Kernel, Route: left[result.Task].OtherRoute()}
		if r.Checkpoint != nil {
			if _, err := r.Checkpoint.Add(second); err != nil {
				return err
			}
		}
		work.add(a.set.Plan.Cost(result.Task))
		return finish(second)
	}
	// The back ends take turns, so that their workers do not share the cores and the memory.
	backends := append([]count.Backend{r.Backend}, count.CPUs(r.Threads)...)
	for turn, b := range backends {
		var jobs []count.Job
		isOwn := func(task int) bool {
			first, ok := left[task]
			return ok && a.set.backendFor(first.Record, backends) == turn
		}
		for task := range count.Schedule(ctx, a.set.Plan, isOwn) {
			jobs = append(jobs, count.Job{Task: task, Mode: left[task].OtherRoute(), Record: record})
		}
		if len(jobs) == 0 && ctx.Err() == nil {
			continue
		}
		before := work.Cost
		runner := count.Runner{Plan: a.set.Plan, Backend: b, Progress: func(cost uint64) {
			if r.Checkpoint != nil {
				r.Checkpoint.noteCost(before+cost, cancel)
			}
			r.Progress(float64(before+cost) / float64(work.FullCost))
		}}
		if err := runner.Run(ctx, count.Queue(slices.Values(jobs))); err != nil {
			return err
		}
	}
	return nil
}

// backendFor returns the index of the first back end that did not compute r, or else of the last.
// It passes over a device for a task of the self-check, which only the CPU computes.
func (s *Set) backendFor(r Record, backends []count.Backend) int {
	for i, b := range backends {
		if b.Name() != r.Kernel && (b.HelperThreads() == 0 || !s.Plan.IsCheck(r.Task)) {
			return i
		}
	}
	return len(backends) - 1
}
