package checkpoint

import (
	"context"
	"math/rand/v2"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/nqueens/nqueens/internal/count"
	"github.com/nqueens/nqueens/internal/count/cpu/kernel"
)

// AuditOptions say which tasks an audit recomputes, and how.
type AuditOptions struct {
	Sample  int    // all tasks, if there are fewer
	Seed    uint64 // the same seed picks the same tasks of the same file
	Threads int    // 0 means every core
}

// A Recount is a record and what another route made of its task.
type Recount struct {
	Witness
	Again       uint64
	AgainKernel string
}

// Audit recomputes a random sample of s's tasks, each from a symmetric image
// and, if this CPU has one, on another kernel than its record names. It calls
// report from one goroutine at a time.
func (s *Set) Audit(ctx context.Context, opts AuditOptions, report func(Recount)) error {
	kernels := kernel.Usable()
	group, ctx := errgroup.WithContext(ctx)
	chosen := make(chan Witness)
	group.Go(func() error {
		defer close(chosen)
		return s.sample(ctx, opts, chosen)
	})
	var reporting sync.Mutex
	for range s.Plan.Threads(opts.Threads) {
		group.Go(func() error {
			var current *kernel.Kernel
			var worker *count.Worker
			for w := range chosen {
				other := slices.IndexFunc(kernels, func(k *kernel.Kernel) bool { return k.Name != w.Kernel })
				if k := kernels[max(other, 0)]; k != current {
					current, worker = k, count.NewWorker(s.Plan, k)
				}
				count, err := worker.Recount(ctx, w.Task)
				if err != nil {
					return err
				}
				reporting.Lock()
				report(Recount{w, count, current.Name})
				reporting.Unlock()
			}
			return nil
		})
	}
	return group.Wait()
}

// sample picks tasks in one pass, each set of them equally likely (Knuth's algorithm S).
func (s *Set) sample(ctx context.Context, opts AuditOptions, chosen chan<- Witness) error {
	random := rand.New(rand.NewPCG(opts.Seed, 0))
	wanted, left := opts.Sample, s.progress.Done
	return s.eachTask(ctx, func(w Witness) error {
		if left == 0 {
			return errReplaced
		}
		pick := random.IntN(left) < wanted
		left--
		if !pick {
			return nil
		}
		wanted--
		select {
		case chosen <- w:
			return nil
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	})
}
