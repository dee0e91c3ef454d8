package opencl

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/nqueens/nqueens/internal/count/checkerboard"
	"github.com/nqueens/nqueens/internal/count/cpu"
	cpukernel "github.com/nqueens/nqueens/internal/count/cpu/kernel"
	"github.com/nqueens/nqueens/internal/count/plan"
	"github.com/nqueens/nqueens/internal/testkit"
)

// testDevice returns the first device that can count, which may well be a CPU.
func testDevice(t *testing.T) Device {
	t.Helper()
	devices, err := Devices()
	if errors.Is(err, errStatic) { // as under an emulator, where even CI has no OpenCL
		t.Skip(err)
	}
	i := slices.IndexFunc(devices, func(d Device) bool { return d.Unfit() == "" })
	if i < 0 {
		testkit.Missing(t, fmt.Sprint("no OpenCL device, such as PoCL: ", err))
	}
	return devices[i]
}

func newProgram(t *testing.T, d Device, n int) *Program {
	t.Helper()
	p, err := Build(d, n)
	testkit.Check(t, err)
	t.Cleanup(func() { testkit.Check(t, p.Close()) })
	return p
}

func newCounter(t *testing.T, p *Program) *Counter {
	t.Helper()
	c, err := p.NewCounter()
	testkit.Check(t, err)
	t.Cleanup(func() { testkit.Check(t, c.Close()) })
	return c
}

// boxesOf returns the box of each task of the checkerboard sum.
func boxesOf(n int) (boxes []checkerboard.Box) {
	p := testkit.Must(plan.New(n))
	for task := 0; !p.IsCheck(task); task++ {
		boxes = append(boxes, p.Box(task))
	}
	return boxes
}

func lastBoxOf(n int) checkerboard.Box {
	boxes := boxesOf(n)
	return boxes[len(boxes)-1]
}

func onCPU(b checkerboard.Box) (uint64, error) {
	counter := cpu.NewCounter(cpukernel.Usable()[0], checkerboard.NewSquares(b.Board().N), nil, 0)
	return counter.Count(context.Background(), b, nil)
}

func wantSum(t *testing.T, c *Counter, b checkerboard.Box, want uint64) {
	t.Helper()
	got, err := c.Count(t.Context(), c.program.Passes(b), nil)
	if got != want || err != nil {
		t.Errorf("with %+v, Count(%v) = %d, %v, want %d", c.tuning, b, got, err, want)
	}
}

// wantSumsOfCPU compares each box with the CPU's sum: as it comes and turned, through
// each join, in little memory, in slabs, and in many launches.
func wantSumsOfCPU(t *testing.T, p *Program, boxes []checkerboard.Box) {
	t.Helper()
	c, usual := newCounter(t, p), p.tuning
	for _, b := range boxes {
		want := testkit.Must(onCPU(b))
		words := b.StoredWords()
		for _, change := range []func(*tuning){
			func(*tuning) {},
			func(s *tuning) { s.denseTo, s.minLaunches = math.MinInt, 3 },
			func(s *tuning) { s.denseTo, s.minLaunches = math.MaxInt, 3 },
			// Some of these tiles turn out to have more words than a list may.
			func(s *tuning) { s.tableCells, s.tileWords, s.listWords = b.Cells()/3+1, words/2, words/2 },
			func(s *tuning) { s.denseTo, s.tileWords = math.MinInt, words/5+1 },
			func(s *tuning) { s.denseTo, s.tileWords = math.MaxInt, words/5+1 },
		} {
			p.tuning = usual
			change(&p.tuning)
			c.tuning = p.tuning
			wantSum(t, c, b, want)
		}
		p.tuning, c.tuning = usual, usual
		wantSum(t, c, b.Turned(), want)
	}
}

// Errors can cancel in a total, so the device must agree with the CPU on each task.
func TestEveryTaskOfSmallBoards(t *testing.T) {
	testkit.Slow(t)
	d := testDevice(t)
	for n := range 17 {
		t.Run(fmt.Sprint(n), func(t *testing.T) {
			if n > 12 {
				testkit.Slow(t)
			}
			wantSumsOfCPU(t, newProgram(t, d, n), boxesOf(n))
		})
	}
}

// cutDown returns a box whose blocks have a few random sets, in whole and short orbits.
func cutDown(on checkerboard.Board, queens, sets int) checkerboard.Box {
	random := rand.New(rand.NewPCG(uint64(on.N), 3))
	var blocks [4]checkerboard.Block
	for i := range blocks {
		b := checkerboard.Block{Board: on, Parity: i / 2}
		for len(b.Sets) < sets {
			s := checkerboard.Set(random.IntN(1 << b.NumLines()))
			orbit := b.RotationOrbit(s)
			if s.Size() == queens-b.Parity*(on.N%2) && len(orbit) <= 6 && !slices.Contains(b.Sets, s) {
				b.Sets = append(b.Sets, orbit...)
			}
		}
		blocks[i] = b
	}
	b := checkerboard.Box{StoredRows: blocks[0], StoredCols: blocks[1], QueryRows: blocks[2], QueryCols: blocks[3]}
	return b.HeavyColor()
}

