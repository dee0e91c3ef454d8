package count

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/nqueens/nqueens/internal/count/cpu/kernel"
	"github.com/nqueens/nqueens/internal/count/plan"
)

// A Backend computes whole tasks of a plan. Everything that must be released
// belongs to its workers, so the back end itself is never closed.
type Backend interface {
	// Name is the value of --kernel that chooses it. Checkpoints record it with each task.
	Name() string
	// Workers returns how many workers to run at once, at least 1.
	Workers(p *plan.Plan) int
	// Memory estimates the most bytes of main memory that one worker uses.
	Memory(p *plan.Plan) uint64
	// NewWorker makes worker i, for i from 0 to Workers(p)-1. It is called concurrently.
	NewWorker(ctx context.Context, p *plan.Plan, i int) (Worker, error)
}

// A Worker computes the tasks of one plan, one at a time and on one goroutine.
// After an error it is only closed.
type Worker interface {
	// Count computes a task, and calls progress now and then with the share that is done.
	Count(ctx context.Context, task int, progress func(share float64)) (uint64, error)
	// Recount computes the same number as Count, from a symmetric image of the task.
	Recount(ctx context.Context, task int) (uint64, error)
	// Time projects how long Count takes, from a part of the task if the whole is slow.
	// Only estimates of n = 26 and up call it, and never for a task of the self-check.
	Time(ctx context.Context, task int) (time.Duration, error)
	Close() error
}

// Options choose a back end. The zero value chooses the fastest kernel on every core.
type Options struct {
	Kernel  string // "", "auto", one of [Names], or the result of [WithDevices]
	Threads int    // of the CPU; 0 for every core, as far as memory allows
}

// Names lists every back end, whether or not it can run here.
func Names() []string { return append(kernel.Names(), GPU) }

// Choose returns the back end that opts name. Only a GPU's can take long enough for ctx to matter.
func Choose(ctx context.Context, opts Options) (Backend, error) {
	if opts.namesGPU() && opts.Threads >= 0 {
		return chooseGPU(ctx, opts)
	}
	return chooseCPU(opts)
}

func (opts Options) namesGPU() bool {
	return opts.Kernel == GPU || strings.HasPrefix(opts.Kernel, GPU+":")
}

func chooseCPU(opts Options) (cpuBackend, error) {
	switch {
	case opts.Threads < 0:
		return cpuBackend{}, fmt.Errorf("thread count %d must be 1 or more, or 0 for every core", opts.Threads)
	case !slices.Contains(append(kernel.Names(), "", "auto"), opts.Kernel):
		names := strings.Join(Names(), ", ")
		return cpuBackend{}, fmt.Errorf("kernel %q must be auto or one of: %s", opts.Kernel, names)
	}
	k, err := kernel.Choose(opts.Kernel)
	return cpuBackend{k, opts.Threads}, err
}
