package nqueens_test

import (
	"context"
	"fmt"
	"log"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/internal/testkit"
)

// checkUniform fails if a draw is not among all, or if uniform draws would be so uneven less than
// once in 30,000 times. The bound on chi-square is Wilson and Hilferty's, at 4 standard deviations.
func checkUniform(t *testing.T, p nqueens.Puzzle, all, draws []nqueens.Board) {
	t.Helper()
	times := make([]float64, len(all))
	for _, b := range draws {
		i := slices.IndexFunc(all, func(other nqueens.Board) bool { return slices.Equal(other, b) })
		if i < 0 {
			t.Fatalf("%+v: the draw %v is no completion", p, b)
		}
		times[i]++
	}
	expected, chiSquare := float64(len(draws))/float64(len(all)), 0.0
	for _, got := range times {
		chiSquare += (got - expected) * (got - expected) / expected
	}
	freedom := float64(len(all) - 1)
	variance := 2 / (9 * freedom)
	if bound := freedom * math.Pow(1-variance+4*math.Sqrt(variance), 3); freedom > 0 && chiSquare > bound {
		t.Errorf("%+v: chi-square is %.1f, want at most %.1f", p, chiSquare, bound)
	}
}

func TestRandomSolveIsUniform(t *testing.T) {
	for _, p := range []nqueens.Puzzle{{N: 7}, blockedPuzzle(8, 6, 1), {N: 9, Queens: []nqueens.Square{{Row: 4, Col: 1}}}} {
		all := naiveCompletions(p)
		var draws []nqueens.Board
		for seed := range uint64(25 * len(all)) {
			var uniform bool
			draws = append(draws, mustSolve(t, p, nqueens.SolveOptions{Random: true, Seed: seed, Uniform: &uniform}))
			if !uniform {
				t.Fatalf("%+v: Solve does not call its draw uniform", p)
			}
		}
		checkUniform(t, p, all, draws)
	}
}

func TestSampleIsUniform(t *testing.T) {
	r := rand.New(rand.NewPCG(26, 3))
	for seed := range uint64(100) {
		p := smallPuzzle(r)
		all := naiveCompletions(p)
		draws := collectBoards(t, p.Sample(t.Context(), 50*len(all)+1, seed, oneThread), -1)
		if want := min(len(all), 1) * (50*len(all) + 1); len(draws) != want {
			t.Fatalf("%+v: Sample gave %d boards, want %d", p, len(draws), want)
		}
		checkUniform(t, p, all, draws)
	}
	p := unsortedPuzzle()
	all := completions(t, p, -1)
	checkUniform(t, p, all, collectBoards(t, p.Sample(t.Context(), 20*len(all), 1, oneThread), -1))
}

// The test above mostly lists. The draws must be the same when their boards are found by counting.
func TestSampleDependsOnlyOnPuzzleAndSeed(t *testing.T) {
	r := rand.New(rand.NewPCG(26, 4))
	puzzles := []nqueens.Puzzle{{N: 10}, blockedPuzzle(11, 9, 1)}
	for range 60 {
		puzzles = append(puzzles, smallPuzzle(r))
	}
	var listed [][]nqueens.Board
	for _, p := range puzzles {
		listed = append(listed, collectBoards(t, p.Sample(t.Context(), 1000, 5, oneThread), 12))
	}
	nqueens.AlwaysCount(t)
	for i, p := range puzzles {
		counted := collectBoards(t, p.Sample(t.Context(), 12, 5, nqueens.CountOptions{Threads: 3, Kernel: "go"}), -1)
		if !slices.EqualFunc(counted, listed[i], slices.Equal) {
			t.Errorf("%+v: counting draws %v, but listing draws %v", p, counted, listed[i])
		}
	}
}

func TestSampleBoardsAreTheCallersToKeep(t *testing.T) {
	for b, err := range (nqueens.Puzzle{N: 4}).Sample(t.Context(), 5, 1, oneThread) {
		testkit.Check(t, err)
		testkit.Check(t, nqueens.Verify(b))
		clear(b)
	}
}

func TestSampleRefusesBadSizes(t *testing.T) {
	for _, draws := range []int{-1, 10_000_001} {
		testkit.WantError(t, lastError(nqueens.Puzzle{N: 4}.Sample(t.Context(), draws, 1, oneThread)), "sample size")
	}
}

func TestOnlyQuickCountsGiveUniformDraws(t *testing.T) {
	corner := []nqueens.Square{{}}
	for _, p := range []nqueens.Puzzle{{N: 18}, {N: 16, Blocked: corner}, plantedPuzzle(t, 1000, 20, 1), unsortedPuzzle()} {
		if !p.IsQuickToCount(t.Context()) {
			t.Errorf("a puzzle of size %d is not quick to count, want it to be", p.N)
		}
	}
	for _, p := range []nqueens.Puzzle{{N: 19}, {N: 20, Blocked: corner}, {N: 63, Queens: corner}, {N: 5000, Queens: corner}} {
		uniform := true
		mustSolve(t, p, nqueens.SolveOptions{Random: true, Uniform: &uniform})
		if uniform || p.IsQuickToCount(t.Context()) {
			t.Errorf("a loose puzzle of size %d is quick to count, or its draw is called uniform", p.N)
		}
	}
}

func ExamplePuzzle_Sample() {
	const draws, seed = 3, 7
	for b, err := range (nqueens.Puzzle{N: 8}).Sample(context.Background(), draws, seed, nqueens.CountOptions{}) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(b)
	}
	// Output:
	// [3 7 0 4 6 1 5 2]
	// [0 4 7 5 2 6 1 3]
	// [4 1 3 6 2 7 5 0]
}

func ExampleSolve_uniform() {
	var uniform bool
	opts := nqueens.SolveOptions{Random: true, Seed: 7, Uniform: &uniform}
	b, err := nqueens.Solve(context.Background(), nqueens.Puzzle{N: 8}, opts)
	fmt.Println(b, uniform, err)
	// Output: [3 7 0 4 6 1 5 2] true <nil>
}

func ExamplePuzzle_IsQuickToCount() {
	ctx := context.Background()
	fmt.Println(nqueens.Puzzle{N: 16}.IsQuickToCount(ctx), nqueens.Puzzle{N: 24}.IsQuickToCount(ctx))
	// Output: true false
}
