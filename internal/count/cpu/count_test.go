package cpu

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/nqueens/nqueens/internal/count/checkerboard"
	"github.com/nqueens/nqueens/internal/count/cpu/kernel"
	"github.com/nqueens/nqueens/internal/count/plan"
	"github.com/nqueens/nqueens/internal/testkit"
)

func newLoops() *loopRunner { return &loopRunner{ctx: context.Background(), span: 1} }

func newCounter(n int, k *kernel.Kernel) *Counter {
	return NewCounter(k, checkerboard.NewSquares(n), nil, 0)
}

// boxesOf returns the box of each task of the checkerboard sum.
func boxesOf(n int) (boxes []checkerboard.Box) {
	p := testkit.Must(plan.New(n))
	for task := 0; !p.IsCheck(task); task++ {
		boxes = append(boxes, p.Box(task))
	}
	return boxes
}

// wantCount checks a box on every kernel, and by both routes.
func wantCount(t *testing.T, b checkerboard.Box, want uint64) {
	t.Helper()
	for _, k := range kernel.Usable() {
		c := newCounter(b.Board().N, k)
		if got := testkit.Must(c.Count(t.Context(), b, nil)); got != want {
			t.Errorf("%s: Count(%v) = %d, want %d", k.Name, b, got, want)
		}
		if got := testkit.Must(c.Count(t.Context(), b.Turned(), nil)); got != want {
			t.Errorf("%s: Count(%v), turned, = %d, want %d", k.Name, b, got, want)
		}
	}
}

func TestEveryTaskOfSmallBoards(t *testing.T) {
	for n := range 14 {
		known := naive{}
		for _, b := range boxesOf(n) {
			wantCount(t, b, known.task(b))
		}
	}
}

// Errors can cancel in a sum, so the kernels must agree on each task.
func TestKernelsAgreeTaskByTask(t *testing.T) {
	for _, n := range []int{15, 16} {
		c := newCounter(n, kernel.Usable()[len(kernel.Usable())-1])
		for _, b := range boxesOf(n) {
			wantCount(t, b, testkit.Must(c.Count(t.Context(), b, nil)))
		}
	}
}

// fewSets returns a block of at least count sets, in whole and short rotation orbits.
func fewSets(random *rand.Rand, on checkerboard.Board, parity, size, count int) checkerboard.Block {
	b := checkerboard.Block{Board: on, Parity: parity}
	for len(b.Sets) < count {
		s := checkerboard.Set(random.IntN(1 << b.NumLines()))
		if s.Size() == size && len(b.RotationOrbit(s)) <= 6 && !slices.Contains(b.Sets, s) {
			b.Sets = append(b.Sets, b.RotationOrbit(s)...)
		}
	}
	return b
}

func TestCutDownTasksOfWideBoards(t *testing.T) {
	// Only some wide boards have orbits short enough for a naive count of a cyclic task.
	for _, c := range []struct {
		n            int
		cyclic       bool
		queens, sets int
	}{
		{24, true, 6, 1}, {24, true, 4, 1}, {32, true, 8, 1}, {25, false, 6, 3}, {26, false, 6, 3},
		{27, false, 7, 3}, {28, false, 7, 3}, {29, false, 8, 2}, {29, false, 7, 2}, {30, false, 7, 2},
		{31, false, 8, 2}, {32, false, 8, 2},
	} {
		if !testkit.RunsSlow() && (c.n > 26 || c.queens < 6) {
			continue
		}
		t.Run(fmt.Sprint(c), func(t *testing.T) {
			t.Parallel()
			random := rand.New(rand.NewPCG(uint64(c.n), 3))
			pick := func(parity int) checkerboard.Block {
				return fewSets(random, checkerboard.Board{N: c.n, Cyclic: c.cyclic}, parity, c.queens-parity*(c.n%2), c.sets)
			}
			b := checkerboard.Box{StoredRows: pick(0), StoredCols: pick(0), QueryRows: pick(1), QueryCols: pick(1)}
			want := naive{}.task(b)
			if want == 0 {
				t.Error("the task has no solution, and so tests little")
			}
			wantCount(t, b, want)
			if !c.cyclic || c.n == 24 && c.queens == 6 { // The other two have so many shapes that tiny slabs take long.
				wantEveryCut(t, checkerboard.NewSquares(c.n), b, want)
			}
		})
	}
}

func (t *table) cell(rowShape, colShape int) (value uint64) {
	for digit := range int(t.depths[colShape]) {
		value += uint64(t.column(digit, colShape)[t.rowOf[rowShape]]) << (8 * digit)
	}
	return value
}

