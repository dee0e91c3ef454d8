package notation_test

import (
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/internal/testkit"
)

func readData(t *testing.T, name string) []nqueens.Puzzle {
	t.Helper()
	file, err := os.Open(testkit.DataFile(t, name))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	puzzles, err := readAll(file, options{})
	if err != nil || len(puzzles) == 0 {
		t.Fatalf("%s: %d positions, %v", name, len(puzzles), err)
	}
	return puzzles
}

func TestEssenceAndXCSP3Agree(t *testing.T) {
	essence, xcsp3 := readData(t, "blocked/blockedqueens.28.1449787798.param"), readData(t, "other/xcsp3-blocked-28.json")
	if !reflect.DeepEqual(essence, xcsp3) || essence[0].Blocked[0] != (nqueens.Square{}) {
		t.Errorf("the 1-based and the 0-based copy differ:\n%v\n%v", essence, xcsp3)
	}
}

func TestNauck(t *testing.T) {
	puzzle := readData(t, "completion/nauck-1850.param")[0]
	if want := squares(4, 1, 3, 3); !slices.Equal(puzzle.Queens, want) {
		t.Errorf("queens = %v, want b4 and d5, %v", puzzle.Queens, want)
	}
	for _, solution := range readData(t, "completion/nauck-1850.solutions.txt") {
		b, _ := solution.Board()
		if err := puzzle.Verify(b); err != nil {
			t.Errorf("%v: %v", b, err)
		}
	}
}

func TestEveryPublishedFileIsOnePosition(t *testing.T) {
	if got := readData(t, "other/minizinc-400.dzn"); !reflect.DeepEqual(got, []nqueens.Puzzle{{N: 400}}) {
		t.Errorf("minizinc-400.dzn = %v, want an empty board of size 400", got)
	}
	dataFolder := testkit.DataFile(t, ".")
	for _, path := range testkit.Must(filepath.Glob(testkit.DataFile(t, "*/*.param"))) {
		name, _ := filepath.Rel(dataFolder, path)
		got := readData(t, name)
		if p := got[0]; len(got) != 1 || len(p.Queens)+len(p.Blocked)+len(p.ExcludedDiags) == 0 {
			t.Errorf("%s = %v, want one puzzle with constraints", name, got)
		}
	}
}
