package count

import (
	"context"
	"math"
	"math/rand/v2"
	"runtime"
	"time"

	"github.com/KimMachineGun/automemlimit/memlimit"

	"github.com/nqueens/nqueens/internal/count/checkerboard"
	"github.com/nqueens/nqueens/internal/count/cpu"
	"github.com/nqueens/nqueens/internal/count/cpu/kernel"
	"github.com/nqueens/nqueens/internal/count/plan"
)

// A cpuBackend runs one kernel, with a worker for each thread.
type cpuBackend struct {
	kernel  *kernel.Kernel
	threads int // 0 for every core
}

// CPUs returns a back end for each kernel that this CPU can run, fastest first.
func CPUs(threads int) (backends []Backend) {
	for _, k := range kernel.Usable() {
		backends = append(backends, cpuBackend{k, threads})
	}
	return backends
}

func (b cpuBackend) Name() string             { return b.kernel.Name }
func (cpuBackend) Memory(p *plan.Plan) uint64 { return cpu.Memory(p.LargestBoxes()) }

func (b cpuBackend) Workers(p *plan.Plan) int {
	if b.threads > 0 {
		return min(b.threads, p.Len())
	}
	return min(threadsWithin(memoryLimit(), b.Memory(p), runtime.GOMAXPROCS(0)), p.Len())
}

// threadsWithin leaves a quarter of the memory to everything else.
func threadsWithin(memory, each uint64, cores int) int {
	return int(max(min(memory/4*3/each, uint64(cores)), 1))
}

// memoryLimit returns the memory of the machine, or of its container if that is less.
func memoryLimit() uint64 {
	limit := uint64(math.MaxUint64)
	for _, find := range []memlimit.Provider{memlimit.FromSystem, memlimit.FromCgroup} {
		// An error means that this kind of limit does not apply here.
		if found, err := find(); err == nil {
			limit = min(limit, found)
		}
	}
	return limit
}

func (b cpuBackend) NewWorker(_ context.Context, p *plan.Plan, _ int) (Worker, error) {
	counter := cpu.NewCounter(b.kernel, checkerboard.NewSquares(p.N()), p.LargestBoxes())
	return checkingWorker{cpuWorker{p, counter}, p}, nil
}

type cpuWorker struct {
	plan    *plan.Plan
	counter *cpu.Counter
}

func (w cpuWorker) Count(ctx context.Context, task int, progress func(float64)) (uint64, error) {
	return w.counter.Count(ctx, w.plan.Task(task).Box(), progress)
}

func (w cpuWorker) Recount(ctx context.Context, task int) (uint64, error) {
	return w.counter.Recount(ctx, w.plan.Task(task).Box())
}

func (w cpuWorker) Time(ctx context.Context, task int) (time.Duration, error) {
	return w.counter.Time(ctx, w.plan.Task(task).Box(), rand.New(rand.NewPCG(uint64(task), 0)))
}

func (cpuWorker) Close() error { return nil }
