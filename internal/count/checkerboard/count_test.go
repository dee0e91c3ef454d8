package checkerboard

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/nqueens/nqueens/internal/count/cpu/kernel"
	"github.com/nqueens/nqueens/internal/testkit"
)

func unpaced() *pacer { return &pacer{ctx: context.Background(), span: 1} }

// wantCount checks a task on every kernel, and by both routes.
func wantCount(t *testing.T, p *Plan, task Task, want uint64) {
	t.Helper()
	for _, k := range kernel.Usable() {
		c := NewCounter(p, k)
		if got := testkit.Must(c.Count(t.Context(), task, nil)); got != want {
			t.Errorf("%s: Count(%v) = %d, want %d", k.Name, task.box, got, want)
		}
		if got := testkit.Must(c.Recount(t.Context(), task)); got != want {
			t.Errorf("%s: Recount(%v) = %d, want %d", k.Name, task.box, got, want)
		}
	}
}

func TestEveryTaskOfSmallBoards(t *testing.T) {
	for n := range 14 {
		p, known := NewPlan(n), naive{}
		for i := range p.Len() {
			wantCount(t, p, p.Task(i), known.task(p.Task(i).box))
		}
	}
}

// Errors can cancel in a sum, so the kernels must agree on each task.
func TestKernelsAgreeTaskByTask(t *testing.T) {
	for _, n := range []int{15, 16} {
		p := NewPlan(n)
		c := NewCounter(p, testkit.Must(kernel.Choose("go")))
		for i := range p.Len() {
			wantCount(t, p, p.Task(i), testkit.Must(c.Count(t.Context(), p.Task(i), nil)))
		}
	}
}

// narrow returns a plan with only what a counter needs.
func narrow(n int) *Plan { return &Plan{n: n, squares: newSquares(n)} }

// fewSets returns a block of at least count sets, in whole and short rings.
func fewSets(random *rand.Rand, on board, parity, size, count int) block {
	b := block{board: on, parity: parity}
	for len(b.sets) < count {
		if s := set(random.IntN(1 << b.lines())); s.size() == size && len(b.ring(s)) <= 6 && !slices.Contains(b.sets, s) {
			b.sets = append(b.sets, b.ring(s)...)
		}
	}
	return b
}

func TestCutDownTasksOfWideBoards(t *testing.T) {
	// Only some wide boards have rings short enough for a naive count of a torus.
	for _, c := range []struct {
		board
		queens, sets int
	}{
		{board{24, true}, 6, 1}, {board{24, true}, 4, 1}, {board{32, true}, 8, 1}, {board{n: 25}, 6, 3}, {board{n: 26}, 6, 3},
		{board{n: 27}, 7, 3}, {board{n: 28}, 7, 3}, {board{n: 29}, 8, 2}, {board{n: 29}, 7, 2}, {board{n: 30}, 7, 2},
		{board{n: 31}, 8, 2}, {board{n: 32}, 8, 2},
	} {
		if testing.Short() && (c.n > 26 || c.queens < 6) {
			continue
		}
		t.Run(fmt.Sprint(c), func(t *testing.T) {
			t.Parallel()
			random := rand.New(rand.NewPCG(uint64(c.n), 3))
			pick := func(parity int) block { return fewSets(random, c.board, parity, c.queens-parity*(c.n%2), c.sets) }
			b := box{pick(0), pick(0), pick(1), pick(1)}
			want := naive{}.task(b)
			if want == 0 {
				t.Error("the task has no solution, and so tests little")
			}
			wantCount(t, narrow(c.n), Task{box: b}, want)
		})
	}
}

func (t *table) cell(rowShape, colShape int) (value uint64) {
	for digit := range int(t.depths[colShape]) {
		value += uint64(t.plane(digit, colShape)[rowShape]) << (8 * digit)
	}
	return value
}

