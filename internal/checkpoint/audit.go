package checkpoint

import (
	"context"
	"math/rand/v2"

	"github.com/nqueens/nqueens/internal/count"
)

// AuditOptions say which tasks an audit recomputes, and how.
type AuditOptions struct {
	Sample int    // all tasks, if there are fewer
	Seed   uint64 // the same seed picks the same tasks of the same file

	// Backend recomputes every task but those whose record names it. They go to the
	// CPU's fastest other kernel, if it has one, on this many threads.
	Backend count.Backend
	Threads int
}

// An AuditedRecord is a record with the count that an audit found for its task.
type AuditedRecord struct {
	StoredRecord
	Cost        uint64 // of the task
	Again       uint64
	AgainKernel string
}

// Audit recomputes a random sample of s's tasks, each from a symmetric image. It
// calls report on the caller's goroutine.
func (s *Set) Audit(ctx context.Context, opts AuditOptions, report func(AuditedRecord)) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	backends := append([]count.Backend{opts.Backend}, count.CPUs(opts.Threads)...)
	// The back ends take turns, so that their workers do not share the cores and the memory.
	// The first one always runs, and its pass over the files finds which others have tasks.
	needed := map[int]bool{0: true}
	for turn, b := range backends {
		if !needed[turn] {
			continue
		}
		jobs := func(yield func(count.Job) bool) {
			err := s.sample(ctx, opts, func(w StoredRecord) error {
				own := s.backendFor(w.Record, backends)
				needed[own] = true
				record := func(r count.Result) error {
					report(AuditedRecord{w, s.Plan.Cost(w.Task), r.Count, r.Kernel})
					return nil
				}
				if own == turn && !yield(count.Job{Task: w.Task, Mode: count.Turned, Record: record}) {
					return context.Canceled
				}
				return nil
			})
			if err != nil {
				cancel(err)
			}
		}
		if err := (count.Runner{Plan: s.Plan, Backend: b}).Run(ctx, count.Queue(jobs)); err != nil {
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

// sample picks tasks in one pass, each set of them equally likely (Knuth's algorithm S).
func (s *Set) sample(ctx context.Context, opts AuditOptions, visit func(StoredRecord) error) error {
	random := rand.New(rand.NewPCG(opts.Seed, 0))
	wanted, left := opts.Sample, s.progress.Done
	return s.eachTask(ctx, func(w StoredRecord) error {
		if left == 0 {
			return errReplaced
		}
		pick := random.IntN(left) < wanted
		left--
		if !pick {
			return nil
		}
		wanted--
		return visit(w)
	})
}
