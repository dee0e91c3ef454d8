package count

import (
	"math"
	"runtime"
	"runtime/debug"
	"testing"

	"github.com/nqueens/nqueens/internal/count/plan"
	"github.com/nqueens/nqueens/internal/testkit"
)

func setLimit(t *testing.T, bytes uint64) {
	original := MemoryLimit
	t.Cleanup(func() { MemoryLimit = original })
	MemoryLimit = func() Limit { return Limit{bytes, "the test"} }
}

func TestThreadsAndTheirSizeFitTheLimit(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(16))
	for _, c := range []struct {
		n, asked int
		limit    uint64
		threads  int
		eachMB   uint64
		refusal  string
	}{
		{n: 20, limit: math.MaxUint64, threads: 16, eachMB: 48},
		{n: 20, limit: 200e6, threads: 3, eachMB: 48},
		{n: 20, limit: 50e6, refusal: "but the test leaves it 50 MB; allow it more"},
		{n: 0, asked: 1000, limit: 100e6, threads: testkit.Must(plan.New(0)).Len(), eachMB: 8},
		{n: 26, limit: 4e9, threads: 2, eachMB: 1411},
		{n: 26, limit: 1.6e9, threads: 1, eachMB: 1200},
		{n: 26, asked: 3, limit: 4e9, threads: 3, eachMB: 1000},
		{n: 26, asked: 4, limit: 4e9, refusal: "needs 4326 MB, but the test leaves it 4000 MB; allow it more, or use --threads 3"},
		{n: 26, limit: 1e9, refusal: "needs 1082 MB"},
		{n: 26, limit: 0, refusal: "needs 1082 MB"},
	} {
		setLimit(t, c.limit)
		r := Runner{Plan: testkit.Must(plan.New(c.n)), Backend: CPUs(c.asked)[0]}
		err := r.Run(t.Context(), Queue(func(func(Job) bool) {}))
		if c.refusal != "" {
			testkit.WantError(t, err, c.refusal)
		} else if each := r.Backend.Memory(r.Plan.LargestBoxes()) / 1e6; err != nil || r.Workers() != c.threads || each > c.eachMB || each < c.eachMB-8 {
			t.Errorf("%+v: %d threads of %d MB, and error %v", c, r.Workers(), each, err)
		}
	}
}

func TestGOMEMLIMITShrinksACountButDoesNotRefuseIt(t *testing.T) {
	setLimit(t, 64e9)
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(500e6))
	r := Runner{Plan: testkit.Must(plan.New(26)), Backend: CPUs(0)[0]}
	if each := r.Backend.Memory(r.Plan.LargestBoxes()); r.Workers() != 1 || each > 900e6 {
		t.Errorf("%d threads of %d bytes, want one of the least size", r.Workers(), each)
	}
	testkit.Check(t, r.CheckMemory())
}
