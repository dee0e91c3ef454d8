package cli

import (
	"context"
	"errors"
	"io"
	"iter"
	"testing"
	"testing/synctest"

	"github.com/spf13/cobra"

	"github.com/nqueens/nqueens"
)

// TestListDoesNotWaitForTheNextBoard gives list a search that finds one board
// and then nothing until it is stopped.
func TestListDoesNotWaitForTheNextBoard(t *testing.T) {
	find := func(ctx context.Context) iter.Seq2[nqueens.Board, error] {
		return func(yield func(nqueens.Board, error) bool) {
			if yield(nqueens.Board{1, 3, 0, 2}, nil) {
				<-ctx.Done()
				yield(nil, context.Cause(ctx))
			}
		}
	}
	synctest.Test(t, func(t *testing.T) {
		reader, writer := io.Pipe()
		cmd := new(cobra.Command)
		cmd.SetContext(t.Context())
		cmd.SetOut(writer)
		result := make(chan error)
		go func() { result <- new(listFlags).writeAll(cmd, nqueens.Puzzle{}, newProgressBar(io.Discard, 0), find) }()

		row := make([]byte, 4)
		if _, err := io.ReadFull(reader, row); err != nil || string(row) != ".Q.." {
			t.Errorf("read %q, %v", row, err)
		}
		reader.Close()
		if err := <-result; !errors.Is(err, io.ErrClosedPipe) {
			t.Errorf("once the reader has left, the listing ends with %v", err)
		}
	})
}
