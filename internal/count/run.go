// Package count runs the tasks of a [Plan] on the workers of a [Backend]. A plan knows
// nothing of back ends, and a back end only sums boxes. A [Runner] connects the two.
//
// Counts, estimates, checkpoints, audits and the cluster all use that runner. They differ
// in where its jobs come from, and where the results go. This package knows neither files
// nor networks.
package count

import (
	"context"
	"iter"
	"slices"
	"time"

	"github.com/nqueens/nqueens/internal/count/checkerboard"
)

// A Plan cuts a count into tasks, which are numbered from 0. A task is either a box or a plain
// function for the CPU. Its methods are called concurrently.
type Plan interface {
	// Len returns the number of tasks.
	Len() int
	// Cost estimates a task's time, relative to the others. TotalCost adds up those of all tasks.
	Cost(task int) uint64
	TotalCost() uint64

	// Func returns the function that computes a task, or nil if the task is a box.
	// If again is true, the function takes a different route to the same number if it has one.
	Func(task int) func(ctx context.Context, again bool, progress func(done float64)) (uint64, error)
	// Box returns a box whose sum is the result of a task that has no function.
	Box(task int) checkerboard.Box
	// Squares returns the board of the boxes.
	Squares() *checkerboard.Squares
	// LargestBoxes returns a box of each split that is as large as any of its tasks.
	LargestBoxes() []checkerboard.Box
}

// A Job asks for one task of a plan.
type Job struct {
	Task int
	Mode Mode
	// Record gets the result, even if that arrives just after a cancellation.
	// It is called on the goroutine that started the run, and an error ends the run.
	Record func(Result) error
}

// A Mode says what a job does with its task.
type Mode int

const (
	// Direct computes the task.
	Direct Mode = iota
	// Turned computes the same number from a quarter turn of the task's box, to confirm
	// a first count. It does not apply to a puzzle, which has no symmetry.
	Turned
	// Sampled only projects how long a box takes, from a part of it.
	Sampled
)

// A Result is a finished job.
type Result struct {
	Task   int
	Count  uint64 // 0 for a sampled job
	Kernel string // the name of what computed it
	Took   time.Duration
}

// A Source yields the jobs of one thread until ctx ends. Each thread calls it once.
type Source func(ctx context.Context) iter.Seq[Job]

// A Runner computes tasks of a plan on a back end.
type Runner struct {
	Plan    Plan
	Backend Backend
	// Progress, unless nil, is called ten times a second on the goroutine that started the
	// run. It gets the cost that is done so far, which includes parts of unfinished tasks.
	Progress func(cost uint64)
}

// Workers returns how many of the back end's workers run at once.
func (r Runner) Workers() int {
	return max(min(r.Backend.Workers(r.Plan.LargestBoxes()), r.Plan.Len()), 1)
}

// Run does the jobs of source, on one thread for each worker. It returns when they are done
// and the workers are closed, or else with the first error or the cause of ctx's end.
func (r Runner) Run(ctx context.Context, source Source) error {
	return r.runThreads(ctx, slices.Repeat([]Source{source}, r.Workers()))
}

// Count computes the tasks that are wanted, in the order of [Schedule], and returns as Run does.
// Wanted is called from other goroutines, and may be nil for every task.
func (r Runner) Count(ctx context.Context, wanted func(task int) bool, record func(Result) error) error {
	// A device must not wait for the plain functions, so they get threads and a queue of their own.
	helpers := min(r.Backend.HelperThreads(), r.Plan.Len())
	queue := func(forHelpers bool) Source {
		isOwn := func(task int) bool {
			return (helpers > 0 && r.Plan.Func(task) != nil) == forHelpers && (wanted == nil || wanted(task))
		}
		return Queue(func(yield func(Job) bool) {
			for task := range Schedule(ctx, r.Plan, isOwn) {
				if !yield(Job{Task: task, Record: record}) {
					return
				}
			}
		})
	}
	sources := slices.Repeat([]Source{queue(false)}, r.Workers())
	return r.runThreads(ctx, append(sources, slices.Repeat([]Source{queue(true)}, helpers)...))
}
