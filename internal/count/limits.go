package count

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"sync"

	"github.com/KimMachineGun/automemlimit/memlimit"
)

// A Limit is how much main memory the workers of a count can get.
type Limit struct {
	Bytes  uint64
	source string // what sets it, as the user knows it
}

// MemoryLimit returns the least of the limits on this process. They are read once, so that
// the heap that one count leaves behind, and the next one reuses, is not taken for used.
var MemoryLimit = sync.OnceValue(func() Limit {
	limits := append(systemLimits(), Limit{Bytes: math.MaxUint64})
	// An error means that this kind of limit does not apply here.
	if bytes, err := memlimit.FromSystem(); err == nil {
		limits = append(limits, Limit{bytes, "the machine"})
	}
	if bytes, err := memlimit.FromCgroup(); err == nil {
		limits = append(limits, Limit{bytes, "the cgroup's limit"})
	}
	return slices.MinFunc(limits, func(a, b Limit) int { return cmp.Compare(a.Bytes, b.Bytes) })
})

// Usable returns the three quarters of l that workers may plan to hold. The rest is for garbage, and for other programs.
func (l Limit) Usable() uint64 { return l.Bytes / 4 * 3 }

// ErrMemory is wrapped by the error for workers that do not fit.
var ErrMemory = errors.New("not enough memory")

// CheckMemory returns an error unless all of r's workers fit. Every run starts with it.
func (r Runner) CheckMemory() error {
	limit, workers, each := MemoryLimit(), uint64(r.Workers()), r.Backend.Memory(r.Plan.LargestBoxes())
	if workers*each <= limit.Usable() {
		return nil
	}
	remedy := "allow it more"
	if each <= limit.Usable() && r.Backend.HelperThreads() == 0 {
		remedy = fmt.Sprintf("allow it more, or use --threads %d", limit.Usable()/each)
	}
	return fmt.Errorf("%w: this count needs %d MB, but %s leaves it %d MB; %s",
		ErrMemory, workers*each/3*4/1e6+1, limit.source, limit.Bytes/1e6, remedy)
}
