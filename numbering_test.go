package nqueens_test

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"log"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/internal/testkit"
)

var oneThread = nqueens.CountOptions{Threads: 1}

// collectBoards returns the first boards of a sequence, or all if limit is negative.
func collectBoards(t *testing.T, boards iter.Seq2[nqueens.Board, error], limit int) (all []nqueens.Board) {
	t.Helper()
	for b, err := range boards {
		testkit.Check(t, err)
		if all = append(all, b); len(all) == limit {
			break
		}
	}
	return all
}

// checkNumber tests all three functions at a number, which may be past the end of the list.
func checkNumber(t *testing.T, p nqueens.Puzzle, all []nqueens.Board, number int) {
	t.Helper()
	const limit = 1500 // more than a puzzle's listing sorts at a time
	want := all[min(number, len(all)):min(number+limit, len(all))]
	got := collectBoards(t, p.SolutionsFrom(t.Context(), uint64(number), oneThread), limit)
	if !slices.EqualFunc(got, want, slices.Equal) {
		t.Fatalf("%+v: SolutionsFrom(%d) differs from the list, with %d boards for %d", p, number, len(got), len(want))
	}
	b, err := p.SolutionAt(t.Context(), uint64(number), oneThread)
	if len(want) == 0 {
		if !errors.Is(err, nqueens.ErrNoSolution) {
			t.Fatalf("%+v: SolutionAt(%d) = %v, %v, want no solution", p, number, b, err)
		}
		return
	}
	if !slices.Equal(b, want[0]) {
		t.Fatalf("%+v: SolutionAt(%d) = %v, %v, want %v", p, number, b, err, want[0])
	}
	if got, err := p.NumberOf(t.Context(), b, oneThread); err != nil || got != uint64(number) {
		t.Fatalf("%+v: NumberOf(%v) = %d, %v, want %d", p, b, got, err, number)
	}
}

func TestNumbersMatchNaiveSolver(t *testing.T) {
	nqueens.AlwaysCount(t)
	r := rand.New(rand.NewPCG(26, 1))
	for range 150 {
		p := smallPuzzle(r)
		all := naiveCompletions(p)
		for _, number := range []int{0, r.IntN(len(all) + 1), max(len(all)-1, 0), len(all)} {
			checkNumber(t, p, all, number)
		}
	}
	for _, n := range []int{0, 7} {
		all := naiveCompletions(nqueens.Puzzle{N: n})
		for number := range len(all) + 2 {
			checkNumber(t, nqueens.Puzzle{N: n}, all, number)
		}
	}
}

// These are large enough for the checkerboard method, for several tasks of a listing, and for
// the order that is not ascending.
func TestNumbersOfLargerPuzzlesMatchTheList(t *testing.T) {
	r := rand.New(rand.NewPCG(26, 2))
	for _, p := range []nqueens.Puzzle{{N: 13}, blockedPuzzle(13, 8, 1), plantedPuzzle(t, 40, 18, 1), unsortedPuzzle()} {
		all := completions(t, p, -1)
		for _, number := range []int{r.IntN(len(all)), len(all) - 1, len(all)} {
			checkNumber(t, p, all, number)
		}
	}
}

// unsortedPuzzle has more than 32 empty rows, and a few dozen completions.
func unsortedPuzzle() nqueens.Puzzle { return blockedPuzzle(34, 915, 1) }

// A count of the whole board, or of its first square, would take years.
func TestASmallNumberOnALargeBoard(t *testing.T) {
	nqueens.AlwaysCount(t)
	p := nqueens.Puzzle{N: 26}
	checkNumber(t, p, completions(t, p, 1600), 100)
}

func TestNumberOfRefusesOtherBoards(t *testing.T) {
	p := nqueens.Puzzle{N: 4, Blocked: []nqueens.Square{{Row: 0, Col: 1}}}
	for _, b := range []nqueens.Board{{1, 3, 0, 2}, {0, 1, 2, 3}, {2, 0, 3}, {2, 0, 3, 9}, nil} {
		if number, err := p.NumberOf(t.Context(), b, oneThread); err == nil {
			t.Errorf("NumberOf(%v) = %d, want an error", b, number)
		}
	}
}

// lastError goes through a whole sequence, and returns the error of its last pair.
func lastError(boards iter.Seq2[nqueens.Board, error]) (last error) {
	for _, err := range boards {
		last = err
	}
	return last
}

// questions returns each function that makes many counts, as one that returns only its error.
func questions(p nqueens.Puzzle, b nqueens.Board) map[string]func(context.Context, nqueens.CountOptions) error {
	return map[string]func(context.Context, nqueens.CountOptions) error{
		"SolutionsFrom": func(ctx context.Context, opts nqueens.CountOptions) error {
			return lastError(p.SolutionsFrom(ctx, 600, opts))
		},
		"Sample": func(ctx context.Context, opts nqueens.CountOptions) error {
			return lastError(p.Sample(ctx, 3, 1, opts))
		},
		"NumberOf": func(ctx context.Context, opts nqueens.CountOptions) error {
			_, err := p.NumberOf(ctx, b, opts)
			return err
		},
		"CountBySquare": func(ctx context.Context, opts nqueens.CountOptions) error {
			_, err := p.CountBySquare(ctx, opts)
			return err
		},
	}
}

func TestQuestionsReportProgressAndStop(t *testing.T) {
	nqueens.AlwaysCount(t)
	p := nqueens.Puzzle{N: 10}
	for name, ask := range questions(p, mustSolve(t, p, nqueens.SolveOptions{})) {
		var shares []float64
		testkit.Check(t, ask(t.Context(), nqueens.CountOptions{Progress: func(done float64) { shares = append(shares, done) }}))
		if !slices.IsSorted(shares) || slices.Index(shares, 1) != len(shares)-1 || len(shares) < 3 {
			t.Errorf("%s: progress was %v, want it to rise to 1", name, shares)
		}
		ctx, cancel := context.WithCancel(t.Context())
		if err := ask(ctx, nqueens.CountOptions{Progress: func(float64) { cancel() }}); !errors.Is(err, context.Canceled) {
			t.Errorf("%s gave %v after it was canceled", name, err)
		}
		cancel()
		testkit.WantError(t, ask(t.Context(), nqueens.CountOptions{Threads: -1}), "thread count")
	}
}

func ExamplePuzzle_SolutionAt() {
	b, err := nqueens.Puzzle{N: 14}.SolutionAt(context.Background(), 300_000, nqueens.CountOptions{})
	fmt.Println(b, err)
	// Output: [10 5 2 12 1 6 13 9 4 0 8 3 11 7] <nil>
}

func ExamplePuzzle_SolutionsFrom() {
	for b, err := range (nqueens.Puzzle{N: 8}).SolutionsFrom(context.Background(), 90, nqueens.CountOptions{}) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(b)
	}
	// Output:
	// [7 2 0 5 1 4 6 3]
	// [7 3 0 2 5 1 6 4]
}

func ExamplePuzzle_NumberOf() {
	b := nqueens.Board{7, 3, 0, 2, 5, 1, 6, 4}
	fmt.Println(nqueens.Puzzle{N: 8}.NumberOf(context.Background(), b, nqueens.CountOptions{}))
	// Output: 91 <nil>
}
