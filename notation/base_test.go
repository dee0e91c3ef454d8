package notation_test

import (
	"bytes"
	"errors"
	"io"
	"log"
	"os"
	"slices"
	"testing"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/internal/testkit"
	"github.com/nqueens/nqueens/notation"
)

func TestSolutionsCountedFromOneReadBack(t *testing.T) {
	for _, n := range []int{1, 4, 5, 8, 9, 10, 99, 100, 101} {
		var text bytes.Buffer
		var want []nqueens.Board
		w := notation.NewWriter(&text, notation.Cols)
		testkit.Check(t, w.SetBase(1))
		for b, err := range (nqueens.Puzzle{N: n}).Solutions(t.Context()) {
			if len(want)%2 == 0 {
				testkit.Check(t, errors.Join(err, w.WriteBoard(b)))
			} else {
				testkit.Check(t, errors.Join(err, w.WriteColumns(n, slices.Values(b))))
			}
			if want = append(want, b); len(want) == 20 {
				break
			}
		}
		testkit.Check(t, w.Close())
		for _, opts := range []notation.ReadOptions{{}, {Base: new(1)}} {
			var got []nqueens.Board
			for p, err := range notation.Read(bytes.NewReader(text.Bytes()), opts) {
				testkit.Check(t, err)
				got = append(got, testkit.Must(p.Board()))
			}
			if !slices.EqualFunc(got, want, slices.Equal) {
				t.Errorf("size %d: wrote %v, but read back %v", n, want, got)
			}
		}
	}
	testkit.WantError(t, notation.NewWriter(io.Discard, notation.JSON).SetBase(1), "json cannot count from 1")
	testkit.WantError(t, notation.NewWriter(io.Discard, notation.Cols).SetBase(2), "cols cannot count from 2")
}

func ExampleWriter_SetBase() {
	w := notation.NewWriter(os.Stdout, notation.Cols)
	if err := errors.Join(w.SetBase(1), w.WriteBoard(nqueens.Board{1, 3, 0, 2}), w.Close()); err != nil {
		log.Fatal(err)
	}
	// Output: 2 4 1 3
}
