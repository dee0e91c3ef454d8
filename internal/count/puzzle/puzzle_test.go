package puzzle

import (
	"context"
	"errors"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/nqueens/nqueens/internal/complete"
	"github.com/nqueens/nqueens/internal/count"
	"github.com/nqueens/nqueens/internal/count/checkerboard"
	"github.com/nqueens/nqueens/internal/count/cpu"
	"github.com/nqueens/nqueens/internal/count/plan"
	"github.com/nqueens/nqueens/internal/testkit"
)

func puzzleOf(n int, position *complete.Position) *checkerboard.Puzzle {
	p := &checkerboard.Puzzle{N: n}
	p.Rows, p.Cols, p.Live = position.Masks()
	return p
}

// randomPosition leaves some rows of a random solution free, and forbids random squares and
// diagonals. If lopsided, it frees the even rows first, so that the quarters differ in size.
func randomPosition(t *testing.T, r *rand.Rand, n, free int, lopsided bool) *complete.Position {
	t.Helper()
	p := complete.NewPosition(n)
	if free < n {
		solution := testkit.Must(p.Find(t.Context(), complete.Options{Random: true, Seed: r.Uint64()}))
		rows := r.Perm(n)
		if lopsided {
			slices.SortStableFunc(rows, func(a, b int) int { return a%2 - b%2 })
		}
		for _, row := range rows[free:] {
			p.Place(row, solution[row])
		}
	}
	// Exact search needs seconds for a loose puzzle with 15 free lines.
	for range r.IntN(2)*r.IntN(n*n/4+1) + free/15*n*n/4 {
		p.Block(r.IntN(n), r.IntN(n))
	}
	for range r.IntN(2) * r.IntN(3) {
		p.ExcludeDiag(r.IntN(2*n-1) - n + 1)
		p.ExcludeAnti(r.IntN(2*n - 1))
	}
	return p
}

func searchCount(t *testing.T, p *complete.Position) uint64 {
	t.Helper()
	parts := testkit.Must(p.Split(t.Context()))
	total := parts.Found
	for i := range parts.Len() {
		total += testkit.Must(parts.Count(t.Context(), i, i+1, func(float64) {}))
	}
	return total
}

func addTo(p *Plan) func(count.Result) error {
	return func(r count.Result) error {
		p.Add(r.Task, r.Count)
		return nil
	}
}

func checkPuzzlesAgainstSearch(t *testing.T, puzzles, minFree, maxFree int) {
	t.Helper()
	r, solvable := rand.New(rand.NewPCG(uint64(minFree), 1)), 0
	for i := range puzzles {
		free := minFree + i%(maxFree-minFree+1)
		n := []int{max(free, 1), max(free+1+r.IntN(4), 4), 20 + r.IntN(13)}[r.IntN(3)]
		position := randomPosition(t, r, n, free, r.IntN(4) == 0)
		p, want := puzzleOf(n, position), searchCount(t, position)
		for _, backend := range count.CPUs(2) {
			tasks := New(p)
			testkit.Check(t, count.Runner{Plan: tasks, Backend: backend}.Count(t.Context(), nil, addTo(tasks)))
			got, err := tasks.Total()
			if err != nil || got.Cmp(new(big.Int).SetUint64(want)) != 0 {
				t.Fatalf("%s: Count(%+v) = %v, %v, want %d", backend.Name(), p, got, err, want)
			}
		}
		if want > 0 {
			solvable++
		}
	}
	if solvable < puzzles/3 {
		t.Errorf("only %d of %d puzzles have a completion", solvable, puzzles)
	}
}

func TestPuzzlesMatchExactSearch(t *testing.T) { checkPuzzlesAgainstSearch(t, 260, 0, 12) }

// From 15 free lines on, a split has several tasks.
func TestLargerPuzzlesMatchExactSearch(t *testing.T) {
	testkit.Slow(t)
	checkPuzzlesAgainstSearch(t, 12, 15, 16)
}

func TestAMissingTaskGivesNoTotal(t *testing.T) {
	p := New(puzzleOf(16, complete.NewPosition(16)))
	for task := range p.Len() - 1 {
		p.Add(task, 1)
	}
	if total, err := p.Total(); total != nil || !errors.Is(err, checkerboard.ErrSelfCheck) {
		t.Errorf("Total = %v, %v; want no total and ErrSelfCheck", total, err)
	}
}

func TestPuzzleTakesNoMoreMemoryThanTheEmptyBoard(t *testing.T) {
	for n := 16; n <= 24; n++ {
		got := cpu.Memory(New(puzzleOf(n, complete.NewPosition(n))).LargestBoxes(), 0)
		empty := cpu.Memory(testkit.Must(plan.New(n)).LargestBoxes(), 0)
		if got > empty*11/10 {
			t.Errorf("n = %d: a puzzle needs %d bytes a thread, but the empty board %d", n, got, empty)
		}
	}
}

func TestLargestPuzzleReportsProgressAndStops(t *testing.T) {
	testkit.Slow(t)
	backend := count.CPUs(1)[0]
	p := puzzleOf(32, complete.NewPosition(32))
	if math.IsInf(Seconds(p, backend.Name()), 0) {
		t.Error("the method refuses the loosest puzzle")
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	tasks := New(p)
	err := count.Runner{Plan: tasks, Backend: backend, Progress: func(cost uint64) {
		if cost > 0 {
			cancel()
		}
	}}.Count(ctx, nil, addTo(tasks))
	if !errors.Is(err, context.Canceled) {
		t.Errorf("Count gave error %v, want context.Canceled", err)
	}
}
