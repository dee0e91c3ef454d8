package cli

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/internal/grade"
	"github.com/nqueens/nqueens/notation"
)

type solveFlags struct {
	puzzle  puzzleFlags
	output  outputFlags
	search  searchFlags
	opts    nqueens.SolveOptions
	timeout time.Duration
	json    bool
}

func newSolveCommand() *cobra.Command {
	flags := solveFlags{opts: nqueens.SolveOptions{Seed: rand.Uint64()}}
	cmd := &cobra.Command{
		Use:   "solve N|FILE...",
		Short: "Find one solution of a board of any size, or complete a puzzle",
		Long: `Print one solution of an empty N × N board, or one completion of a puzzle: a
position with given queens, blocked squares or excluded diagonals, from a file
(- for stdin), from flags, or both. The default format is grid up to N = 64 and
cols above. Several files, or a file of several puzzles as JSON lines or grids,
give a line for each puzzle, and one that fails does not stop the rest. If any
of them is bad, or none is solved, -o writes nothing.

--random is exactly uniform where a count takes about a second or less, as for
N up to 18. Elsewhere it says that it is not.

The exit status is 0 with a board, 1 if it is proved that none exists, and 3 at
--timeout or if a local search gives up.`,
		Example: `  nqueens solve 8
  nqueens solve 1000000000 -o huge.txt      by construction, in constant memory
  nqueens solve 1000 --random --seed 7
  nqueens solve 1000 --algorithm min-conflicts
  nqueens solve 8 --queen b4 --queen d5 --block a1
  nqueens solve 8 --exclude-diagonal a1-h8 -o board.svg
  nqueens solve 8 --base 1 --format cols    columns counted from 1
  nqueens generate 8 --count 5 | nqueens solve -
  nqueens solve *.param --timeout 60s --json`,
		Args: func(cmd *cobra.Command, args []string) error {
			return oneArgument("a board size or a puzzle file")(cmd, args[:min(len(args), 1)])
		},
		RunE: flags.run,
	}
	flags.output.addTo(cmd)
	cmd.Flags().BoolVar(&flags.opts.Random, "random", false, "choose the solution at random, for N up to 100000000")
	addSeedFlag(cmd, &flags.opts.Seed, "make --random or a local search repeatable")
	cmd.Flags().Var(positiveFlag(&flags.opts.Count.Threads), "threads",
		"threads for the counts of a uniform --random (default: every core)")
	cmd.Flags().Var(durationFlag(&flags.timeout), "timeout", "give up on a puzzle after this long, with exit status 3")
	cmd.Flags().BoolVar(&flags.json, "json", false, "print a JSON line for each puzzle: verdict, board, time, nodes")
	flags.search.addTo(cmd)
	flags.puzzle.addTo(cmd)
	flags.search.addLocalTo(cmd)
	flags.puzzle.input.addTo(cmd)
	describeSharedBase(cmd)
	return cmd
}

func (f *solveFlags) run(cmd *cobra.Command, args []string) error {
	args = expandWildcards(args)
	err := f.output.path.refuseInputs(filesAmong(args)...)
	err = cmp.Or(err, f.prepareSearch(cmd), shareBase(&f.puzzle, &f.output, args))
	if f.json {
		const notForJSON = "does not go with --json, which prints its own lines to stdout"
		err = cmp.Or(err, refuseFlags(cmd, notForJSON, "format", "output"))
	}
	if err != nil {
		return err
	}
	f.search.announceSeed(cmd)
	first, all := f.puzzle.loadAll(cmd, args[0], f.timeout)
	if len(args) > 1 || f.json || first.line > 0 {
		return f.solveBatch(cmd, all, args[1:])
	} else if first.err != nil {
		return first.err
	}
	// The limit is for each puzzle, so addTimeoutFlag does not fit. For a single
	// puzzle it covers the writing too, which is all that a construction does.
	ctx, cancel := withTimeoutSince(cmd.Context(), first.start, f.timeout)
	defer cancel()
	cmd.SetContext(ctx)
	p := first.puzzle
	return f.output.write(cmd, gridOr(notation.Cols, p.N), p.N, func(w *notation.Writer) error {
		cols, err := f.find(ctx, cmd, p, "nqueens")
		if err != nil {
			return err
		}
		return f.writeSolution(w, p, cols)
	})
}

// prepareSearch checks the flags that concern --algorithm, and passes --seed on to it.
func (f *solveFlags) prepareSearch(cmd *cobra.Command) error {
	f.search.opts.Seed = f.opts.Seed
	err := f.search.prepare(cmd)
	switch {
	case f.search.name != "" && f.opts.Random:
		return errors.New("--random does not go with --algorithm; leave one of them out")
	case f.search.local == nil && !f.opts.Random && cmd.Flags().Changed("seed"):
		return errors.New("--seed only steers --random or a local search; add one, or leave --seed out")
	case !f.opts.Random && cmd.Flags().Changed("threads"):
		return errors.New("--threads only serves --random, since the search has one thread; leave it out")
	}
	return err
}

// find returns the columns of a completion. Those of an empty board are computed as they are read.
// If a random board is not uniform, it says so after a label.
func (f *solveFlags) find(
	ctx context.Context, cmd *cobra.Command, p nqueens.Puzzle, label string,
) (iter.Seq[int], error) {
	isEmpty := len(p.Queens)+len(p.Blocked)+len(p.ExcludedDiags)+len(p.ExcludedAntis) == 0
	switch {
	case f.search.name != "" && !isEmpty:
		return nil, errors.New("--algorithm " + notForPuzzles)
	case f.search.name != "":
		b, err := f.search.solve(ctx, p.N)
		return slices.Values(b), err
	case isEmpty && !f.opts.Random:
		return nqueens.Construct(p.N)
	}
	bar := newProgressBar(cmd.ErrOrStderr(), 0)
	f.opts.Count.Progress = bar.show
	f.opts.Uniform = new(bool)
	b, err := nqueens.Solve(ctx, p, f.opts)
	bar.clear()
	if err == nil && f.opts.Random && !*f.opts.Uniform {
		cmd.PrintErrln(label + ": this draw is not uniform, since the solutions take too long to count; " +
			"list --sample takes that time")
	}
	return slices.Values(b), grade.WithChessNames(err, p.N)
}

func (f *solveFlags) writeSolution(w *notation.Writer, p nqueens.Puzzle, cols iter.Seq[int]) error {
	if f.output.draws() {
		return f.output.completionWriter(w, p)(slices.Collect(cols))
	}
	return w.WriteColumns(p.N, cols)
}
