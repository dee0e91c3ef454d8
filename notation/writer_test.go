package notation_test

import (
	"errors"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/notation"
)

var (
	textFormats = []notation.Format{notation.Grid, notation.LeetCode, notation.Bits, notation.Cols, notation.JSON, notation.FEN, notation.Squares}
	four        = nqueens.Board{1, 3, 0, 2}
	otherFour   = nqueens.Board{2, 0, 3, 1}
)

// squares makes a list from rows and columns in turn.
func squares(numbers ...int) []nqueens.Square {
	var list []nqueens.Square
	for pair := range slices.Chunk(numbers, 2) {
		list = append(list, nqueens.Square{Row: pair[0], Col: pair[1]})
	}
	return list
}

func written(f notation.Format, puzzles ...nqueens.Puzzle) (string, error) {
	var out strings.Builder
	w := notation.NewWriter(&out, f)
	for _, p := range puzzles {
		if err := w.WritePuzzle(p); err != nil {
			return "", err
		}
	}
	err := w.Close()
	return out.String(), err
}

func TestEveryWayToWriteABoard(t *testing.T) {
	rule := strings.Repeat("-", 30) + "\n"
	ways := map[string]func(*notation.Writer, nqueens.Board) error{
		"WriteBoard":   (*notation.Writer).WriteBoard,
		"WriteColumns": func(w *notation.Writer, b nqueens.Board) error { return w.WriteColumns(len(b), slices.Values(b)) },
		"WritePuzzle":  func(w *notation.Writer, b nqueens.Board) error { return w.WritePuzzle(b.Puzzle()) },
	}
	for format, want := range map[notation.Format]string{
		notation.Grid:     ".Q..\n...Q\nQ...\n..Q.\n\n..Q.\nQ...\n...Q\n.Q..\n",
		notation.LeetCode: `[[".Q..","...Q","Q...","..Q."],["..Q.","Q...","...Q",".Q.."]]` + "\n",
		notation.Bits:     "0 1 0 0 \n0 0 0 1 \n1 0 0 0 \n0 0 1 0 \n" + rule + "0 0 1 0 \n1 0 0 0 \n0 0 0 1 \n0 1 0 0 \n" + rule,
		notation.Cols:     "1 3 0 2\n2 0 3 1\n",
		notation.JSON:     `{"n":4,"cols":[1,3,0,2]}` + "\n" + `{"n":4,"cols":[2,0,3,1]}` + "\n",
		notation.FEN:      "1Q2/3Q/Q3/2Q1 w - - 0 1\n2Q1/Q3/3Q/1Q2 w - - 0 1\n",
		notation.Squares:  "b4 d3 a2 c1\nc4 a3 d2 b1\n",
	} {
		for name, write := range ways {
			var out strings.Builder
			w := notation.NewWriter(&out, format)
			if err := errors.Join(write(w, four), write(w, otherFour), w.Close()); err != nil || out.String() != want {
				t.Errorf("%s as %s = %q, %v, want %q", name, format, out.String(), err, want)
			}
		}
	}
}

func TestWritePuzzle(t *testing.T) {
	twoInARow := nqueens.Puzzle{N: 2, Queens: squares(0, 1, 0, 0)}
	blocked := nqueens.Puzzle{N: 3, Queens: squares(1, 0), Blocked: squares(0, 0), ExcludedDiags: []int{-2}, ExcludedAntis: []int{3}}
	for _, test := range []struct {
		format notation.Format
		p      nqueens.Puzzle
		want   string
	}{
		{notation.Grid, twoInARow, "QQ\n..\n"},
		{notation.FEN, twoInARow, "QQ/2 w - - 0 1\n"},
		{notation.Squares, twoInARow, "a2 b2\n"},
		{notation.Grid, blocked, "#.#\nQ.#\n.#.\n"},
		{notation.JSON, blocked, `{"n":3,"queens":[[1,0]],"blocks":[[0,0]],"excluded_diags":[-2],"excluded_antis":[3]}` + "\n"},
		{notation.JSON, nqueens.Puzzle{N: 1e9}, `{"n":1000000000}` + "\n"},
	} {
		if got, err := written(test.format, test.p); got != test.want || err != nil {
			t.Errorf("%v as %s = %q, %v, want %q", test.p, test.format, got, err, test.want)
		}
	}
}

