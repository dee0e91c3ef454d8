package nqueens_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/internal/testkit"
)

func checkSquares(t *testing.T, p nqueens.Puzzle, all []nqueens.Board) {
	t.Helper()
	want := make([]uint64, p.N*p.N)
	for _, b := range all {
		for row, col := range b {
			want[row*p.N+col]++
		}
	}
	got, err := p.CountBySquare(t.Context(), nqueens.CountOptions{})
	if err != nil || got.Total != uint64(len(all)) || len(got.Counts) != p.N || !slices.Equal(slices.Concat(got.Counts...), want) {
		t.Fatalf("%+v: CountBySquare = %v, %v, want %d and %v", p, got, err, len(all), want)
	}
}

func TestSquaresMatchNaiveSolver(t *testing.T) {
	nqueens.AlwaysCount(t)
	r := rand.New(rand.NewPCG(26, 5))
	for range 200 {
		p := smallPuzzle(r)
		checkSquares(t, p, naiveCompletions(p))
	}
	for n := range 10 {
		checkSquares(t, nqueens.Puzzle{N: n}, naiveCompletions(nqueens.Puzzle{N: n}))
	}
}

// These are loose enough to be counted square by square, and each has other symmetries.
func TestSquaresOfSymmetricPuzzles(t *testing.T) {
	nqueens.AlwaysCount(t)
	all := completions(t, nqueens.Puzzle{N: 13}, -1)
	for _, p := range []nqueens.Puzzle{
		{Blocked: []nqueens.Square{{Row: 0, Col: 1}, {Row: 1, Col: 12}, {Row: 12, Col: 11}, {Row: 11, Col: 0}}}, // a quarter turn, but no flip
		{Blocked: []nqueens.Square{{Row: 2, Col: 3}, {Row: 2, Col: 9}}},                                         // left to right
		{ExcludedAntis: []int{3}},                    // the main diagonal
		{Queens: []nqueens.Square{{Row: 6, Col: 6}}}, // all eight
		blockedPuzzle(13, 4, 1),                      // none
	} {
		p.N = 13
		checkSquares(t, p, slices.DeleteFunc(slices.Clone(all), func(b nqueens.Board) bool { return p.Verify(b) != nil }))
	}
}

func TestSquaresAreChecked(t *testing.T) {
	for _, counts := range [][][]uint64{{{1, 1}, {0, 0}}, {{1, 0}, {1, 0}}, {{2, 0}, {0, 2}}} {
		if err := (nqueens.SquareCounts{Total: 1, Counts: counts}).Check(); !errors.Is(err, nqueens.ErrSelfCheck) {
			t.Errorf("the check of %v gave %v, want it to fail", counts, err)
		}
	}
	_, err := nqueens.Puzzle{N: 1001, Queens: []nqueens.Square{{}}}.CountBySquare(t.Context(), oneThread)
	testkit.WantError(t, err, "the limit is 1000")
}

func ExamplePuzzle_CountBySquare() {
	squares, err := nqueens.Puzzle{N: 8}.CountBySquare(context.Background(), nqueens.CountOptions{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(squares.Total, squares.Counts[0])
	// Output: 92 [4 8 16 18 18 16 8 4]
}
