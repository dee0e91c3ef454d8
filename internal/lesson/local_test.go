package lesson

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/internal/testkit"
	"github.com/nqueens/nqueens/textbook"
)

func TestLocalEventsAgreeWithTheirBoards(t *testing.T) {
	for _, search := range textbook.LocalSearches() {
		run := LocalTrace{search, 6, textbook.LocalOptions{Seed: 3}, 40}
		var pairs []int
		end, err := run.Run(t.Context(), func(number uint64, step *textbook.LocalStep) error {
			e := DescribeLocal(number, step)
			pairs = append(pairs, e.Pairs)
			for _, a := range e.Attacks {
				rows, cols := a.Target.Row-a.Queen.Row, a.Target.Col-a.Queen.Col
				if cols != map[string]int{"column": 0, "diagonal": rows, "anti-diagonal": -rows}[a.Along] {
					return fmt.Errorf("%+v is no attack", a)
				}
			}
			for square := range 6 * 6 {
				b := step.Board()
				b[square/6] = square % 6
				if len(e.Attacks) != e.Pairs || int64(e.Scores[square/6][square%6]) != b.Puzzle().AttackingPairs() {
					return fmt.Errorf("%s: wrong attacks or scores in %+v", e.Sentence(), e)
				}
			}
			return nil
		})
		testkit.Check(t, err)
		h := testkit.Must(LocalHistory(t.Context(), run))
		if !slices.Equal(h.Pairs, pairs) || h.Starts[0] != 1 || h.Solved == h.Cut || h.Cut != end.Cut ||
			h.Cut && len(pairs) != run.Limit {
			t.Errorf("%s: the history is %+v, but the steps have %v and end with %+v", search.Name(), h, pairs, end)
		}
	}
}

func TestEveryAttackOfTheBooksBoard(t *testing.T) {
	if got := len(everyAttack(nqueens.Board{4, 5, 6, 3, 4, 5, 6, 5})); got != 17 {
		t.Errorf("%d attacks, want 17", got)
	}
}

// Each row must sum up the very runs that its seeds give one by one.
func TestCompareLocal(t *testing.T) {
	const runs = 8
	opts := textbook.LocalOptions{Seed: 40, Sideways: 5, MaxStarts: 2}
	c := testkit.Must(CompareLocal(t.Context(), 6, runs, opts, time.Hour, func(string) {}))
	if len(c.Rows) != 5 || c.Rows[0].Sideways != 0 || c.Rows[1].Sideways != 5 || c.Restarts != 1 {
		t.Fatalf("got %+v", c)
	}
	for _, row := range c.Rows {
		solved, steps := 0, 0.0
		for seed := range uint64(runs) {
			one := textbook.LocalOptions{Seed: 40 + seed, Sideways: row.Sideways, MaxStarts: 2}
			for step := range testkit.Must(textbook.LookupLocal(row.Algorithm)).Steps(t.Context(), 6, one) {
				if step.Kind == textbook.Solution {
					solved, steps = solved+1, steps+float64(step.Steps)
				}
			}
		}
		if row.Status != Done || row.Runs != runs || row.Solved != solved || *row.SuccessRate != float64(solved)/runs ||
			solved > 0 && !near(*row.StepsSolved, steps/float64(solved)) ||
			(row.StepsStuck == nil) != (solved == runs) {
			t.Errorf("got %+v, want %d solved in %.0f steps in all", row, solved, steps)
		}
	}
}

func TestTutorialHasTheTrueTable(t *testing.T) {
	testkit.Slow(t)
	page := string(testkit.Must(os.ReadFile(testkit.Root(t) + "/docs/textbook.md")))
	opts := textbook.LocalOptions{Seed: 1, Sideways: 100, MaxStarts: 1}
	for _, row := range testkit.Must(CompareLocal(t.Context(), 8, 1000, opts, time.Hour, func(string) {})).Rows {
		want := fmt.Sprintf("| %.1f%% | %.1f | %.1f |", 100**row.SuccessRate, *row.StepsSolved, *row.StepsStuck)
		if !strings.Contains(strings.ReplaceAll(page, ",", ""), want) {
			t.Errorf("the tutorial lacks %s for %s", want, row.Algorithm)
		}
	}
}
