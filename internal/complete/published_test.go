package complete_test

import (
	"encoding/csv"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"testing"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/internal/testkit"
	"github.com/nqueens/nqueens/notation"
)

// An instance is a published puzzle with its published answer.
type instance struct {
	path      string
	diagonals *int // how many of the file's diagonals count, if it has any
	solvable  bool
	count     string // of solutions, or "-" if unknown
	puzzle    nqueens.Puzzle
}

func (in instance) String() string {
	if in.diagonals == nil {
		return filepath.Base(in.path)
	}
	return filepath.Base(in.path) + ",m=" + strconv.Itoa(*in.diagonals)
}

func openData(tb testing.TB, name string) *os.File {
	tb.Helper()
	file, err := os.Open(testkit.DataFile(tb, name))
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { file.Close() })
	return file
}

func readPuzzles(tb testing.TB, name string, opts notation.ReadOptions) (puzzles []nqueens.Puzzle) {
	tb.Helper()
	file := openData(tb, name)
	defer file.Close()
	for p, err := range notation.Read(file, opts) {
		if err != nil {
			tb.Fatalf("%s: %v", name, err)
		}
		puzzles = append(puzzles, p)
	}
	return puzzles
}

// published returns the instances of the family "blocked" or "diagonals".
func published(tb testing.TB, family string) (instances []instance) {
	tb.Helper()
	table := csv.NewReader(openData(tb, family+"/expected.tsv"))
	table.Comma = '\t'
	rows, err := table.ReadAll()
	if err != nil || len(rows) < 2 {
		tb.Fatalf("%s has %d rows: %v", family, len(rows), err)
	}
	for _, row := range rows[1:] {
		name := family + "/" + row[0]
		in := instance{path: testkit.DataFile(tb, name), solvable: slices.Contains(row, "SAT"), count: row[2]}
		if family == "diagonals" {
			m, err := strconv.Atoi(row[1])
			if err != nil {
				tb.Fatal(err)
			}
			in.diagonals, in.count = &m, "-"
		}
		in.puzzle = readPuzzles(tb, name, notation.ReadOptions{FirstDiagonals: in.diagonals})[0]
		instances = append(instances, in)
	}
	return instances
}

func TestPublishedAnswers(t *testing.T) {
	for family, largestShort := range map[string]int{"blocked": 28, "diagonals": 18} {
		for _, in := range published(t, family) {
			if testing.Short() && in.puzzle.N > largestShort {
				continue
			}
			_, err := nqueens.Solve(t.Context(), in.puzzle, nqueens.SolveOptions{})
			if in.solvable && err != nil || !in.solvable && !errors.Is(err, nqueens.ErrNoSolution) {
				t.Errorf("%v: Solve gave error %v, but solvable is %v", in, err, in.solvable)
			}
			// Counting to 0 would only repeat the search above.
			if in.count == "-" || in.count == "0" && in.puzzle.N > largestShort {
				continue
			}
			if count, err := in.puzzle.Count(t.Context()); err != nil || count.String() != in.count {
				t.Errorf("%v: Count = %v, %v, want %s", in, count, err, in.count)
			}
		}
	}
}

func TestPublishedNauck(t *testing.T) {
	var got, want []nqueens.Board
	for _, p := range readPuzzles(t, "completion/nauck-1850.solutions.txt", notation.ReadOptions{}) {
		b, err := p.Board()
		if err != nil {
			t.Fatal(err)
		}
		want = append(want, b)
	}
	nauck := readPuzzles(t, "completion/nauck-1850.param", notation.ReadOptions{})[0]
	for b, err := range nauck.Solutions(t.Context()) {
		if err != nil {
			t.Fatal(err)
		}
		got = append(got, b)
	}
	if len(got) != 2 || !slices.EqualFunc(got, want, slices.Equal) {
		t.Errorf("completions = %v, want %v", got, want)
	}
}

func TestPublishedOtherForms(t *testing.T) {
	for name, want := range map[string]error{
		"xcsp3-blocked-28.json": nqueens.ErrNoSolution, "minizinc-8.dzn": nil, "minizinc-400.dzn": nil,
	} {
		p := readPuzzles(t, "other/"+name, notation.ReadOptions{})[0]
		if _, err := nqueens.Solve(t.Context(), p, nqueens.SolveOptions{}); !errors.Is(err, want) {
			t.Errorf("%s: Solve gave error %v, want %v", name, err, want)
		}
	}
}
