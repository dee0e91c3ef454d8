package nqueens_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/nqueens/nqueens"
)

// benchmarkSolve solves all the puzzles, and reports the mean time for one.
func benchmarkSolve(b *testing.B, puzzles []nqueens.Puzzle) {
	for b.Loop() {
		for _, p := range puzzles {
			_, err := nqueens.Solve(b.Context(), p, nqueens.SolveOptions{})
			if err != nil && !errors.Is(err, nqueens.ErrNoSolution) {
				b.Fatal(err)
			}
		}
	}
	b.ReportMetric(b.Elapsed().Seconds()*1000/float64(b.N*len(puzzles)), "ms/puzzle")
}

// BenchmarkSolvePlanted completes random solutions that have lost some queens.
func BenchmarkSolvePlanted(b *testing.B) {
	for _, size := range [][2]int{{100_000, 50_000}, {100_000, 64}, {2550, 10}} {
		b.Run(fmt.Sprintf("n=%d/left=%d", size[0], size[1]), func(b *testing.B) {
			var puzzles []nqueens.Puzzle
			for seed := range uint64(10) {
				puzzles = append(puzzles, plantedPuzzle(b, size[0], size[1], seed))
			}
			benchmarkSolve(b, puzzles)
		})
	}
}

// BenchmarkSolveFamilies solves fresh instances like the published hard ones.
func BenchmarkSolveFamilies(b *testing.B) {
	b.Run("blocked", func(b *testing.B) {
		var puzzles []nqueens.Puzzle
		for seed := range uint64(10) {
			puzzles = append(puzzles,
				blockedPuzzle(48, 1962, seed), blockedPuzzle(50, 2142, seed), blockedPuzzle(56, 2734, seed))
		}
		benchmarkSolve(b, puzzles)
	})
	b.Run("diagonals", func(b *testing.B) {
		var puzzles []nqueens.Puzzle
		for seed := range 15 {
			last, first := diagonalThreshold(b, 19+seed%3, uint64(seed))
			puzzles = append(puzzles, last, first)
		}
		benchmarkSolve(b, puzzles)
	})
}

// diagonalThreshold excludes random diagonals until no solution is left, and
// returns the last puzzle that had one and the first that has none.
func diagonalThreshold(b *testing.B, n int, seed uint64) (solvable, unsolvable nqueens.Puzzle) {
	p := nqueens.Puzzle{N: n}
	for _, line := range rand.New(rand.NewPCG(seed, 3)).Perm(4*n - 2) {
		solvable = p
		if line%2 == 0 {
			p.ExcludedAntis = append(p.ExcludedAntis, line/2)
		} else {
			p.ExcludedDiags = append(p.ExcludedDiags, line/2-n+1)
		}
		if _, err := nqueens.Solve(b.Context(), p, nqueens.SolveOptions{}); err != nil {
			break
		}
	}
	return solvable, p
}
