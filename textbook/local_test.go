package textbook_test

import (
	"context"
	"errors"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/internal/testkit"
	"github.com/nqueens/nqueens/textbook"
)

func localSteps(t *testing.T, name string, n int, opts textbook.LocalOptions) func(func(*textbook.LocalStep) bool) {
	return values(t, testkit.Must(textbook.LookupLocal(name)).Steps(t.Context(), n, opts))
}

func pairs(b nqueens.Board) int { return int(b.Puzzle().AttackingPairs()) }

// TestRussellAndNorvig checks the rounded figures that "Artificial Intelligence: A Modern
// Approach" gives for n = 8. With sideways moves, a success takes 19 steps here and 21 there.
func TestRussellAndNorvig(t *testing.T) {
	const runs = 5000
	for _, tt := range []struct {
		sideways                  int
		percent, steps, tolerance float64
		stuck                     float64 // 0 if not checked
	}{
		{0, 14, 4, 0.25, 3},
		{100, 94, 21, 2.5, 0},
	} {
		var solved, stepsSolved, stepsStuck float64
		for seed := range uint64(runs) {
			opts := textbook.LocalOptions{Seed: seed, Sideways: tt.sideways, MaxStarts: 1}
			for step := range localSteps(t, "hill-climbing", 8, opts) {
				switch step.Kind {
				case textbook.Solution:
					solved, stepsSolved = solved+1, stepsSolved+float64(step.Steps)
				case textbook.Stuck:
					stepsStuck += float64(step.Steps)
				}
			}
		}
		percent, steps, stuck := 100*solved/runs, stepsSolved/solved, stepsStuck/(runs-solved)
		if math.Abs(percent-tt.percent) > 1.5 || math.Abs(steps-tt.steps) > tt.tolerance ||
			tt.stuck > 0 && math.Abs(stuck-tt.stuck) > tt.tolerance {
			t.Errorf("solves %.1f%% in %.1f steps and sticks after %.1f, want %+v", percent, steps, stuck, tt)
		}
	}
}

func TestLocalSearchesSolveOrGiveUp(t *testing.T) {
	for _, search := range textbook.LocalSearches() {
		for n := range 11 {
			opts := textbook.LocalOptions{Seed: uint64(n)}
			b, err := search.Solve(t.Context(), n, opts)
			if n == 2 || n == 3 {
				if b != nil || !errors.Is(err, textbook.ErrGaveUp) || errors.Is(err, nqueens.ErrNoSolution) {
					t.Errorf("%s: Solve(%d) = %v, %v, want it to give up", search.Name(), n, b, err)
				}
				continue
			}
			again, _ := search.Solve(t.Context(), n, opts)
			if err != nil || len(b) != n || nqueens.Verify(b) != nil || !slices.Equal(b, again) {
				t.Errorf("%s: Solve(%d) = %v, %v, and then %v", search.Name(), n, b, err, again)
			}
		}
	}
}

// TestLocalSteps recounts what each step says from the boards alone.
func TestLocalSteps(t *testing.T) {
	for _, search := range textbook.LocalSearches() {
		file, seen := strings.ReplaceAll(search.Name(), "-", "")+".go", map[textbook.Kind]bool{}
		for _, n := range []int{3, 7} {
			var before nqueens.Board
			for step := range localSteps(t, search.Name(), n, textbook.LocalOptions{Seed: 2,
				Sideways: 2, MaxStarts: 3}) {
				after := step.Board()
				seen[step.Kind] = true
				if step.Pairs != pairs(after) || step.Line() != callerIn(file) || step.Starts > 3 ||
					step.Kind == textbook.Solution && step.Pairs > 0 {
					t.Fatalf("%s: %+v on line %d, with %v", search.Name(), step, step.Line(), after)
				}
				if step.Kind == textbook.Move || step.Kind == textbook.Reject {
					checkMove(t, search.Name(), step, before)
				}
				if step.Kind == textbook.Generation {
					checkBreeding(t, step.Breeding(), after)
				}
				before = after
			}
		}
		if !seen[textbook.Start] || !seen[textbook.Stuck] || !seen[textbook.Move] && !seen[textbook.Generation] {
			t.Errorf("%s takes only the steps %v", search.Name(), seen)
		}
	}
}

