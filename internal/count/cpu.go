package count

import (
	"context"
	"runtime"
	"runtime/debug"

	"github.com/KimMachineGun/automemlimit/memlimit"
	"github.com/klauspost/cpuid/v2"

	"github.com/nqueens/nqueens/internal/count/checkerboard"
	"github.com/nqueens/nqueens/internal/count/cpu"
	"github.com/nqueens/nqueens/internal/count/cpu/kernel"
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

func (b cpuBackend) Name() string     { return b.kernel.Name }
func (cpuBackend) HelperThreads() int { return 0 }

func (b cpuBackend) Memory(largest []checkerboard.Box) uint64 {
	return cpu.Memory(largest, b.spareMemory())
}

func (b cpuBackend) Workers(largest []checkerboard.Box) int {
	if b.threads > 0 {
		return b.threads
	}
	return threadsWithin(memoryLimit(), b.Memory(largest), runtime.GOMAXPROCS(0))
}

func (b cpuBackend) NewWorker(
	_ context.Context, _ int, squares *checkerboard.Squares, largest []checkerboard.Box,
) (Worker, error) {
	return cpu.NewCounter(b.kernel, squares, largest, b.spareMemory()), nil
}

// spareMemory returns how many bytes a thread may take for a larger index. It counts every core of the
// processor, even those that this process may not use, since other counts may be running on them.
func (b cpuBackend) spareMemory() uint64 {
	return memoryLimit() / 3 / uint64(max(runtime.NumCPU(), cpuid.CPU.LogicalCores, b.threads))
}

// threadsWithin returns how many threads fit in three quarters of the memory, from 1 to cores.
func threadsWithin(memory, each uint64, cores int) int {
	return int(max(min(memory/4*3/each, uint64(cores)), 1))
}

// memoryLimit returns the memory of the machine, or if they are less, that of its container or GOMEMLIMIT.
func memoryLimit() uint64 {
	limit := uint64(debug.SetMemoryLimit(-1))
	for _, find := range []memlimit.Provider{memlimit.FromSystem, memlimit.FromCgroup} {
		// An error means that this kind of limit does not apply here.
		if found, err := find(); err == nil {
			limit = min(limit, found)
		}
	}
	return limit
}
