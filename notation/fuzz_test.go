package notation_test

import (
	"errors"
	"maps"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"unicode"

	"github.com/nqueens/nqueens/internal/message"
	"github.com/nqueens/nqueens/notation"
)

// fuzzRead starts from the samples that format from can read, so that the fuzzer
// stays in that parser. Any input must give valid positions that survive a
// round trip, or an error that has a place and is safe to print.
func fuzzRead(f *testing.F, from notation.Format) {
	opts := options{From: from}
	if from != "" {
		opts.XMeans = notation.Blocked
	}
	seeds := slices.Concat(append(slices.Collect(maps.Values(samples)), slices.Collect(maps.Keys(malformed)))...)
	for _, write := range printers {
		seeds = append(seeds, write(1, four))
	}
	slices.Sort(seeds)
	for _, text := range slices.DeleteFunc(seeds, func(text string) bool { return len(text) > 1000 }) {
		if _, err := readAll(strings.NewReader(text), opts); err == nil || from == "" {
			f.Add(text)
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		puzzles, err := readAll(strings.NewReader(text), opts)
		if err != nil {
			failure, ok := errors.AsType[*notation.ParseError](err)
			if !ok || failure.Line < 1 || failure.Column < 1 || failure.Column > 3*len(text)+1 ||
				strings.ContainsFunc(err.Error(), func(c rune) bool { return !unicode.IsPrint(c) }) {
				t.Fatalf("the error %q has no place, or is not safe to print", err)
			}
			if chinese := message.Chinese.Of(err); strings.Contains(chinese, failure.Reason) || strings.Contains(chinese, "%!") != strings.Contains(text, "%!") {
				t.Fatalf("the error %q has no translation: %s", err, chinese)
			}
		}
		if slowly, slowErr := readAll(iotest.OneByteReader(strings.NewReader(text)), opts); len(slowly) != len(puzzles) || (slowErr == nil) != (err == nil) {
			t.Fatalf("byte by byte, got %v, %v, want %v, %v", slowly, slowErr, puzzles, err)
		}
		_, _ = notation.ReadPuzzle(strings.NewReader(text), opts) // the other purposes must not panic either
		_, _ = readOutput(text)
		first, err := written(notation.JSON, puzzles...)
		if err != nil {
			t.Fatalf("read an invalid position: %v", err)
		}
		again, err := readAll(strings.NewReader(first), options{})
		if second, _ := written(notation.JSON, again...); err != nil || second != first {
			t.Fatalf("%s came back as %s, %v", first, second, err)
		}
	})
}

func FuzzRead(f *testing.F)     { fuzzRead(f, "") }
func FuzzGrid(f *testing.F)     { fuzzRead(f, notation.Grid) }
func FuzzCols(f *testing.F)     { fuzzRead(f, notation.Cols) }
func FuzzLeetCode(f *testing.F) { fuzzRead(f, notation.LeetCode) }
func FuzzJSON(f *testing.F)     { fuzzRead(f, notation.JSON) }
func FuzzFEN(f *testing.F)      { fuzzRead(f, notation.FEN) }
func FuzzSquares(f *testing.F)  { fuzzRead(f, notation.Squares) }
func FuzzEssence(f *testing.F)  { fuzzRead(f, notation.Essence) }
func FuzzMiniZinc(f *testing.F) { fuzzRead(f, notation.MiniZinc) }
func FuzzDIMACS(f *testing.F)   { fuzzRead(f, notation.DIMACS) }
func FuzzASP(f *testing.F)      { fuzzRead(f, notation.ASP) }

// A stream's puzzles must come in the order of their lines, and be valid. One that is no stream gives what ReadPuzzle gives.
func FuzzReadPuzzles(f *testing.F) {
	f.Add(".Q..\n....\n..#.\n....\n\nPuzzle 2\n...\n...\nQ..\n")
	f.Add("{\"n\":4}\n// a note\n{\n\"n\": 5, \"queens\": [[0, 1]]\n}\n{\"n\":\nn = 3\n")
	f.Fuzz(func(t *testing.T, text string) {
		_, notOne := notation.ReadPuzzle(strings.NewReader(text), options{})
		records, line := 0, 0
		for record, err := range notation.ReadPuzzles(strings.NewReader(text), options{}) {
			if record.Line < line || record.Line == 0 && (records > 0 || (err == nil) != (notOne == nil)) {
				t.Fatalf("after line %d came %+v, %v, and ReadPuzzle gave %v", line, record, err, notOne)
			}
			if _, invalid := written(notation.JSON, record.Puzzle); err == nil && invalid != nil {
				t.Fatalf("read an invalid position: %v", invalid)
			}
			records, line = records+1, record.Line
		}
		if records == 0 || line > 0 && records < 2 {
			t.Fatalf("got %d records, the last on line %d", records, line)
		}
	})
}

func FuzzParseSquare(f *testing.F) {
	f.Add("b4", 8)
	f.Add(" 4, 1", 8)
	f.Add("AB30", 30)
	f.Add("zzzzzzzzzz1", 1<<30)
	f.Fuzz(func(t *testing.T, text string, n int) {
		s, err := notation.ParseSquare(text, n)
		if err != nil {
			return
		}
		name := notation.SquareName(s, n)
		if again, err := notation.ParseSquare(name, n); again != s || err != nil || min(s.Row, s.Col) < 0 || max(s.Row, s.Col) >= n {
			t.Fatalf("%q is %v, whose name %s is %v, %v", text, s, name, again, err)
		}
	})
}
