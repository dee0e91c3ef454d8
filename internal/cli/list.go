package cli

import (
	"cmp"
	"context"
	"iter"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/internal/lesson"
	"github.com/nqueens/nqueens/notation"
	"github.com/nqueens/nqueens/textbook"
)

type listFlags struct {
	output    outputFlags
	limit     int
	unique    bool
	threads   int
	algorithm *textbook.Algorithm
	puzzle    puzzleFlags
}

func newListCommand() *cobra.Command {
	var flags listFlags
	cmd := &cobra.Command{
		Use:   "list N|FILE",
		Short: "List the solutions of a board, or the completions of a puzzle",
		Long: `List every solution of an N × N board, as it is found, in ascending order:
by the column in row 0, then row 1, and so on. With a puzzle file or the puzzle
flags, list its completions; N may then be over 32. The algorithms
forward-checking and dancing-links list in orders of their own.`,
		Example: `  nqueens list 4
  nqueens list 4 --format leetcode
  nqueens list 8 --unique -o classes.svg   the 12 that differ by more than a turn or flip
  nqueens list 30 --limit 1 --format cols
  nqueens list 8 --queen b4 --queen d5`,
		Args: oneArgument("a board size from 0 to 32 or a puzzle file"),
		RunE: flags.run,
	}
	flags.output.addTo(cmd)
	cmd.Flags().Var(positiveFlag(&flags.limit), "limit", "stop after this many boards")
	cmd.Flags().BoolVar(&flags.unique, "unique", false, "list only the smallest board of each symmetry class")
	addTimeoutFlag(cmd, timeoutUsage)
	addAlgorithmFlag(cmd, &flags.algorithm)
	flags.puzzle.addTo(cmd)
	cmd.Flags().Var(positiveFlag(&flags.threads), "threads", "threads to use (default: every core)")
	flags.puzzle.input.addTo(cmd)
	return cmd
}

func (f *listFlags) run(cmd *cobra.Command, args []string) error {
	if err := f.output.path.refuseInputs(filesAmong(args)...); err != nil {
		return err
	}
	p, isPuzzle, err := f.puzzle.loadForSearch(cmd, args[0])
	if isPuzzle {
		err = cmp.Or(err, refuseFlags(cmd, notForPuzzles, "unique", "algorithm", "threads"))
	} else if f.algorithm != nil {
		err = cmp.Or(err, checkAlgorithm(f.algorithm, p.N, f.threads))
	}
	if err != nil {
		return err
	}
	return f.writeAll(cmd, p, func(ctx context.Context) iter.Seq2[nqueens.Board, error] {
		switch {
		case isPuzzle:
			return p.Solutions(ctx)
		case f.algorithm != nil:
			return lesson.Solutions(ctx, f.algorithm, p.N, f.unique)
		}
		return nqueens.Solutions(ctx, p.N, nqueens.ListOptions{Unique: f.unique, Threads: f.threads})
	})
}

// writeAll writes the boards that a search finds for p, up to --limit, as the output flags say.
func (f *listFlags) writeAll(
	cmd *cobra.Command, p nqueens.Puzzle, find func(context.Context) iter.Seq2[nqueens.Board, error],
) error {
	return f.output.write(cmd, notation.Grid, p.N, func(w *notation.Writer) error {
		var mu sync.Mutex // guards w
		var flusher sync.WaitGroup
		defer flusher.Wait()
		ctx, cancel := context.WithCancelCause(cmd.Context())
		defer cancel(nil)
		flusher.Go(func() { cancel(keepFlushing(ctx, w, &mu)) })

		writeBoard := f.output.completionWriter(w, p)
		written := 0
		for b, err := range find(ctx) {
			if err == nil {
				mu.Lock()
				err = writeBoard(b)
				mu.Unlock()
			}
			written++
			if err != nil || written == f.limit {
				return err
			}
		}
		if written == 0 {
			tellPerson(cmd, "No solution exists, so the list is empty.")
		}
		return nil
	})
}

// keepFlushing flushes w at short intervals, so that a board appears at once even if the
// search needs minutes to find the next. It returns when ctx ends or a write fails.
func keepFlushing(ctx context.Context, w *notation.Writer, mu *sync.Mutex) (err error) {
	for tick := time.Tick(50 * time.Millisecond); err == nil; {
		select {
		case <-ctx.Done():
			return nil
		case <-tick:
			mu.Lock()
			err = w.Flush()
			mu.Unlock()
		}
	}
	return err
}
