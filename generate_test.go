package nqueens_test

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"log"
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/internal/testkit"
)

// firstPuzzles returns the first puzzles of a sequence, and the error if that comes sooner.
func firstPuzzles(puzzles iter.Seq2[nqueens.Puzzle, error], count int) (first []nqueens.Puzzle, _ error) {
	for p, err := range puzzles {
		if err != nil {
			return first, err
		}
		first = append(first, p)
		if len(first) == count {
			break
		}
	}
	return first, nil
}

func TestGeneratedPuzzlesAreUniqueAndMinimal(t *testing.T) {
	for _, n := range []int{4, 5, 6, 7, 8, 9, 16} {
		count := func(p nqueens.Puzzle) int {
			if n > 9 {
				return len(completions(t, p, 2))
			}
			return len(naiveCompletions(p))
		}
		for _, blocks := range []bool{false, true} {
			opts := nqueens.GenerateOptions{Seed: uint64(n), Blocks: blocks}
			for _, p := range testkit.Must(firstPuzzles(nqueens.Generate(t.Context(), n, opts), 2)) {
				clues, unused := &p.Queens, p.Blocked
				if blocks {
					clues, unused = &p.Blocked, p.Queens
				}
				if got := count(p); got != 1 || len(unused) > 0 {
					t.Fatalf("%+v gave %+v, which has %d completions", opts, p, got)
				}
				all := *clues
				for i := range all {
					*clues = slices.Concat(all[:i], all[i+1:])
					if count(p) < 2 {
						t.Fatalf("%+v gave %v, of which %v can be spared", opts, all, all[i])
					}
				}
			}
		}
	}
}

func TestGenerateRunsOut(t *testing.T) {
	// Each of the two solutions of n = 4 is fixed by any one of its queens.
	for n, want := range []int{1, 1, 0, 0, 8} {
		all, err := firstPuzzles(nqueens.Generate(t.Context(), n, nqueens.GenerateOptions{}), 100)
		if len(all) != want || err == nil || errors.Is(err, nqueens.ErrNoSolution) != (want == 0) {
			t.Errorf("size %d gave %d puzzles and %v, want %d", n, len(all), err, want)
		}
	}
}

func TestSeedDecidesThePuzzles(t *testing.T) {
	for name, generate := range map[string]func(context.Context, uint64) iter.Seq2[nqueens.Puzzle, error]{
		"Generate": func(ctx context.Context, seed uint64) iter.Seq2[nqueens.Puzzle, error] {
			return nqueens.Generate(ctx, 12, nqueens.GenerateOptions{Seed: seed})
		},
		"RandomPuzzles": func(ctx context.Context, seed uint64) iter.Seq2[nqueens.Puzzle, error] {
			return nqueens.RandomPuzzles(ctx, 12, nqueens.RandomOptions{Seed: seed, Queens: 3, Density: 0.2})
		},
	} {
		two := func(seed uint64) []nqueens.Puzzle { return testkit.Must(firstPuzzles(generate(t.Context(), seed), 2)) }
		one, same := two(1), reflect.DeepEqual
		if !same(one, two(1)) || same(one, two(2)) || same(one[0], one[1]) {
			t.Errorf("%s: one seed must give one sequence of different puzzles, and another seed another", name)
		}
		ctx, cancel := context.WithCancel(t.Context())
		cancel()
		if all, err := firstPuzzles(generate(ctx, 1), 1); len(all) > 0 || !errors.Is(err, context.Canceled) {
			t.Errorf("%s: a canceled context gave %v, %v", name, all, err)
		}
	}
}

func TestRandomQueensFitAtEveryCount(t *testing.T) {
	for _, n := range []int{0, 1, 2, 3, 4, 6, 9, 70, 3000} {
		for _, queens := range []int{0, n / 2, max(n-1, 0), n} {
			opts := nqueens.RandomOptions{Seed: 1, Queens: queens}
			if n <= 70 {
				opts.Density = 1
			}
			all, err := firstPuzzles(nqueens.RandomPuzzles(t.Context(), n, opts), 3)
			if queens == n && (n == 2 || n == 3) {
				testkit.WantError(t, err, "non-attacking queens")
				continue
			}
			testkit.Check(t, err)
			for _, p := range all {
				attacks := slices.Collect(p.Attacks())
				isBlocked := func(s nqueens.Square) bool { return slices.Contains(p.Blocked, s) }
				if len(slices.Compact(p.Queens)) != queens || len(attacks) > 0 || p.Validate() != nil ||
					len(p.Blocked) != int(opts.Density)*(n*n-queens) || slices.ContainsFunc(p.Queens, isBlocked) {
					t.Fatalf("size %d, %+v: got %+v", n, opts, p)
				}
			}
		}
	}
}

func TestRandomSquaresAreUniform(t *testing.T) {
	const n, instances, density = 5, 10_000, 0.3
	queens, blocks := map[nqueens.Square]float64{}, map[nqueens.Square]float64{}
	opts := nqueens.RandomOptions{Queens: 1, Density: density}
	for _, p := range testkit.Must(firstPuzzles(nqueens.RandomPuzzles(t.Context(), n, opts), instances)) {
		queens[p.Queens[0]]++
		for _, s := range p.Blocked {
			blocks[s]++
		}
	}
	near := func(got, want float64) bool { return math.Abs(got-want) < 4*math.Sqrt(want) }
	for _, s := range rectangle(n, n) {
		if !near(queens[s], instances/(n*n)) || !near(blocks[s], density*instances*(n*n-1)/(n*n)) {
			t.Errorf("%v had %v queens and %v blocks in %d instances", s, queens[s], blocks[s], instances)
		}
	}
}

func ExampleGenerate() {
	ctx := context.Background()
	for p, err := range nqueens.Generate(ctx, 8, nqueens.GenerateOptions{Seed: 7}) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(p.Count(ctx))
		break
	}
	// Output: 1 <nil>
}

func ExampleRandomPuzzles() {
	for p, err := range nqueens.RandomPuzzles(context.Background(), 1000, nqueens.RandomOptions{Seed: 7, Queens: 900}) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(p.N, len(p.Queens))
		break
	}
	// Output: 1000 900
}
