package cli

import (
	"context"
	"iter"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/internal/lesson"
	"github.com/nqueens/nqueens/notation"
)

type listFlags struct {
	output    outputFlags
	limit     positiveFlag
	unique    bool
	threads   positiveFlag
	timeout   durationFlag
	algorithm algorithmFlag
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
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := flags.output.path.refuseInputs(cmd, filesAmong(args)...); err != nil {
				return err
			}
			ctx, cancel := withTimeout(cmd.Context(), time.Duration(flags.timeout))
			defer cancel()
			cmd.SetContext(ctx)
			return list(cmd, args[0], &flags)
		},
	}
	flags.output.addTo(cmd)
	cmd.Flags().Var(&flags.limit, "limit", "stop after this many boards")
	cmd.Flags().BoolVar(&flags.unique, "unique", false, "list only the smallest board of each symmetry class")
	flags.timeout.addTimeoutTo(cmd)
	flags.algorithm.addTo(cmd)
	flags.puzzle.addTo(cmd)
	cmd.Flags().Var(&flags.threads, "threads", "threads to use (default: every core)")
	flags.puzzle.input.addTo(cmd)
	return cmd
}

// A boardSearch yields boards until its context ends.
type boardSearch func(context.Context) iter.Seq2[nqueens.Board, error]

func list(cmd *cobra.Command, arg string, flags *listFlags) error {
	if !isSize(arg) || flags.puzzle.given(cmd) {
		return listCompletions(cmd, arg, flags)
	}
	n, err := parseSearchSize(arg)
	if err == nil && flags.algorithm.chosen != nil {
		err = flags.algorithm.check(n, flags.threads)
	}
	if err != nil {
		return err
	}
	return flags.writeAll(cmd, nqueens.Puzzle{N: n}, func(ctx context.Context) iter.Seq2[nqueens.Board, error] {
		if a := flags.algorithm.chosen; a != nil {
			return lesson.Solutions(ctx, a, n, flags.unique)
		}
		return nqueens.Solutions(ctx, n, nqueens.ListOptions{Unique: flags.unique, Threads: int(flags.threads)})
	})
}

func listCompletions(cmd *cobra.Command, arg string, flags *listFlags) error {
	p, err := flags.puzzle.load(cmd.Context(), cmd, arg)
	if err != nil {
		return err
	}
	if err := refuseFlags(cmd, notForPuzzles, "unique", "algorithm", "threads"); err != nil {
		return err
	}
	if err := flags.output.chosen(notation.Grid).CheckSize(p.N); err != nil {
		return err
	}
	return flags.writeAll(cmd, p, p.Solutions)
}

// writeAll writes the boards that a search finds for p, up to --limit, as the output flags say.
func (f *listFlags) writeAll(cmd *cobra.Command, p nqueens.Puzzle, find boardSearch) error {
	return f.output.write(cmd, notation.Grid, func(w *notation.Writer) error {
		var flusher sync.WaitGroup
		defer flusher.Wait()
		ctx, cancel := context.WithCancelCause(cmd.Context())
		defer cancel(nil)
		flushing := flushingWriter{w: w, write: f.output.completionWriter(w, p)}
		flusher.Go(func() { cancel(flushing.keepFlushing(ctx)) })

		written := 0
		for b, err := range find(ctx) {
			if err == nil {
				err = flushing.writeBoard(b)
			}
			written++
			if err != nil || written == int(f.limit) {
				return err
			}
		}
		if written == 0 && isTerminal(cmd.ErrOrStderr()) {
			cmd.PrintErrln("No solution exists, so the list is empty.")
		}
		return nil
	})
}

// A flushingWriter flushes its buffer at short intervals, so that a board appears
// at once even if the search needs minutes to find the next.
type flushingWriter struct {
	mu    sync.Mutex
	w     *notation.Writer
	write func(nqueens.Board) error // to w
}

func (p *flushingWriter) writeBoard(b nqueens.Board) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.write(b)
}

// keepFlushing returns when ctx ends or a write fails.
func (p *flushingWriter) keepFlushing(ctx context.Context) (err error) {
	tick := time.Tick(50 * time.Millisecond)
	for err == nil {
		select {
		case <-ctx.Done():
			return nil
		case <-tick:
			p.mu.Lock()
			err = p.w.Flush()
			p.mu.Unlock()
		}
	}
	return err
}