func TestCutDownTasksOfWideBoards(t *testing.T) {
	d := testDevice(t)
	testkit.Slow(t)
	for _, c := range []struct {
		n            int
		cyclic       bool
		queens, sets int
	}{
		{21, false, 6, 6}, {24, true, 4, 1}, {24, true, 6, 1}, {25, false, 6, 6}, {26, false, 6, 4}, {27, false, 7, 4},
		{28, false, 6, 6}, {29, false, 8, 4}, {29, false, 7, 4}, {30, false, 7, 4}, {31, false, 8, 4},
		{32, false, 8, 3}, {32, false, 7, 3}, {32, true, 8, 1},
	} {
		t.Run(fmt.Sprint(c), func(t *testing.T) {
			b := cutDown(checkerboard.Board{N: c.n, Cyclic: c.cyclic}, c.queens, c.sets)
			if testkit.Must(onCPU(b)) == 0 {
				t.Error("the task has no solution, and so tests little")
			}
			p := newProgram(t, d, c.n)
			testkit.Check(t, p.Test(t.Context(), onCPU))
			wantSumsOfCPU(t, p, []checkerboard.Box{b})
		})
	}
}

// Cutting by class would give the same sums, so this makes sure that the tests above reach the slabs.
func TestASmallIndexIsCutIntoSlabs(t *testing.T) {
	p, b := newProgram(t, testDevice(t), 21), cutDown(checkerboard.Board{N: 21}, 6, 6)
	c, calls := newCounter(t, p), watchCalls(t)
	c.tuning.tileWords = b.StoredWords() / 8
	last := 0.0
	got, err := c.Count(t.Context(), p.Passes(b), func(done float64) { last = done })
	if want := testkit.Must(onCPU(b)); got != want || err != nil {
		t.Errorf("Count = %d, %v, want %d", got, err, want)
	}
	// A pass writes three lists, and each slab its squares.
	if writes := calls.counts["EnqueueWriteBuffer"]; writes < 3+8 || last < 0.9 {
		t.Errorf("there were %d writes, and the progress ended at %v", writes, last)
	}
}

func TestALargeCellIsAnError(t *testing.T) {
	p := newProgram(t, testDevice(t), 8)
	c, passes := newCounter(t, p), p.Passes(lastBoxOf(8))
	// Without joins, the cells keep the value that was meant to clear them.
	passes[0].joins, zeros[2] = [2][]join{}, 1<<(22-16)
	defer clear(zeros[:])
	if _, err := c.Count(t.Context(), passes, nil); !errors.Is(err, checkerboard.ErrOverflow) {
		t.Errorf("a cell of 2²² gave %v, want checkerboard.ErrOverflow", err)
	}
}

func TestCounterIsSoundAfterCancellation(t *testing.T) {
	p, b := newProgram(t, testDevice(t), 12), lastBoxOf(12)
	c := newCounter(t, p)
	c.tuning.minLaunches = 2
	for _, stopAt := range []float64{0, 0.3, 0.6, 0.999} {
		ctx, cancel := context.WithCancel(t.Context())
		last := 0.0
		_, err := c.Count(ctx, p.Passes(b), func(done float64) {
			if ctx.Err() != nil || done < last || done > 1 {
				t.Errorf("progress goes from %v to %v, with context error %v", last, done, ctx.Err())
			}
			last = done
			if done >= stopAt {
				cancel()
			}
		})
		cancel()
		if !errors.Is(err, context.Canceled) {
			t.Errorf("canceled at %v: error %v", stopAt, err)
		}
		wantSum(t, c, b, testkit.Must(onCPU(b)))
	}
}

func TestTimeSkipsWorkOnlyAfterItsLimit(t *testing.T) {
	p, b := newProgram(t, testDevice(t), 12), lastBoxOf(12)
	c, calls := newCounter(t, p), watchCalls(t)
	c.tuning.tileWords, c.tuning.launchTime = 200, time.Hour
	launches := func(limit time.Duration) int {
		before := calls.counts["EnqueueNDRangeKernel"]
		if took := testkit.Must(c.Time(t.Context(), p.Passes(b), limit)); took <= 0 {
			t.Errorf("Time = %v", took)
		}
		return calls.counts["EnqueueNDRangeKernel"] - before
	}
	if all, sample := launches(time.Hour), launches(0); 4*sample > all {
		t.Errorf("a sample takes %d launches, and the whole task %d", sample, all)
	}
	wantSum(t, c, b, testkit.Must(onCPU(b)))
}

func TestEveryBoardHasATestTaskWithSolutions(t *testing.T) {
	for n := smallestTestBoard; n <= checkerboard.MaxN; n++ {
		if sum := testkit.Must(onCPU(smallBox(n))); sum < 1000 {
			t.Errorf("n = %d: the test task's sum is only %d", n, sum)
		}
	}
}
