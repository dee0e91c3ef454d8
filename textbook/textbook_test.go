package textbook_test

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/internal/testkit"
	"github.com/nqueens/nqueens/textbook"
)

// totals is OEIS A000170.
var totals = []int{1, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724}

func lookup(t testing.TB, name string) *textbook.Algorithm {
	t.Helper()
	a, err := textbook.Lookup(name)
	if err != nil {
		t.Fatal(err)
	}
	return a
}

// values yields the values of seq, and fails the test at an error.
func values[V any](t testing.TB, seq iter.Seq2[V, error]) iter.Seq[V] {
	return func(yield func(V) bool) {
		for v, err := range seq {
			if err != nil {
				t.Fatal(err)
			}
			if !yield(v) {
				return
			}
		}
	}
}

// finalCounts returns the counts of a whole search.
func finalCounts(t *testing.T, name string, n int) (last textbook.Counts) {
	for step := range values(t, lookup(t, name).Steps(t.Context(), n)) {
		last = step.Counts
	}
	return last
}

func TestEveryRungFindsTheSameBoards(t *testing.T) {
	largest := map[string]int{"any-squares": 6, "one-per-row": 7}
	for _, a := range textbook.Algorithms() {
		for n, total := range totals {
			if most, ok := largest[a.Name()]; ok && n > most {
				break
			}
			want := slices.Collect(values(t, nqueens.Solutions(t.Context(), n, nqueens.ListOptions{})))
			got := slices.Collect(values(t, a.Solutions(t.Context(), n)))
			if len(got) != total || !slices.EqualFunc(got, want, slices.Equal) {
				t.Errorf("%s: Solutions(%d) = %v, want these %d: %v", a.Name(), n, got, total, want)
			}
			if count, err := a.Count(t.Context(), n); err != nil || count != uint64(total) {
				t.Errorf("%s: Count(%d) = %d, %v, want %d", a.Name(), n, count, err, total)
			}
		}
	}
}

func TestCounts(t *testing.T) {
	for _, tt := range []struct {
		name              string
		n                 int
		tries, placements uint64
	}{
		{"any-squares", 4, 1820, 0}, // 16 choose 4
		{"any-squares", 5, 53130, 0},
		{"one-per-row", 6, 46656, 0}, // 6⁶
		{"backtrack", 8, 15720, 2056},
		{"attack-map", 8, 15720, 2056},
		{"arrays", 8, 15720, 2056},
		{"bitset", 8, 15720, 2056},
		{"shift", 8, 2056, 2056},
	} {
		if got := finalCounts(t, tt.name, tt.n); got.Tries != tt.tries || got.Placements != tt.placements {
			t.Errorf("%s, n = %d: %+v, want %d tries and %d placements", tt.name, tt.n, got, tt.tries, tt.placements)
		}
	}
	if got := finalCounts(t, "backtrack", 8).Work; got != 46752 {
		t.Errorf("backtrack compares %d queens at n = 8, want 46752", got)
	}
}

// TestWork counts by hand at n = 2: both squares of row 0 take a queen, and
// each leaves two squares below, one in its column and one on a diagonal.
func TestWork(t *testing.T) {
	for name, want := range map[string]uint64{
		"any-squares": 6,                         // a pair on each of six boards
		"one-per-row": 4,                         // likewise
		"backtrack":   4,                         // one queen above each square of row 1
		"attack-map":  6 + 2*3 + (3+2)*4,         // lookups, marks, saves and restores of four cells
		"arrays":      2*3 + 1 + 2 + 3 + 1 + 2*6, // lookups in row 0 and row 1, then sets and clears
		"bitset":      2*3 + 1 + 2 + 3 + 1 + 2*6,
		"shift":       3*3 + 2*3, // three masks read in three calls, and made for two

		"forward-checking": 2 + 2*(2+1), // two rows sized, then for each queen two columns pruned and a row sized
	} {
		if got := finalCounts(t, name, 2).Work; got != want {
			t.Errorf("%s: work at n = 2 is %d, want %d", name, got, want)
		}
	}
}

func triesToFirstSolution(t *testing.T, n int) uint64 {
	var tries uint64
	for step := range values(t, lookup(t, "backtrack").Steps(t.Context(), n)) {
		if tries = step.Tries; step.Kind == textbook.Solution {
			break
		}
	}
	return tries
}

