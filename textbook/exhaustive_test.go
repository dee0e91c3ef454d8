package textbook_test

import (
	"slices"
	"testing"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/textbook"
)

var beyondLadder = textbook.Exhaustive()[len(textbook.Algorithms()):]

func TestOtherOrdersHaveTheSameBoards(t *testing.T) {
	for _, a := range beyondLadder {
		inOrder := true
		for n := range totals {
			want := slices.Collect(values(t, nqueens.Solutions(t.Context(), n, nqueens.ListOptions{})))
			got := slices.Collect(values(t, a.Solutions(t.Context(), n)))
			inOrder = inOrder && slices.IsSortedFunc(got, slices.Compare)
			slices.SortFunc(got, slices.Compare)
			if !slices.EqualFunc(got, want, slices.Equal) {
				t.Errorf("%s: Solutions(%d) has %d boards, which are not the %d wanted",
					a.Name(), n, len(got), len(want))
			}
		}
		if inOrder {
			t.Errorf("%s keeps the ladder's order, so it cannot be choosing its lines", a.Name())
		}
	}
}

// The tutorial gives these figures, beside the 2,056 placements of the ladder.
func TestPlacementsBeyondTheLadder(t *testing.T) {
	for name, want := range map[string]uint64{"forward-checking": 1360, "dancing-links": 1198} {
		if got := finalCounts(t, name, 8).Placements; got != want {
			t.Errorf("%s: %d placements at n = 8, want %d", name, got, want)
		}
	}
}

// TestRemainingSquares holds each step against the rules: what remains is exactly the squares
// that no queen attacks, and the search tries a line that has the fewest of them.
func TestRemainingSquares(t *testing.T) {
	for _, a := range beyondLadder {
		for _, n := range []int{1, 7, 32} {
			var queens []nqueens.Square
			for step := range values(t, a.Steps(t.Context(), n)) {
				switch step.Kind {
				case textbook.Place:
					queens = append(queens, step.Square)
				case textbook.Undo:
					queens = queens[:len(queens)-1]
				}
				if !slices.Equal(step.Queens(), queens) {
					t.Fatalf("%s, n = %d: Queens = %v, want %v", a.Name(), n, step.Queens(), queens)
				}
				checkRemaining(t, a.Name(), step, queens)
				if step.Tries == 300 {
					break
				}
			}
		}
	}
}

func checkRemaining(t *testing.T, name string, step *textbook.Step, queens []nqueens.Square) {
	state := step.State()
	inRow, inCol := make([]int, len(state.Remaining)), make([]int, len(state.Remaining))
	for row, cols := range state.Remaining {
		for col, remains := range cols {
			s := nqueens.Square{Row: row, Col: col}
			if remains == (attacked(queens, s) || slices.Contains(queens, s)) {
				t.Fatalf("%s: at a %v with %v, %v remains: %t", name, step.Kind, queens, s, remains)
			}
			if remains {
				inRow[row]++
				inCol[col]++
			}
		}
	}
	if step.Kind != textbook.Try {
		return
	}
	for _, q := range queens { // a line that has its queen is no candidate
		inRow[q.Row], inCol[q.Col] = len(inRow), len(inCol)
	}
	chosen, fewest := inRow[step.Square.Row], slices.Min(inRow)
	if step.Along == nqueens.Column {
		chosen = inCol[step.Square.Col]
	}
	if name == "dancing-links" {
		fewest = min(fewest, slices.Min(inCol))
	}
	if chosen != fewest {
		t.Fatalf("%s: with %v it tries a %v with %d squares, but one has %d", name, queens, step.Along, chosen, fewest)
	}
}