func TestLossIsRefused(t *testing.T) {
	for _, test := range []struct {
		format notation.Format
		p      nqueens.Puzzle
		want   string
	}{
		{notation.Cols, nqueens.Puzzle{N: 2, Queens: squares(0, 0, 0, 1)}, "along a row"},
		{notation.Cols, nqueens.Puzzle{N: 2, Queens: squares(0, 0)}, "row 1 is empty"},
		{notation.Squares, nqueens.Puzzle{N: 8, Queens: squares(4, 1)}, "lose the board's size"},
		{notation.FEN, nqueens.Puzzle{N: 2, Blocked: squares(0, 0)}, "lose the blocked squares"},
		{notation.Bits, nqueens.Puzzle{N: 2, ExcludedAntis: []int{0}}, "lose the excluded diagonals"},
		{notation.Grid, nqueens.Puzzle{N: 2, Queens: squares(0, 0), Blocked: squares(0, 0)}, "a2 stands on a forbidden square"},
		{notation.Grid, nqueens.Puzzle{N: 1e6}, "limit is 10000"},
		{notation.PNG, nqueens.Puzzle{N: 1001}, "limit is 1000;"},
		{notation.JSON, nqueens.Puzzle{N: 2, Queens: squares(2, 0)}, "off the 2 × 2 board"},
		{notation.ASP, nqueens.Puzzle{N: 2}, "not a format that can be written"},
	} {
		var out strings.Builder
		w := notation.NewWriter(&out, test.format)
		err := w.WritePuzzle(test.p)
		_ = w.Flush()
		if err == nil || !strings.Contains(err.Error(), test.want) || out.Len() > 0 {
			t.Errorf("%v as %s wrote %q and gave %v, want nothing and %q", test.p, test.format, out.String(), err, test.want)
		}
	}
}

func TestBadColumnsAreRefused(t *testing.T) {
	for _, cols := range [][]int{{0}, {0, 1, 0}, {0, 2}, {-1, 0}} {
		w := notation.NewWriter(io.Discard, notation.Grid)
		if w.WriteColumns(2, slices.Values(cols)) == nil || w.Close() == nil {
			t.Errorf("WriteColumns(2, %v) or its Close succeeded", cols)
		}
	}
	if notation.NewWriter(io.Discard, notation.Cols).WriteBoard(nqueens.Board{0, 2}) == nil {
		t.Error("WriteBoard({0, 2}) succeeded")
	}
}

func TestWriteColumnsStopsAtAWriteError(t *testing.T) {
	r, broken := io.Pipe()
	r.Close()
	rows := 0
	err := notation.NewWriter(broken, notation.Cols).WriteColumns(1e9, func(yield func(int) bool) {
		for yield(0) {
			rows++
		}
	})
	if !errors.Is(err, io.ErrClosedPipe) || rows > 1e5 {
		t.Errorf("got %v after %d rows, want a closed pipe within one buffer", err, rows)
	}
}

func TestWriteBoardDoesNotAllocate(t *testing.T) {
	for _, format := range textFormats {
		w := notation.NewWriter(io.Discard, format)
		allocations := testing.AllocsPerRun(1, func() {
			for range 10_000 {
				_ = w.WriteBoard(four)
			}
		})
		// The buffer may grow once more after the warm-up run.
		if allocations > 1 {
			t.Errorf("10,000 boards as %s made %v allocations", format, allocations)
		}
	}
}

func TestSquareNames(t *testing.T) {
	const n = 1000
	for name, s := range map[string]nqueens.Square{"a1": {Row: 999}, "z1000": {Col: 25}, "aa999": {Row: 1, Col: 26}, "ab1000": {Col: 27}, "zz1000": {Col: 701}, "aaa1000": {Col: 702}} {
		if got := notation.SquareName(s, n); got != name {
			t.Errorf("SquareName(%v) = %s, want %s", s, got, name)
		}
		if got, err := notation.ParseSquare(strings.ToUpper(name), n); got != s || err != nil {
			t.Errorf("ParseSquare(%s) = %v, %v, want %v", name, got, err, s)
		}
	}
	for _, text := range []string{"", "b", "4", "a0", "a9", "i1", "8,0", "0,-1", "1,2,3", "b4x", "zzzzzzzzzzzzzzzzzzzz1", "a18446744073709551617"} {
		if got, err := notation.ParseSquare(text, 8); err == nil {
			t.Errorf("ParseSquare(%q, 8) = %v, want an error", text, got)
		}
	}
}
