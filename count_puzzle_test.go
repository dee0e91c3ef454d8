package nqueens_test

import (
	"context"
	"fmt"
	"log"
	"slices"
	"testing"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/internal/count/cpu/kernel"
	"github.com/nqueens/nqueens/internal/testkit"
)

// countLoose counts a puzzle that must go to a kernel, if this build has a vector one.
// The plain Go kernel is so much slower that the search can be the right choice.
func countLoose(t *testing.T, p nqueens.Puzzle) int64 {
	t.Helper()
	result, err := p.CountWith(t.Context(), nqueens.CountOptions{})
	if err != nil || result.Kernel == "" && len(kernel.Usable()) > 1 {
		t.Fatalf("%+v: CountWith = %+v, %v, want a count by a kernel", p, result, err)
	}
	return result.Total.Int64()
}

func TestQueenPlusBlockIsTheWholeCount(t *testing.T) {
	// The totals are from OEIS A000170.
	for n, want := range map[int]int64{14: 365_596, 15: 2_279_184, 16: 14_772_512} {
		for _, square := range [][]nqueens.Square{{{Row: 0, Col: 0}}, {{Row: 7, Col: 4}}} {
			with, without := nqueens.Puzzle{N: n, Queens: square}, nqueens.Puzzle{N: n, Blocked: square}
			if a, b := countLoose(t, with), countLoose(t, without); a+b != want {
				t.Errorf("n = %d: %d completions with a queen on %v and %d without, want %d in all",
					n, a, square, b, want)
			}
		}
	}
}

func TestFreeRowAddsUpToTheWholeCount(t *testing.T) {
	for _, n := range []int{15, 16} {
		p := nqueens.Puzzle{
			N: n, Queens: []nqueens.Square{{Row: 2, Col: 5}}, Blocked: rectangle(2, 3),
			ExcludedDiags: []int{6}, ExcludedAntis: []int{21},
		}
		want, sum := countLoose(t, p), int64(0)
		for col := range n {
			with := p
			with.Queens = append(slices.Clone(p.Queens), nqueens.Square{Row: 9, Col: col})
			sum += testkit.Must(with.Count(t.Context())).Int64()
		}
		if sum != want || want == 0 {
			t.Errorf("n = %d: the squares of a row have %d completions in all, but the puzzle has %d", n, sum, want)
		}
	}
}

// These queens leave most of the free lines to one quarter of the board. Listing that
// quarter's placements takes ten times as long as the whole search.
func TestALopsidedPuzzleIsSearched(t *testing.T) {
	p := nqueens.Puzzle{N: 29}
	for row, col := range map[int]int{
		6: 13, 7: 21, 8: 17, 9: 26, 15: 27, 17: 28, 19: 11, 22: 5, 23: 1, 24: 25, 25: 15, 27: 14,
	} {
		p.Queens = append(p.Queens, nqueens.Square{Row: row, Col: col})
	}
	got := testkit.Must(p.CountWith(t.Context(), nqueens.CountOptions{}))
	if got.Kernel != "" || got.Total.Int64() != 123_736 {
		t.Errorf("CountWith = %+v, want 123736 by search", got)
	}
}

func TestPuzzleCountOptions(t *testing.T) {
	loose := nqueens.Puzzle{N: 15, Blocked: []nqueens.Square{{}}}
	// These keep the search busy for long enough that threads share it.
	tight, large := blockedPuzzle(22, 290, 1), plantedPuzzle(t, 40, 19, 1)
	for _, p := range []nqueens.Puzzle{loose, tight, large} {
		var shares []float64
		got, err := p.CountWith(t.Context(), nqueens.CountOptions{
			Threads: 3, Kernel: "go", Progress: func(done float64) { shares = append(shares, done) },
		})
		testkit.Check(t, err)
		if got.Threads != 3 || (got.Kernel == "go") != (p.N == loose.N) {
			t.Errorf("size %d: CountWith = %+v, want 3 threads, and a kernel only for the loose puzzle", p.N, got)
		}
		if !slices.IsSorted(shares) || len(shares) == 0 || shares[len(shares)-1] != 1 {
			t.Errorf("size %d: progress was %v, want it to rise to 1", p.N, shares)
		}
		if p.N != loose.N && got.Total.Int64() != int64(len(completions(t, p, -1))) {
			t.Errorf("size %d: CountWith = %v, but Solutions gives another number", p.N, got.Total)
		}
		for _, opts := range []nqueens.CountOptions{{Threads: -1}, {Kernel: "mmx"}} {
			if _, err := p.CountWith(t.Context(), opts); err == nil {
				t.Errorf("size %d: CountWith accepts %+v", p.N, opts)
			}
		}
	}
}

func TestPuzzleProgressComesBeforeTheEnd(t *testing.T) {
	for _, p := range []nqueens.Puzzle{{N: 21, Blocked: []nqueens.Square{{}}}, plantedPuzzle(t, 40, 26, 1)} {
		ctx, cancel := context.WithCancel(t.Context())
		_, err := p.CountWith(ctx, nqueens.CountOptions{Threads: 1, Progress: func(done float64) {
			if done > 0 && done < 1 {
				cancel()
			}
		}})
		cancel()
		testkit.WantError(t, err, "canceled")
	}
}

func ExamplePuzzle_CountWith() {
	p := nqueens.Puzzle{N: 16, Blocked: []nqueens.Square{{Row: 0, Col: 0}}}
	result, err := p.CountWith(context.Background(), nqueens.CountOptions{Threads: 2})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Total)
	// Output: 14336284
}
