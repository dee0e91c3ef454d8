package cli

import (
	"context"
	"fmt"
	"iter"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/internal/await"
	"github.com/nqueens/nqueens/notation"
)

// A puzzleInput is one puzzle of an N|FILE argument, or the reason why it could not be read.
type puzzleInput struct {
	arg    string
	line   int // where it starts in a stream; 0 if the argument is not one
	puzzle nqueens.Puzzle
	err    error
	start  time.Time // from when its --timeout runs
}

// name tells the puzzles of a batch apart.
func (in puzzleInput) name() string {
	if in.line == 0 {
		return inputName(in.arg)
	}
	return fmt.Sprintf("%s:%d", inputName(in.arg), in.line)
}

// loadAll is load for an argument that may be a stream. It reads the first puzzle at once, within the
// time limit. The sequence starts with that one and reads the others as they are wanted, so it serves one loop.
func (f *puzzleFlags) loadAll(
	cmd *cobra.Command, arg string, limit time.Duration,
) (first puzzleInput, all iter.Seq[puzzleInput]) {
	start := time.Now()
	ctx, cancel := withTimeoutSince(cmd.Context(), start, limit)
	defer cancel()
	if isSize(arg) {
		p, err := f.load(ctx, cmd, arg)
		first = puzzleInput{arg, 0, p, err, start}
		return first, slices.Values([]puzzleInput{first})
	}
	// The limit ends the reading only while the first puzzle is awaited.
	// A slow source of the others is no fault of theirs.
	reading, abandon := context.WithCancel(cmd.Context())
	defer context.AfterFunc(ctx, abandon)()
	next, stop := iter.Pull(f.read(reading, cmd, arg))
	// A huge puzzle is parsed for seconds after its last byte, and that cannot be interrupted.
	first, err := await.Call(ctx, func() (puzzleInput, error) {
		in, _ := next()
		if in.line == 0 || ctx.Err() != nil {
			stop()
		}
		return in, context.Cause(ctx)
	})
	if err != nil {
		first = puzzleInput{arg: arg, err: err}
	}
	first.start = start
	return first, func(yield func(puzzleInput) bool) {
		if first.line == 0 {
			yield(first)
			return
		}
		defer stop()
		for in, ok := first, true; ok && yield(in); {
			in, ok = next()
		}
	}
}

// read yields the puzzles of a file, with the flags added to each.
func (f *puzzleFlags) read(ctx context.Context, cmd *cobra.Command, path string) iter.Seq[puzzleInput] {
	return func(yield func(puzzleInput) bool) {
		file := openInterruptibly(ctx, cmd, path)
		defer file.Close()
		for record, err := range notation.ReadPuzzles(file, f.input.opts) {
			if err == nil {
				err = f.addToPuzzle(&record.Puzzle)
			} else if record.Line == 0 {
				err = explainMissing(path, inFile(path, err))
			}
			if !yield(puzzleInput{path, record.Line, record.Puzzle, err, time.Now()}) {
				return
			}
		}
	}
}
