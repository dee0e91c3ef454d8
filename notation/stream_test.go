package notation_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/internal/testkit"
	"github.com/nqueens/nqueens/notation"
)

// outlineOfStream gives each record as its line and either its size or "bad".
func outlineOfStream(r io.Reader) string {
	var words []string
	for record, err := range notation.ReadPuzzles(r, notation.ReadOptions{}) {
		if err != nil {
			words = append(words, fmt.Sprintf("%d:bad", record.Line))
		} else {
			words = append(words, fmt.Sprintf("%d:%d", record.Line, record.Puzzle.N))
		}
	}
	return strings.Join(words, " ")
}

func TestReadPuzzles(t *testing.T) {
	const grid, four, five = ".Q..\n....\n..#.\n....\n", `{"n":4}` + "\n", `{"n":5}` + "\n"
	for text, want := range map[string]string{
		// One puzzle is never cut, whether it is good or bad.
		"":                                     "0:bad",
		four:                                   "0:4",
		strings.ReplaceAll(grid, "\n", "\n\n"): "0:4",
		"n = 8\n\nblocks = [[1, 1]]\n":         "0:8",
		"n = 8\n\nblocks = oops\n":             "0:bad",
		four + "no queen on a1\n":              "0:bad",
		grid + "\nno queen on a1\n":            "0:bad",
		"n = 4\n\nn = 5\n":                     "0:bad",

		four + five + four:                                          "1:4 2:5 3:4",
		"{\n  \"n\": 4\n}\n{\n  \"n\": 5\n}":                        "1:4 4:5",
		grid + "\n" + grid:                                          "1:4 6:4",
		grid + grid:                                                 "1:4 5:4",
		grid + five:                                                 "1:4 5:5",
		"....\n....\n....\n....\n\n" + grid:                         "1:4 6:4",
		"Puzzle 1\n\n" + grid + "\nPuzzle 2\n" + grid:               "3:4 9:4",
		four + "/*\n" + five + "*/\n// a note\n" + four:             "1:4 6:4",
		"\ufeff" + strings.ReplaceAll(grid+"\n"+grid, "\n", "\r\n"): "1:4 6:4",

		`{"n":8,"queens":[[0,` + "\n" + four + five:     "1:bad 2:4 3:5",
		four + "hello\n" + five + `{"n":4,"blokcs":[]}`: "1:4 2:bad 3:5 4:bad",
		grid[5:] + "\n" + grid:                          "1:bad 5:4",
		grid + "no queen on a1\n\n" + grid:              "1:bad 7:4",
		four + five + "n = 8\n\nblocks = [[1, 1]]\n":    "1:4 2:5 3:bad 5:bad",
	} {
		if got := outlineOfStream(iotest.OneByteReader(strings.NewReader(text))); got != want {
			t.Errorf("ReadPuzzles(%q) gave %s, want %s", text, got, want)
		}
	}
}

func TestAStreamThatBreaksOffEndsInAnError(t *testing.T) {
	broken := io.MultiReader(strings.NewReader(strings.Repeat(`{"n":4}`+"\n", 500)+`{"n":4}`), iotest.ErrReader(errors.New("lost")))
	if got, want := outlineOfStream(broken), " 499:4 500:4 501:bad"; !strings.HasSuffix(got, want) {
		t.Errorf("ReadPuzzles gave %s, want it to end in%s", got, want)
	}
}

// Whatever happens to one puzzle of a stream, the others must be read as they were written.
func TestASpoiledPuzzleLeavesTheOthers(t *testing.T) {
	r := rand.New(rand.NewPCG(26, 1))
	for seed := range uint64(300) {
		format := []notation.Format{notation.Grid, notation.JSON}[seed%2]
		var texts []string
		var want []nqueens.Puzzle
		for p, err := range nqueens.RandomPuzzles(t.Context(), 4+r.IntN(8), nqueens.RandomOptions{Seed: seed, Queens: r.IntN(3), Density: 0.1}) {
			var text bytes.Buffer
			w := notation.NewWriter(&text, format)
			testkit.Check(t, errors.Join(err, w.WritePuzzle(p), w.Close()))
			texts = append(texts, text.String())
			if want = append(want, testkit.Must(notation.ReadPuzzle(&text, notation.ReadOptions{}))); len(want) == 4 {
				break
			}
		}
		spoiled := r.IntN(len(texts))
		texts[spoiled] = texts[spoiled][:1+r.IntN(len(texts[spoiled])-3)] + "z\n"
		var got []nqueens.Puzzle
		failures := 0
		stream := strings.Join(texts, "\n")
		for record, err := range notation.ReadPuzzles(strings.NewReader(stream), notation.ReadOptions{}) {
			if err != nil {
				failures++
			} else {
				got = append(got, record.Puzzle)
			}
		}
		if failures != 1 || !reflect.DeepEqual(got, slices.Delete(want, spoiled, spoiled+1)) {
			t.Fatalf("ReadPuzzles gave %d errors and %+v for:\n%s", failures, got, stream)
		}
	}
}

func ExampleReadPuzzles() {
	const stream = `{"n": 8, "queens": [[4, 1]]}
{"n": 4, "queens": [[4, 1]]}
{"n": 6}`
	for record, err := range notation.ReadPuzzles(strings.NewReader(stream), notation.ReadOptions{}) {
		if err != nil {
			fmt.Println(err)
			continue
		}
		fmt.Println(record.Line, record.Puzzle.N, record.Puzzle.Queens)
	}
	// Output:
	// 1 8 [{4 1}]
	// line 2, column 21: 4 is off the board, where rows and columns (see --base) run from 0 to 3
	// 3 6 []
}