// published reads a file whose lines each hold a size and its figures.
func published(t *testing.T, name string) map[int][]uint64 {
	data, err := os.ReadFile(testkit.DataFile(t, name))
	if err != nil {
		t.Fatal(err)
	}
	figures := map[int][]uint64{}
	for line := range strings.Lines(strings.ReplaceAll(string(data), ":", "")) {
		var numbers []uint64
		for field := range strings.FieldsSeq(line) {
			number, err := strconv.ParseUint(field, 10, 64)
			if err != nil {
				t.Fatal(err)
			}
			numbers = append(numbers, number)
		}
		figures[int(numbers[0])] = numbers[1:]
	}
	return figures
}

func TestTriesToFirstSolution(t *testing.T) {
	if got := triesToFirstSolution(t, 8); got != 876 {
		t.Errorf("n = 8: %d tries, want 876", got)
	}
	t.Run("A140450", func(t *testing.T) {
		want := published(t, "tests-to-first-solution.txt")
		for n := 1; n <= 21; n++ {
			if got := triesToFirstSolution(t, n); got != want[n][0] {
				t.Errorf("n = %d: %d tries, want %d", n, got, want[n][0])
			}
		}
	})
}

func TestPlacementsPerRow(t *testing.T) {
	want := published(t, "nodes-per-row.txt") // OEIS A319284
	for _, a := range textbook.Algorithms()[2:] {
		for n := range 11 {
			got := make([]uint64, n+1)
			got[0] = 1 // the empty board
			for step := range values(t, a.Steps(t.Context(), n)) {
				if step.Kind == textbook.Place {
					got[step.Square.Row+1]++
				}
			}
			if !slices.Equal(got, want[n]) {
				t.Errorf("%s, n = %d: placements %v, want %v", a.Name(), n, got, want[n])
			}
		}
	}
}

// TestStepsAndState holds each step against the rules of the game, on a whole
// small search and on the start of the widest, where the top bits are in use.
func TestStepsAndState(t *testing.T) {
	for _, a := range textbook.Algorithms()[2:] {
		for _, n := range []int{0, 1, 6, 9, 31, 32} {
			var queens []nqueens.Square
			for step := range values(t, a.Steps(t.Context(), n)) {
				switch step.Kind {
				case textbook.Try:
					if step.Safe == attacked(queens, step.Square) || step.Square.Row != len(queens) {
						t.Fatalf("%s, n = %d: %+v under %v", a.Name(), n, step, queens)
					}
				case textbook.Place:
					queens = append(queens, step.Square)
				case textbook.Undo:
					queens = slices.DeleteFunc(queens, func(q nqueens.Square) bool { return q == step.Square })
				}
				if !slices.Equal(step.Queens(), queens) {
					t.Fatalf("%s, n = %d: Queens = %v, want %v", a.Name(), n, step.Queens(), queens)
				}
				if got, want := step.State(), wantedState(a.Name(), n, step, queens); n > 0 &&
					!reflect.DeepEqual(got, want) {
					t.Fatalf("%s, n = %d: after %+v with %v, state is %v, want %v",
						a.Name(), n, step, queens, got, want)
				}
				if step.Tries == 1500 {
					break
				}
			}
		}
	}
}

func attacked(queens []nqueens.Square, s nqueens.Square) bool {
	return slices.ContainsFunc(queens, func(q nqueens.Square) bool {
		rows, cols := q.Row-s.Row, q.Col-s.Col
		return q != s && (rows == 0 || cols == 0 || rows*rows == cols*cols)
	})
}

