package cli

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"math/rand/v2"
	"strconv"
	"strings"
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
	skip      uint64
	sample    int
	seed      uint64
	json      bool
	unique    bool
	threads   int
	algorithm *textbook.Algorithm
	puzzle    puzzleFlags
}

func newListCommand() *cobra.Command {
	flags := listFlags{seed: rand.Uint64()}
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
  nqueens list 17 --skip 61234567 --limit 1
  nqueens list 12 --sample 5 --seed 7      five boards, drawn uniformly
  nqueens list 8 --base 1 --format cols    columns counted from 1
  nqueens list 8 --queen b4 --queen d5`,
		Args: oneArgument("a board size from 0 to 32 or a puzzle file"),
		RunE: flags.run,
	}
	flags.output.addTo(cmd)
	cmd.Flags().Var(positiveFlag(&flags.limit), "limit", "stop after this many boards")
	cmd.Flags().Var(flagValue[uint64]{&flags.skip, "int", parseSkip}, "skip", "start at this solution, counted from 0")
	cmd.Flags().Var(positiveFlag(&flags.sample), "sample", "draw this many boards uniformly, with repeats, by counting")
	addSeedFlag(cmd, &flags.seed, "make --sample repeatable")
	cmd.Flags().BoolVar(&flags.json, "json", false, "print a JSON line for each board, as --format json does")
	cmd.Flags().BoolVar(&flags.unique, "unique", false, "list only the smallest board of each symmetry class")
	addTimeoutFlag(cmd, timeoutUsage)
	addAlgorithmFlag(cmd, &flags.algorithm)
	flags.puzzle.addTo(cmd)
	cmd.Flags().Var(positiveFlag(&flags.threads), "threads", "threads to use (default: every core)")
	flags.puzzle.input.addTo(cmd)
	describeSharedBase(cmd)
	return cmd
}

// parseSkip takes any whole number. One that is too large for 64 bits is
// past the end of every list that can be counted.
func parseSkip(text string) (uint64, error) {
	skip, err := strconv.ParseUint(text, 10, 64)
	return skip, mustBe("a whole number, 0 or more", err == nil || strings.Trim(text, "0123456789") == "" && text != "")
}

// conflict returns an error for the first flag that does not go with the others.
func (f *listFlags) conflict(cmd *cobra.Command, isPuzzle bool) (err error) {
	const needsCounts = "does not go with --skip or --sample, which work by counting every solution; leave it out"
	skips := cmd.Flags().Changed("skip")
	switch {
	case skips && f.sample > 0:
		return errors.New("--skip does not go with --sample; leave one of them out")
	case f.json && cmd.Flags().Changed("format"):
		return errFormatWithJSON
	case skips || f.sample > 0:
		err = refuseFlags(cmd, needsCounts, "unique", "algorithm")
	case isPuzzle:
		err = refuseFlags(cmd, notForPuzzles, "unique", "algorithm", "threads")
	}
	if f.sample == 0 {
		err = cmp.Or(err, refuseFlags(cmd, "only steers --sample; add that, or leave --seed out", "seed"))
	}
	return err
}

func (f *listFlags) run(cmd *cobra.Command, args []string) error {
	if f.json {
		f.output.format = notation.JSON
	}
	if err := cmp.Or(f.output.path.refuseInputs(filesAmong(args)...), shareBase(&f.puzzle, &f.output, args)); err != nil {
		return err
	}
	isPuzzle := f.puzzle.isPuzzle(cmd, args[0])
	p, err := f.puzzle.load(cmd.Context(), cmd, args[0])
	err = cmp.Or(f.puzzle.checkSearchSize(cmd, args[0]), err, f.conflict(cmd, isPuzzle))
	if err == nil && f.algorithm != nil {
		err = checkAlgorithm(f.algorithm, p.N, f.threads)
	}
	if err != nil {
		return err
	}
	bar := newProgressBar(cmd.ErrOrStderr(), 0)
	defer bar.clear()
	counting := nqueens.CountOptions{Threads: f.threads, Progress: bar.show}
	return f.writeAll(cmd, p, bar, func(ctx context.Context) iter.Seq2[nqueens.Board, error] {
		switch {
		case f.sample > 0:
			return p.Sample(ctx, f.sample, f.seed, counting)
		case f.skip > 0:
			return p.SolutionsFrom(ctx, f.skip, counting)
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
	cmd *cobra.Command, p nqueens.Puzzle, bar *progressBar, find func(context.Context) iter.Seq2[nqueens.Board, error],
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
			if written == 0 {
				bar.clear()
			}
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
		bar.clear()
		if written == 0 && f.skip > 0 {
			tellPerson(cmd, "There are no more solutions than --skip leaves out, so the list is empty.")
		} else if written == 0 {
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