func TestCellsOfWideBoards(t *testing.T) {
	type sizes struct {
		n, stored, query, sets int
		least                  uint64 // that the largest cell must reach, for the case to test anything
	}
	cases := []sizes{{32, 7, 7, 3, 1 << 10}, {32, 8, 8, 2, 256}}
	for n := 24; n <= checkerboard.MaxN; n++ {
		cases = append(cases, sizes{n, 6, 5, 3, 1 << min(n-20, 8)}, sizes{n, 7, 7, 2, 1})
	}
	if !testing.Short() { // so many placements that indexes and batches take a few classes each
		cases = append(cases, sizes{28, 12, 1, 3, 1 << 14}, sizes{28, 1, 12, 3, 1 << 15}, sizes{32, 11, 2, 3, 1 << 16})
	}
	for _, c := range cases {
		t.Run(fmt.Sprint(c), func(t *testing.T) {
			t.Parallel()
			random, known, color := rand.New(rand.NewPCG(uint64(c.n), 4)), naive{}, c.stored%2
			pick := func(parity, size int) checkerboard.Block {
				return fewSets(random, checkerboard.Board{N: c.n}, parity, size, c.sets)
			}
			rows := checkerboard.BlockPair{Stored: pick(0, c.stored), Query: pick(1, c.query)}
			cols := checkerboard.BlockPair{Stored: pick(color, c.stored), Query: pick(1-color, c.query)}
			var want []uint64
			for _, rows := range choices(rows.Stored, rows.Query) {
				for _, cols := range choices(cols.Stored, cols.Query) {
					want = append(want, known.cell(rows, cols, color))
				}
			}
			if largest := slices.Max(want); largest < c.least {
				t.Errorf("the largest cell is only %d", largest)
			}
			for _, k := range kernel.Usable() {
				counter, shapes := newCounter(c.n, k), c.sets*c.sets
				cells := &counter.tables[heavy]
				cells.layOut([]checkerboard.BlockPair{rows}, []checkerboard.BlockPair{cols}, nil, 0)
				testkit.Check(t, counter.fillJoin(newLoops(), cells, checkerboard.Join{}))
				for i := range want {
					if got := cells.cell(i/shapes, i%shapes); got != want[i] {
						t.Fatalf("%s: cell %d = %d, want %d", k.Name, i, got, want[i])
					}
				}
			}
		})
	}
}

// Otherwise the counter could undo the turn of a second count, which would then confirm little.
func TestRowsAndColumnsAreNeverExchanged(t *testing.T) {
	for _, b := range slices.Concat(boxesOf(19), boxesOf(20)) {
		b = b.Turned()
		if got := withFasterQuarter(b); !reflect.DeepEqual(got, b) && !reflect.DeepEqual(got, b.Swapped()) {
			t.Errorf("withFasterQuarter(%v) = %v", b, got)
		}
	}
}

func TestPassesAddUp(t *testing.T) {
	for _, n := range []int{15, 16} {
		c := newCounter(n, kernel.Usable()[0])
		for i, b := range boxesOf(n) {
			want := testkit.Must(c.Count(t.Context(), b, nil))
			c.sum = 0
			for _, b.QueryRows = range b.QueryRows.Pieces(3) {
				testkit.Check(t, c.pass(newLoops(), b))
			}
			if c.sum != want {
				t.Errorf("n = %d: task %d in three passes = %d, want %d", n, i, c.sum, want)
			}
		}
	}
}

func TestOverflowsFailLoudly(t *testing.T) {
	var cells table
	lone := checkerboard.Block{Board: checkerboard.Board{N: 2}, Sets: []checkerboard.Set{1}}
	oneShape := []checkerboard.BlockPair{{Stored: lone, Query: lone}}
	cells.layOut(oneShape, oneShape, nil, 0)
	cells.column(0, 0)[0] = 0
	carries := uint64(0)
	for cells.carryAt(0); cells.err == nil; cells.carryAt(0) {
		if got := cells.cell(0, 0); got != 256*(carries+1) {
			t.Fatalf("after %d carries the cell is %d", carries+1, got)
		}
		carries++
	}
	if 256*(carries+1) != 1<<24 {
		t.Errorf("the cell overflowed at %d, want 1<<24", 256*(carries+1))
	}

	c, boxes := newCounter(8, kernel.Usable()[0]), boxesOf(8)
	c.sum = math.MaxUint64
	if err := c.pass(newLoops(), boxes[len(boxes)-1]); !errors.Is(err, checkerboard.ErrOverflow) {
		t.Errorf("a sum past 64 bits gave %v, want checkerboard.ErrOverflow", err)
	}
}

func TestMemoryEstimatesAreWithinTheLimits(t *testing.T) {
	for n := range checkerboard.MaxN + 1 {
		largest := testkit.Must(plan.New(n)).LargestBoxes()
		limit := uint64(1.45e9)
		if n <= 20 {
			limit = 100e6
		}
		usual, spare := Memory(largest, 0), Memory(largest, 3e9)
		if usual > limit || spare > 3e9 || n >= 27 && spare < 2*usual || n <= 22 && spare != usual {
			t.Errorf("n = %d: Memory = %d, and %d with 3 GB to spare", n, usual, spare)
		}
	}
}

// The tests above would pass if these shortcuts were never taken, and then test nothing of them.
func TestShortcutsAreTaken(t *testing.T) {
	taken := map[string]bool{}
	for _, b := range slices.Concat(boxesOf(16), boxesOf(18)) {
		rows, cols := checkerboard.NewAxes(b)
		taken["swapped"] = taken["swapped"] || isBetterSwapped(rows.Pairs[heavy][0], cols.Pairs[heavy])
		taken["shared"] = taken["shared"] || checkerboard.ReuseHeavyTable(rows, cols)
		_, images := checkerboard.Joins(rows, cols, heavy)
		for _, image := range images {
			taken[fmt.Sprint("image, transposed ", image.Transposed)] = true
		}
	}
	for _, shortcut := range []string{"swapped", "shared", "image, transposed false", "image, transposed true"} {
		if !taken[shortcut] {
			t.Errorf("no task takes the shortcut %q", shortcut)
		}
	}
}
