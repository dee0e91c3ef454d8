package nqueens

import (
	"context"
	"fmt"
	"iter"

	"github.com/nqueens/nqueens/internal/complete"
)

// MaxGenerateN is the largest size of a puzzle from [Generate].
const MaxGenerateN = 1000

// maxBlocksN is the same for blocked squares. Each of the n² squares needs a search, and
// those searches are of the hardest kind, where a puzzle is about to lose its last solution.
const maxBlocksN = 32

// GenerateOptions choose the puzzles that [Generate] makes.
type GenerateOptions struct {
	// Seed decides the puzzles: with one release, the same seed gives the same ones.
	Seed uint64

	// Blocks makes puzzles of blocked squares instead of given queens, for n up to 32.
	Blocks bool
}

// Generate yields different random puzzles of size n, from 0 to [MaxGenerateN], for as
// long as the loop goes on. Each has exactly one completion, and would have more without
// any one of its given queens or blocked squares.
//
// The sequence ends only with an error. For n = 2 and 3 that wraps [ErrNoSolution], and if
// ctx ends it is [context.Cause]. A small board also runs out of new puzzles: n = 4 has eight.
func Generate(ctx context.Context, n int, opts GenerateOptions) iter.Seq2[Puzzle, error] {
	return func(yield func(Puzzle, error) bool) {
		if err := opts.check(n); err != nil {
			yield(Puzzle{}, err)
			return
		}
		const maxRepeats = 2000 // in a row, after which a new puzzle is unlikely
		generator := complete.NewGenerator(n, opts.Seed)
		seen := map[string]bool{}
		for repeats := 0; repeats < maxRepeats; repeats++ {
			p, err := uniquePuzzle(ctx, generator, n, opts.Blocks)
			if err != nil {
				yield(Puzzle{}, err)
				return
			}
			if key := fmt.Sprint(p); !seen[key] {
				seen[key] = true
				repeats = 0
				if !yield(p, nil) {
					return
				}
			}
		}
		yield(Puzzle{}, fmt.Errorf("found only %d of the different puzzles asked for; size %d seems to have no more",
			len(seen), n))
	}
}

func (opts GenerateOptions) check(n int) error {
	limit, clues := MaxGenerateN, "given queens"
	if opts.Blocks {
		limit, clues = maxBlocksN, "blocked squares"
	}
	if n < 0 || n > limit {
		return fmt.Errorf("board size %d must be from 0 to %d for a puzzle of %s with one completion; "+
			"only a plain random instance can be larger", n, limit, clues)
	}
	if _, err := Construct(n); err != nil {
		return fmt.Errorf("%w, so no puzzle of that size has a completion", err)
	}
	return nil
}

func uniquePuzzle(ctx context.Context, generator *complete.Generator, n int, blocks bool) (Puzzle, error) {
	p := Puzzle{N: n}
	clues := &p.Queens
	if blocks {
		clues = &p.Blocked
	}
	squares, err := generator.Unique(ctx, blocks)
	for _, square := range squares {
		*clues = append(*clues, Square{square / n, square % n})
	}
	return p, err
}

// RandomOptions describe the instances that [RandomPuzzles] makes.
type RandomOptions struct {
	// Seed decides the instances: with one release, the same seed gives the same ones.
	Seed uint64

	// Queens is the number of given queens. Each is drawn uniformly from the squares that
	// the earlier ones do not attack. If no such square is left, which happens only when
	// nearly every row has a queen, local search moves some to make room for the rest.
	Queens int

	// Density is the probability, from 0 to 1, that a square without a queen is blocked.
	Density float64
}

// maxRandomSquares limits the queens and blocked squares of a random instance to 1.6 GB.
const maxRandomSquares = 100_000_000

// RandomPuzzles yields independent random instances of size n for as long as the loop goes
// on. They may have any number of completions, or none. The size may be up to 10⁹, and the
// expected number of queens and blocked squares up to 10⁸.
//
// The sequence ends only with an error: if an argument is out of range, or [context.Cause].
func RandomPuzzles(ctx context.Context, n int, opts RandomOptions) iter.Seq2[Puzzle, error] {
	return func(yield func(Puzzle, error) bool) {
		generator := complete.NewGenerator(n, opts.Seed)
		err := opts.check(n)
		for err == nil {
			var p Puzzle
			p, err = randomPuzzle(ctx, generator, n, opts)
			if err == nil && !yield(p, nil) {
				return
			}
		}
		yield(Puzzle{}, err)
	}
}

func (opts RandomOptions) check(n int) error {
	if err := (Puzzle{N: n}).Validate(); err != nil {
		return err
	}
	maxQueens := n
	if n == 2 || n == 3 {
		maxQueens--
	}
	switch squares := opts.expectedBlocks(n) + float64(opts.Queens); {
	case opts.Queens < 0 || opts.Queens > maxQueens:
		return fmt.Errorf("a board of size %d holds from 0 to %d non-attacking queens, not %d",
			n, maxQueens, opts.Queens)
	case !(opts.Density >= 0 && opts.Density <= 1): // This refuses NaN too.
		return fmt.Errorf("density %v must be from 0 to 1", opts.Density)
	case squares > maxRandomSquares:
		return fmt.Errorf("the instance would have about %.0f queens and blocked squares, but the limit is %d",
			squares, maxRandomSquares)
	}
	return nil
}

func (opts RandomOptions) expectedBlocks(n int) float64 {
	return opts.Density * float64(n) * float64(n)
}

func randomPuzzle(ctx context.Context, generator *complete.Generator, n int, opts RandomOptions) (Puzzle, error) {
	// The lists get their room at the start, since copying a huge one cannot be interrupted.
	p := Puzzle{N: n, Queens: make([]Square, 0, opts.Queens)}
	p.Blocked = make([]Square, 0, int(1.01*opts.expectedBlocks(n)))
	err := generator.Random(ctx, opts.Queens, opts.Density,
		func(row, col int) { p.Queens = append(p.Queens, Square{row, col}) },
		func(row, col int) { p.Blocked = append(p.Blocked, Square{row, col}) })
	return p, err
}