func moved(b nqueens.Board, row, col int) nqueens.Board {
	b = slices.Clone(b)
	b[row] = col
	return b
}

func checkMove(t *testing.T, name string, step *textbook.LocalStep, before nqueens.Board) {
	row := step.To.Row
	target, want := moved(before, row, step.To.Col), before
	if step.Kind == textbook.Move {
		want = target
	}
	if step.From != (nqueens.Square{Row: row, Col: before[row]}) || !slices.Equal(step.Board(), want) ||
		step.Change != pairs(target)-pairs(before) || step.Score(row, before[row]) != pairs(before) {
		t.Fatalf("%s: %+v leads from %v to %v", name, step, before, step.Board())
	}
	if name == "annealing" {
		if step.Chance != min(1, math.Exp(-float64(step.Change)/step.Temperature)) || step.From == step.To {
			t.Fatalf("annealing: %+v", step)
		}
		return
	}
	if name == "min-conflicts" && !attacked(before.Puzzle().Queens, step.From) {
		t.Fatalf("min-conflicts moves %v of %v, which is not attacked", step.From, before)
	}
	for r := range before {
		for c := range before {
			if (r == row || name == "hill-climbing") && pairs(moved(before, r, c)) < step.Pairs {
				t.Fatalf("%s: from %v it moves to %v, but (%d,%d) is better", name, before, step.To, r, c)
			}
		}
	}
}

func checkBreeding(t *testing.T, origin textbook.Breeding, child nqueens.Board) {
	crossed := slices.Concat(origin.Parents[0][:origin.Cut], origin.Parents[1][origin.Cut:])
	for row := range child {
		if (child[row] != crossed[row]) != (row == origin.Mutated) {
			t.Fatalf("%v does not come from %+v", child, origin)
		}
	}
}

func TestAnnealingAcceptsWorseMovesByChance(t *testing.T) {
	var expected, accepted float64
	for seed := range uint64(20) {
		for step := range localSteps(t, "annealing", 8, textbook.LocalOptions{Seed: seed}) {
			if step.Change > 0 {
				expected += step.Chance
				if step.Kind == textbook.Move {
					accepted++
				}
			}
		}
	}
	if expected < 500 || math.Abs(accepted-expected) > 4*math.Sqrt(expected) {
		t.Errorf("it accepts %.0f worse moves, and their chances add up to %.0f", accepted, expected)
	}
}

func TestLocalSearchErrors(t *testing.T) {
	cause := errors.New("class is over")
	for _, search := range textbook.LocalSearches() {
		for _, n := range []int{-1, search.MaxN() + 1} {
			_, err := search.Solve(t.Context(), n, textbook.LocalOptions{})
			testkit.WantError(t, err, "must be from 0 to")
		}
		_, err := search.Solve(t.Context(), 8, textbook.LocalOptions{MaxStarts: -1})
		testkit.WantError(t, err, "must be 0 or more")

		ctx, cancel := context.WithTimeoutCause(t.Context(), time.Microsecond, cause)
		if _, err := search.Solve(ctx, search.MaxN(), textbook.LocalOptions{}); !errors.Is(err, cause) {
			t.Errorf("%s: a canceled search gives %v", search.Name(), err)
		}
		cancel()
	}
}

func BenchmarkMinConflicts(b *testing.B) {
	search, seed := testkit.Must(textbook.LookupLocal("min-conflicts")), uint64(0)
	for b.Loop() {
		seed++
		testkit.Must(search.Solve(b.Context(), 1000, textbook.LocalOptions{Seed: seed}))
	}
}