func TestCellsOfWideBoards(t *testing.T) {
	type sizes struct {
		n, stored, query, sets int
		least                  uint64 // that the largest cell must reach, for the case to test anything
	}
	cases := []sizes{{32, 7, 7, 3, 1 << 10}, {32, 8, 8, 2, 256}}
	for n := 24; n <= MaxN; n++ {
		cases = append(cases, sizes{n, 6, 5, 3, 1 << min(n-20, 8)}, sizes{n, 7, 7, 2, 1})
	}
	if !testing.Short() { // so many placements that indexes and batches take a few classes each
		cases = append(cases, sizes{28, 12, 1, 3, 1 << 14}, sizes{28, 1, 12, 3, 1 << 15}, sizes{32, 11, 2, 3, 1 << 16})
	}
	for _, c := range cases {
		t.Run(fmt.Sprint(c), func(t *testing.T) {
			t.Parallel()
			random, known, color := rand.New(rand.NewPCG(uint64(c.n), 4)), naive{}, c.stored%2
			pick := func(parity, size int) block { return fewSets(random, board{n: c.n}, parity, size, c.sets) }
			rows, cols := view{stored: pick(0, c.stored), query: pick(1, c.query)}, view{stored: pick(color, c.stored), query: pick(1-color, c.query)}
			var want []uint64
			for _, rows := range choices(rows.stored, rows.query) {
				for _, cols := range choices(cols.stored, cols.query) {
					want = append(want, known.cell(rows, cols, color))
				}
			}
			if largest := slices.Max(want); largest < c.least {
				t.Errorf("the largest cell is only %d", largest)
			}
			for _, k := range kernel.Usable() {
				counter, shapes := NewCounter(narrow(c.n), k), c.sets*c.sets
				cells := &counter.tables[heavy]
				cells.layOut(shapes, shapes)
				testkit.Check(t, counter.fillTable(unpaced(), cells, rows, cols))
				for i := range want {
					if got := cells.cell(i/shapes, i%shapes); got != want[i] {
						t.Fatalf("%s: cell %d = %d, want %d", k.Name, i, got, want[i])
					}
				}
			}
		})
	}
}

func TestPassesAddUp(t *testing.T) {
	for _, n := range []int{15, 16} {
		p := NewPlan(n)
		c := NewCounter(p, kernel.Usable()[0])
		for i := range p.Len() {
			want, b := testkit.Must(c.Count(t.Context(), p.Task(i), nil)), p.Task(i).box.arranged()
			c.sum = 0
			for _, b.queryRows = range b.queryRows.inPieces(3) {
				testkit.Check(t, c.pass(unpaced(), b))
			}
			if c.sum != want {
				t.Errorf("n = %d: task %d in three passes = %d, want %d", n, i, c.sum, want)
			}
		}
	}
}

func TestOverflowsFailLoudly(t *testing.T) {
	var cells table
	cells.layOut(1, 1)
	cells.plane(0, 0)[0] = 0
	carries := uint64(0)
	for ; cells.carry(0, 0); carries++ {
		if got := cells.cell(0, 0); got != 256*(carries+1) {
			t.Fatalf("after %d carries the cell is %d", carries+1, got)
		}
	}
	if 256*(carries+1) != 1<<22 {
		t.Errorf("the cell overflowed at %d, want 1<<22", 256*(carries+1))
	}

	p := NewPlan(8)
	c := NewCounter(p, kernel.Usable()[0])
	c.sum = math.MaxUint64
	if err := c.pass(unpaced(), p.Task(p.Len()-1).box.arranged()); !errors.Is(err, errOverflow) {
		t.Errorf("a sum past 64 bits gave %v, want errOverflow", err)
	}
}

func TestCounterIsSoundAfterCancellation(t *testing.T) {
	p := NewPlan(16)
	c, task := NewCounter(p, kernel.Usable()[0]), p.Task(p.Len()-1)
	want := testkit.Must(c.Count(t.Context(), task, nil))
	for _, stopAt := range []float64{0, 0.2, 0.5, 0.8} {
		ctx, cancel := context.WithCancel(t.Context())
		_, err := c.Count(ctx, task, func(share float64) {
			if share >= stopAt {
				cancel()
			}
		})
		if cancel(); !errors.Is(err, context.Canceled) {
			t.Errorf("canceled at %v: error %v", stopAt, err)
		}
		if got := testkit.Must(c.Count(t.Context(), task, nil)); got != want {
			t.Errorf("after canceling at %v: Count = %d, want %d", stopAt, got, want)
		}
	}
}
