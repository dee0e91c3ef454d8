package cpu

import (
	"runtime"
	"testing"

	"github.com/nqueens/nqueens/internal/count/checkerboard"
	"github.com/nqueens/nqueens/internal/count/cpu/kernel"
	"github.com/nqueens/nqueens/internal/count/plan"
	"github.com/nqueens/nqueens/internal/testkit"
)

func TestACounterStaysWithinItsBytes(t *testing.T) {
	for n := range checkerboard.MaxN + 1 {
		largest := testkit.Must(plan.New(n)).LargestBoxes()
		for _, bytes := range []uint64{1, 900e6, 1200e6} {
			if got := Memory(largest, bytes); got > max(bytes, leastArena+besideArena) || got > Memory(largest, 0) {
				t.Errorf("n = %d: Memory = %d within %d bytes, and usually %d", n, got, bytes, Memory(largest, 0))
			}
		}
	}
}

// These sizes cut small boxes into passes and slabs, as the least arena cuts large ones.
func TestATinyArenaGivesTheSameSums(t *testing.T) {
	usual := newCounter(15, kernel.Usable()[0])
	for _, b := range boxesOf(15) {
		tiny := newCounter(15, kernel.Usable()[0])
		tiny.arenaLimit = max(tableBytes(b)/2, 20_000)
		tiny.limits = limitsWithin(tiny.arenaLimit)
		got, want := testkit.Must(tiny.Count(t.Context(), b, nil)), testkit.Must(usual.Count(t.Context(), b, nil))
		if got != want {
			t.Errorf("Count(%v) = %d, want %d", b, got, want)
		}
	}
}

func TestTheLeastArenaGivesTheSameSums(t *testing.T) {
	testkit.Slow(t)
	p := testkit.Must(plan.New(23))
	const task = 733 // the shortest that the least arena cuts into more passes, and into slabs
	b := withFasterQuarter(p.Box(task))
	if passes(b, leastArena) == passes(b, arenaWithin(0)) || !limitsWithin(leastArena).usesSlabs(b) {
		t.Fatal("the least arena does not cut this task any further")
	}
	var sums []uint64
	for _, bytes := range []uint64{1, 0} {
		c := NewCounter(kernel.Usable()[0], p.Squares(), p.LargestBoxes(), bytes)
		sums = append(sums, testkit.Must(c.Count(t.Context(), b, nil)))
		testkit.Check(t, c.Close())
	}
	if sums[0] != sums[1] || sums[0] == 0 {
		t.Errorf("the least arena gives %d, and the usual one %d", sums[0], sums[1])
	}
}

func TestAnArenaThatIsRefusedIsAnError(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux maps its arenas")
	}
	c := newCounter(8, kernel.Usable()[0])
	c.arena, c.arenaErr = mapArena(1 << 62)
	_, err := c.Count(t.Context(), boxesOf(8)[0], nil)
	testkit.WantError(t, err, "cannot get its memory")
}
