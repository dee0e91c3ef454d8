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
cols above. Several files give a line each, and one that fails does not stop
the rest. If any of them is bad, or none is solved, -o writes nothing.

The exit status is 0 with a board, 1 if it is proved that none exists, and 3 at
--timeout or if a local search gives up.`,
		Example: `  nqueens solve 8
  nqueens solve 1000000000 -o huge.txt      by construction, in constant memory
  nqueens solve 1000 --random --seed 7
  nqueens solve 1000 --algorithm min-conflicts
  nqueens solve 8 --queen b4 --queen d5 --block a1
  nqueens solve 8 --exclude-diagonal a1-h8 -o board.svg
  nqueens solve *.param --timeout 60s --json`,
		Args: func(cmd *cobra.Command, args []string) error {
			return oneArgument("a board size or a puzzle file")(cmd, args[:min(len(args), 1)])
		},
		RunE: flags.run,
	}
	flags.output.addTo(cmd)
	cmd.Flags().BoolVar(&flags.opts.Random, "random", false, "choose the solution at random, for N up to 100000000")
	addSeedFlag(cmd, &flags.opts.Seed, "make --random or a local search repeatable")
	cmd.Flags().Var(durationFlag(&flags.timeout), "timeout", "give up on a puzzle after this long, with exit status 3")
	cmd.Flags().BoolVar(&flags.json, "json", false, "print a JSON line for each puzzle: verdict, board, time, nodes")
	flags.search.addTo(cmd)
	flags.puzzle.addTo(cmd)
	flags.search.addLocalTo(cmd)
	flags.puzzle.input.addTo(cmd)
	return cmd
}

func (f *solveFlags) run(cmd *cobra.Command, args []string) error {
	args = expandWildcards(args)
	if err := cmp.Or(f.output.path.refuseInputs(filesAmong(args)...), f.prepareSearch(cmd)); err != nil {
		return err
	}
	f.search.announceSeed(cmd)
	if len(args) > 1 || f.json {
		return f.solveBatch(cmd, args)
	}
	// The limit is for each puzzle, so addTimeoutFlag does not fit. For a single
	// puzzle it covers the writing too, which is all that a construction does.
	ctx, cancel := withTimeout(cmd.Context(), f.timeout)
	defer cancel()
	cmd.SetContext(ctx)
	p, err := f.puzzle.load(ctx, cmd, args[0])
	if err != nil {
		return err
	}
	return f.output.write(cmd, gridOr(notation.Cols, p.N), p.N, func(w *notation.Writer) error {
		cols, err := f.find(ctx, p)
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
	}
	return err
}

// find returns the columns of a completion. Those of an empty board are computed as they are read.
func (f *solveFlags) find(ctx context.Context, p nqueens.Puzzle) (iter.Seq[int], error) {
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
	b, err := nqueens.Solve(ctx, p, f.opts)
	return slices.Values(b), grade.WithChessNames(err, p.N)
}

func (f *solveFlags) writeSolution(w *notation.Writer, p nqueens.Puzzle, cols iter.Seq[int]) error {
	if f.output.draws() {
		return f.output.completionWriter(w, p)(slices.Collect(cols))
	}
	return w.WriteColumns(p.N, cols)
}
