package cli

import (
	"context"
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

// maxDefaultGridN is the largest board that solve prints as a grid by default.
const maxDefaultGridN = 64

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
		RunE: func(cmd *cobra.Command, args []string) error {
			args = expandWildcards(args)
			if err := flags.output.path.refuseInputs(cmd, filesAmong(args)...); err != nil {
				return err
			}
			if err := flags.search.prepareSolve(cmd, flags.opts.Seed); err != nil {
				return err
			}
			if len(args) > 1 || flags.json {
				return solveBatch(cmd, args, &flags)
			}
			ctx, cancel := withTimeout(cmd.Context(), flags.timeout)
			defer cancel()
			cmd.SetContext(ctx) // The limit covers writing too, which is all that a construction does.
			return solve(cmd, args[0], &flags)
		},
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

func solve(cmd *cobra.Command, arg string, flags *solveFlags) error {
	p, err := flags.puzzle.load(cmd.Context(), cmd, arg)
	if err != nil {
		return err
	}
	format := notation.Grid
	if p.N > maxDefaultGridN {
		format = notation.Cols
	}
	if err := flags.output.chosen(format).CheckSize(p.N); err != nil {
		return err
	}
	return flags.output.write(cmd, format, func(w *notation.Writer) error {
		cols, err := flags.find(cmd.Context(), p)
		if err != nil {
			return err
		}
		return flags.writeSolution(w, p, cols)
	})
}

// find returns the columns of a completion. Those of an empty board are computed as they are read.
func (f *solveFlags) find(ctx context.Context, p nqueens.Puzzle) (iter.Seq[int], error) {
	if f.search.name != "" {
		b, err := f.search.solve(ctx, p)
		return slices.Values(b), err
	}
	if !f.opts.Random && len(p.Queens)+len(p.Blocked)+len(p.ExcludedDiags)+len(p.ExcludedAntis) == 0 {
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
