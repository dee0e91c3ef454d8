// Package textbook holds the classic N-Queens algorithms. Each is one short
// file, written to be read, and can be watched step by step.
//
//   - [Algorithms] is a ladder from brute force to bit masks, on which each rung
//     adds one idea. All its rungs find the same solutions in the same order:
//     ascending by the column in row 0, then row 1, and so on.
//   - [Exhaustive] adds forward-checking and dancing-links, which find the same
//     solutions in orders of their own.
//   - [LocalSearches] start from a random board and look for one solution.
//
// All run on one thread. For speed, use [nqueens.Count], [nqueens.Solutions] and
// [nqueens.Solve] instead.
package textbook

import (
	"context"
	"embed"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/nqueens/nqueens"
)

// An Algorithm finds every solution of a board. It is safe for concurrent use.
type Algorithm struct {
	name, summary string
	maxN          int
	tooLarge      string // why maxN + 1 is refused
	start         func(*board)
}

//go:embed anysquares.go oneperrow.go backtrack.go attackmap.go arrays.go bitset.go shift.go
//go:embed forwardchecking.go dancinglinks.go hillclimbing.go minconflicts.go annealing.go genetic.go
var sources embed.FS

var ladder = []*Algorithm{
	{
		name: "any-squares", summary: "try every choice of n of the n² squares",
		maxN: 8, tooLarge: "n = 9 already has 260 billion boards to try",
		start: func(b *board) { anySquares(b, 0, 0) },
	},
	{
		name: "one-per-row", summary: "try every column in every row",
		maxN: 10, tooLarge: "n = 11 already has 285 billion boards to try",
		start: func(b *board) { onePerRow(b, 0) },
	},
	{
		name: "backtrack", summary: "go row by row, and test a square against the queens above",
		maxN: nqueens.MaxN, start: func(b *board) { backtrack(b, 0) },
	},
	{
		name: "attack-map", summary: "keep a map of the attacked squares",
		maxN: nqueens.MaxN, start: startAttackMap,
	},
	{
		name: "arrays", summary: "keep three arrays of the columns and diagonals in use",
		maxN: nqueens.MaxN, start: startArrays,
	},
	{
		name: "bitset", summary: "keep the three arrays as bits of integers",
		maxN: nqueens.MaxN, start: startBitset,
	},
	{
		name: "shift", summary: "shift three masks row by row, and visit only free squares",
		maxN: nqueens.MaxN, start: startShift,
	},
}

var exhaustive = slices.Concat(ladder, []*Algorithm{
	{
		name: "forward-checking", summary: "keep each row's remaining columns, and fill the row with the fewest",
		maxN: nqueens.MaxN, start: startForwardChecking,
	},
	{
		name: "dancing-links", summary: "cover every row and column exactly once, with linked lists",
		maxN: nqueens.MaxN, start: startDancingLinks,
	},
})

// Algorithms returns the ladder from the bottom up: any-squares, one-per-row,
// backtrack, attack-map, arrays, bitset and shift. All find the solutions in ascending order.
func Algorithms() []*Algorithm { return slices.Clone(ladder) }

// Exhaustive returns every algorithm that finds all solutions: the ladder, then
// forward-checking and dancing-links. The last two do not keep the ladder's order.
func Exhaustive() []*Algorithm { return slices.Clone(exhaustive) }

// Lookup returns the algorithm of that name, from those of [Exhaustive].
func Lookup(name string) (*Algorithm, error) { return lookup("algorithm", name, exhaustive) }

func lookup[A interface{ Name() string }](what, name string, choices []A) (none A, err error) {
	var names []string
	for _, a := range choices {
		if a.Name() == name {
			return a, nil
		}
		names = append(names, a.Name())
	}
	return none, fmt.Errorf("there is no %s %q; choose from %s", what, name, strings.Join(names, ", "))
}

func sourceOf(name string) string {
	source, _ := sources.ReadFile(strings.ReplaceAll(name, "-", "") + ".go") // a test checks that each is embedded
	return string(source)
}

// Name returns the name that [Lookup] takes.
func (a *Algorithm) Name() string { return a.name }

// Summary returns the method in a phrase.
func (a *Algorithm) Summary() string { return a.summary }

// Source returns the Go file that holds the algorithm.
func (a *Algorithm) Source() string { return sourceOf(a.name) }

// MaxN returns the largest board size that the algorithm accepts.
func (a *Algorithm) MaxN() int { return a.maxN }

// CheckSize returns an error, with the reason, unless n is from 0 to MaxN.
func (a *Algorithm) CheckSize(n int) error {
	switch {
	case n < 0 || n > nqueens.MaxN:
		return fmt.Errorf("board size %d must be from 0 to %d for %s", n, a.maxN, a.name)
	case n > a.maxN:
		return fmt.Errorf("board size %d is too large for %s, which stops at %d because %s; use backtrack or shift",
			n, a.name, a.maxN, a.tooLarge)
	}
	return nil
}

// Count returns the number of solutions of an n × n board. If ctx ends first,
// it returns [context.Cause].
func (a *Algorithm) Count(ctx context.Context, n int) (uint64, error) {
	var b board
	if err := b.run(ctx, a, n); err != nil {
		return 0, err
	}
	return b.solutions, nil
}

// Solutions yields the solutions of an n × n board, in ascending order if a is
// one of [Algorithms]. Each board is the caller's to keep. If n is out of range
// or ctx ends first, the last pair holds the error.
func (a *Algorithm) Solutions(ctx context.Context, n int) iter.Seq2[nqueens.Board, error] {
	return func(yield func(nqueens.Board, error) bool) {
		var b board
		b.onSolution = func() bool {
			solution := make(nqueens.Board, n)
			for _, q := range b.queens {
				solution[q.Row] = q.Col
			}
			return yield(solution, nil)
		}
		if err := b.run(ctx, a, n); err != nil {
			yield(nil, err)
		}
	}
}

// Steps runs the same code as Count and Solutions, and yields every step that
// it takes. Errors come as they do from Solutions.
func (a *Algorithm) Steps(ctx context.Context, n int) iter.Seq2[*Step, error] {
	return func(yield func(*Step, error) bool) {
		b := board{observer: yield}
		if err := b.run(ctx, a, n); err != nil {
			yield(nil, err)
		}
	}
}