// wantedState works out an algorithm's variables from the queens alone.
func wantedState(name string, n int, step *textbook.Step, queens []nqueens.Square) (s textbook.State) {
	switch {
	case n == 0:
	case name == "attack-map":
		for row := range n {
			s.Attacked = append(s.Attacked, make([]bool, n))
			for col := range n {
				s.Attacked[row][col] = attacked(queens, nqueens.Square{Row: row, Col: col})
			}
		}
	case name == "arrays" || name == "bitset":
		s.Cols, s.Diag, s.Anti = make([]bool, n), make([]bool, 2*n-1), make([]bool, 2*n-1)
		for _, q := range queens {
			s.Cols[q.Col], s.Diag[q.Row-q.Col+n-1], s.Anti[q.Row+q.Col] = true, true, true
		}
	case name == "shift":
		at := step.Square
		switch step.Kind {
		case textbook.Solution:
			at = nqueens.Square{Row: n}
		case textbook.Undo:
			at.Col++
		}
		s.Cols, s.Diag, s.Anti, s.Free = make([]bool, n), make([]bool, n), make([]bool, n), make([]bool, n)
		for col := range n {
			for _, q := range queens[:at.Row] {
				s.Cols[col] = s.Cols[col] || col == q.Col
				s.Diag[col] = s.Diag[col] || col == q.Col+(at.Row-q.Row)
				s.Anti[col] = s.Anti[col] || col == q.Col-(at.Row-q.Row)
			}
			s.Free[col] = col >= at.Col && !s.Cols[col] && !s.Diag[col] && !s.Anti[col]
		}
	}
	return s
}

// TestLine compares Line with the stack: the innermost call in the file that Source holds.
func TestLine(t *testing.T) {
	for _, a := range textbook.Exhaustive() {
		name := strings.ReplaceAll(a.Name(), "-", "") + ".go"
		if source, err := os.ReadFile(name); err != nil || string(source) != a.Source() {
			t.Errorf("%s: Source is not %s (%v)", a.Name(), name, err)
		}
		for step := range values(t, a.Steps(t.Context(), 4)) {
			if line := callerIn(name); line != step.Line() {
				t.Fatalf("%s: %v is on line %d, but Line = %d", a.Name(), step.Kind, line, step.Line())
			}
		}
	}
}

// callerIn returns the line of the innermost call on the stack that is in the named file, or 0.
func callerIn(name string) int {
	for depth := 0; ; depth++ {
		_, file, line, ok := runtime.Caller(depth)
		if !ok || filepath.Base(file) == name {
			return line
		}
	}
}

func TestSizesOutOfRange(t *testing.T) {
	limits := map[string]int{"any-squares": 8, "one-per-row": 10}
	for _, a := range textbook.Exhaustive() {
		most := cmp.Or(limits[a.Name()], 32)
		if err := a.CheckSize(most); err != nil {
			t.Errorf("%s: Check(%d) = %v", a.Name(), most, err)
		}
		for _, n := range []int{-1, most + 1, 1 << 30} {
			if _, err := a.Count(t.Context(), n); err == nil || !strings.Contains(err.Error(), strconv.Itoa(n)) {
				t.Errorf("%s: Count(%d) gives the error %v", a.Name(), n, err)
			}
			if lastError(a.Solutions(t.Context(), n)) == nil || lastError(a.Steps(t.Context(), n)) == nil {
				t.Errorf("%s: an iterator accepts n = %d", a.Name(), n)
			}
		}
	}
}

func lastError[V any](seq iter.Seq2[V, error]) (err error) {
	for _, err = range seq {
		continue
	}
	return err
}

// TestCancel stops searches that would take from minutes to centuries.
func TestCancel(t *testing.T) {
	cause := errors.New("class is over")
	for _, a := range textbook.Exhaustive() {
		n := a.MaxN()
		for name, search := range map[string]func(context.Context) error{
			"Count":     func(ctx context.Context) error { _, err := a.Count(ctx, n); return err },
			"Solutions": func(ctx context.Context) error { return lastError(a.Solutions(ctx, n)) },
			"Steps":     func(ctx context.Context) error { return lastError(a.Steps(ctx, n)) },
		} {
			for _, after := range []time.Duration{0, 2 * time.Millisecond} {
				ctx, cancel := context.WithTimeoutCause(t.Context(), after, cause)
				if err := search(ctx); !errors.Is(err, cause) {
					t.Errorf("%s: %s canceled after %v gives %v", a.Name(), name, after, err)
				}
				cancel()
			}
		}
	}
}

func TestCallersPanicGoesOn(t *testing.T) {
	defer func() {
		if got := recover(); got != "mine" {
			t.Errorf("recovered %v", got)
		}
	}()
	for range lookup(t, "shift").Steps(t.Context(), 8) {
		panic("mine")
	}
}
