package count

import (
	"context"
	"errors"
	"fmt"
	"maps"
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
	Kernel  string // "", "auto" or one of [Names]
	Threads int    // 0 for every core, as far as memory allows
	Devices []int  // for a registered back end; nil for its default
}

var registered = map[string]func(Options) (Backend, error){}

// Register adds a back end that runs on devices other than the CPU. It must be
// called from an init function. Open is called only when the back end is chosen
// by name, and its result goes through [OnDevice].
func Register(name string, open func(Options) (Backend, error)) { registered[name] = open }

// Names lists every back end, whether or not it can run here.
func Names() []string { return append(kernel.Names(), slices.Sorted(maps.Keys(registered))...) }

// Choose returns the back end that opts name.
func Choose(opts Options) (Backend, error) {
	open, isDevice := registered[opts.Kernel]
	switch {
	case opts.Threads < 0:
		return nil, fmt.Errorf("thread count %d must be 1 or more, or 0 for every core", opts.Threads)
	case !slices.Contains(append(Names(), "", "auto"), opts.Kernel):
		return nil, fmt.Errorf("kernel %q must be auto or one of: %s", opts.Kernel, strings.Join(Names(), ", "))
	case !isDevice && len(opts.Devices) > 0:
		return nil, errors.New("devices can be chosen only for kernel gpu")
	case !isDevice:
		k, err := kernel.Choose(opts.Kernel)
		return cpuBackend{k, opts.Threads}, err
	}
	backend, err := open(opts)
	return OnDevice(backend), err
}

// OnDevice completes a back end that computes only the checkerboard's tasks.
// Its workers never see those of the self-check, which run on the CPU.
func OnDevice(b Backend) Backend { return deviceBackend{b} }

type deviceBackend struct{ Backend }

func (b deviceBackend) NewWorker(ctx context.Context, p *plan.Plan, i int) (Worker, error) {
	w, err := b.Backend.NewWorker(ctx, p, i)
	return checkingWorker{w, p}, err
}

// LeavesToCPU reports whether the CPU computes a task in place of b.
func LeavesToCPU(b Backend, p *plan.Plan, task int) bool {
	_, isDevice := b.(deviceBackend)
	return isDevice && p.IsCheck(task)
}

// KernelOf names what computes a task that is given to b. The self-check is written in plain Go.
func KernelOf(b Backend, p *plan.Plan, task int) string {
	if LeavesToCPU(b, p, task) {
		return "go"
	}
	return b.Name()
}
