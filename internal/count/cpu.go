package count

import (
	"cmp"
	"context"
	"runtime"
	"runtime/debug"

	"github.com/klauspost/cpuid/v2"

	"github.com/nqueens/nqueens/internal/count/checkerboard"
	"github.com/nqueens/nqueens/internal/count/cpu"
	"github.com/nqueens/nqueens/internal/count/cpu/kernel"
)

// A cpuBackend runs one kernel, with a worker for each thread.
type cpuBackend struct {
	kernel  *kernel.Kernel
	threads int   // 0 for every core
	planned Limit // the memory by which it chooses its threads and their size
}

// CPUs returns a back end for each kernel that this CPU can run, fastest first.
func CPUs(threads int) (backends []Backend) {
	// GOMEMLIMIT is only a wish, so it makes a count smaller but never refuses one.
	planned := Limit{Bytes: min(MemoryLimit().Bytes, uint64(debug.SetMemoryLimit(-1)))}
	for _, k := range kernel.Usable() {
		backends = append(backends, cpuBackend{k, threads, planned})
	}
	return backends
}

func (b cpuBackend) Name() string     { return b.kernel.Name }
func (cpuBackend) HelperThreads() int { return 0 }

func (b cpuBackend) Memory(largest []checkerboard.Box) uint64 {
	if len(largest) == 0 { // A plan without boxes makes no workers.
		return 0
	}
	return cpu.Memory(largest, b.threadBytes())
}

func (b cpuBackend) Workers(largest []checkerboard.Box) int {
	fitting := b.planned.Usable() / max(b.Memory(largest), 1)
	return cmp.Or(b.threads, int(max(min(fitting, uint64(runtime.GOMAXPROCS(0))), 1)))
}

func (b cpuBackend) NewWorker(
	_ context.Context, _ int, squares *checkerboard.Squares, largest []checkerboard.Box,
) (Worker, error) {
	return cpu.NewCounter(b.kernel, squares, largest, b.threadBytes()), nil
}

// threadBytes returns the most that a thread may take. It is less than usual only if one thread, or
// the number that was asked for, does not fit otherwise. It is more if a third of the memory has more for every
// core of the processor, even for those that this process may not use, since other counts may be running on them.
func (b cpuBackend) threadBytes() uint64 {
	spare := b.planned.Bytes / 3 / uint64(max(runtime.NumCPU(), cpuid.CPU.LogicalCores, b.threads))
	share := b.planned.Usable() / uint64(max(b.threads, 1))
	return max(spare, min(share, cpu.UsualBytes), 1)
}
