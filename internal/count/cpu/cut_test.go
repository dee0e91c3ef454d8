package cpu

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/nqueens/nqueens/internal/count/checkerboard"
	"github.com/nqueens/nqueens/internal/count/cpu/kernel"
	"github.com/nqueens/nqueens/internal/testkit"
)

// cuts returns the ways to make a small box take the routes of a large one, with an index for a part of its words.
func cuts(b checkerboard.Box) map[string]limits {
	const never, always = 1000, -1000
	part := max(b.HeavyColor().StoredWords()/7, 2)
	return map[string]limits{
		"slabs":                  {indexWords: part, splitWords: 600, directionExcessPercent: never},
		"directions":             {indexWords: kernel.MaxQueries, directionExcessPercent: always},
		"directions, with slabs": {indexWords: part/2 + 1, directionExcessPercent: always},
	}
}

// wantEveryCut checks a box on every kernel, with each of the cuts.
func wantEveryCut(t *testing.T, squares *checkerboard.Squares, b checkerboard.Box, want uint64) {
	t.Helper()
	for _, k := range kernel.Usable() {
		// One counter takes all the routes, so each finds in the arena what another has left there.
		c := NewCounter(k, squares, []checkerboard.Box{b}, 0)
		for name, cut := range cuts(b) {
			c.limits = cut
			if got := testkit.Must(c.Count(t.Context(), b, nil)); got != want {
				t.Errorf("%s, by %s: Count(%v) = %d, want %d", k.Name, name, b, got, want)
			}
		}
	}
}

func TestCutJoinsOfSmallBoards(t *testing.T) {
	for n := range 17 {
		t.Run(fmt.Sprint(n), func(t *testing.T) {
			if n > 14 {
				testkit.Slow(t)
			}
			t.Parallel()
			uncut, known := newCounter(n, kernel.Usable()[0]), naive{}
			for _, b := range boxesOf(n) {
				want := testkit.Must(uncut.Count(t.Context(), b, nil))
				if n <= 12 && want != known.task(b) {
					t.Fatalf("the uncut count of %v is not the naive one", b)
				}
				wantEveryCut(t, checkerboard.NewSquares(n), b, want)
			}
		})
	}
}

// randomPuzzle keeps some lines of a board, and about seven of each eight squares on them.
func randomPuzzle(random *rand.Rand, n, free int) *checkerboard.Puzzle {
	p := &checkerboard.Puzzle{N: n}
	cols := random.Perm(n)
	for i, row := range random.Perm(n)[:free] {
		p.Rows |= 1 << row
		p.Cols |= 1 << cols[i]
		p.Live[row] = random.Uint32() | random.Uint32() | random.Uint32()
	}
	return p
}

// backtrack counts the solutions of a puzzle without the checkerboard.
func backtrack(p *checkerboard.Puzzle, row int, cols uint32, diag, anti uint64) (count uint64) {
	if row == p.N {
		return 1
	}
	if p.Rows>>row&1 == 0 {
		return backtrack(p, row+1, cols, diag, anti)
	}
	for col := range p.N {
		d, a := uint64(1)<<(row-col+31), uint64(1)<<(row+col)
		if (cols&p.Live[row])>>col&1 != 0 && diag&d == 0 && anti&a == 0 {
			count += backtrack(p, row+1, cols&^(1<<col), diag|d, anti|a)
		}
	}
	return count
}

func TestCutJoinsOfPuzzles(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 5))
	for _, size := range [][2]int{{7, 7}, {9, 3}, {12, 12}, {13, 11}, {20, 10}, {27, 9}, {31, 10}, {32, 10}} {
		p := randomPuzzle(random, size[0], size[1])
		uncut, total := NewCounter(kernel.Usable()[0], p.Squares(), nil, 0), uint64(0)
		for _, split := range p.Splits() {
			b := p.Box(split)
			want := testkit.Must(uncut.Count(t.Context(), b, nil))
			wantEveryCut(t, p.Squares(), b, want)
			total += want
		}
		if want := backtrack(p, 0, p.Cols, 0, 0); total != want || want == 0 {
			t.Errorf("the splits of %+v add up to %d, want %d, which must not be 0", p, total, want)
		}
	}
}

func TestProgressAndCancellationOnEveryRoute(t *testing.T) {
	boxes := boxesOf(14)
	c, b := newCounter(14, kernel.Usable()[0]), boxes[len(boxes)-1]
	want := testkit.Must(c.Count(t.Context(), b, nil))
	for name, cut := range cuts(b) {
		c.limits = cut
		calls, last := 0, 0.0
		testkit.Must(c.Count(t.Context(), b, func(done float64) {
			if done < last-1e-9 || done > last+0.2 || done > 1+1e-9 {
				t.Errorf("by %s, progress goes from %v to %v", name, last, done)
			}
			calls, last = calls+1, done
		}))
		// The context ends at one of the moments when it is asked, so also within a listing or a sort.
		asked := &endingContext{Context: t.Context(), left: -1}
		testkit.Must(c.Count(asked, b, nil))
		for left := 0; left < -asked.left-1; left += 1 + left/2 {
			if _, err := c.Count(&endingContext{t.Context(), left}, b, nil); !errors.Is(err, context.Canceled) {
				t.Fatalf("by %s, canceled after %d checks: error %v", name, left, err)
			}
			if got := testkit.Must(c.Count(t.Context(), b, nil)); got != want {
				t.Fatalf("by %s, after canceling: Count = %d, want %d", name, got, want)
			}
		}
		if took, err := c.Time(t.Context(), b); took <= 0 || err != nil || calls == 0 {
			t.Errorf("by %s: Time = %v, %v, after %d calls of progress", name, took, err, calls)
		}
	}
}

// An endingContext is canceled once it has been asked so many times. A negative number counts on down.
type endingContext struct {
	context.Context
	left int
}

func (c *endingContext) Value(any) any { return nil }

func (c *endingContext) Err() error {
	if c.left == 0 {
		return context.Canceled
	}
	c.left--
	return nil
}
