package count

import (
	"math"
	"runtime"

	"github.com/KimMachineGun/automemlimit/memlimit"

	"github.com/nqueens/nqueens/internal/count/cpu"
)

// Memory estimates the most bytes that one thread uses.
func (p *Plan) Memory() uint64 { return cpu.Memory(p.LargestBoxes()) }

// Threads returns how many threads to run. Requested may be 0 for every core,
// as far as the memory of the machine or its container allows.
func (p *Plan) Threads(requested int) int {
	if requested == 0 {
		requested = threadsWithin(memoryLimit(), p.Memory(), runtime.GOMAXPROCS(0))
	}
	return min(requested, p.Len())
}

// threadsWithin leaves a quarter of the memory to everything else.
func threadsWithin(memory, each uint64, cores int) int {
	return int(max(min(memory/4*3/each, uint64(cores)), 1))
}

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
