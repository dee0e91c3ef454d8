package cli

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/internal/grade"
	"github.com/nqueens/nqueens/notation"
)

type solveFlags struct {
	puzzle  puzzleFlags
	output  outputFlags
	opts    nqueens.SolveOptions
	timeout durationFlag
}

// maxDefaultGridN is the largest board that solve prints as a grid by default.
const maxDefaultGridN = 64

func newSolveCommand() *cobra.Command {
	flags := solveFlags{opts: nqueens.SolveOptions{Seed: rand.Uint64()}}
	cmd := &cobra.Command{
		Use:   "solve N|FILE",
		Short: "Find one solution of a board of any size, or complete a puzzle",
		Long: `Print one solution of an empty N × N board, or one completion of a puzzle: a
position with given queens, blocked squares or excluded diagonals, from a file
(- for stdin), from flags, or both. The default format is grid up to N = 64 and
cols above.

The exit status is 0 with a board, 1 if it is proved that none exists, and 3 at
--timeout.`,
		Example: `  nqueens solve 8
  nqueens solve 1000000000 -o huge.txt      by construction, in constant memory
  nqueens solve 1000 --random --seed 7
  nqueens solve 8 --queen b4 --queen d5 --block a1
  nqueens solve 8 --exclude-diagonal a1-h8 -o board.svg
  nqueens solve blocked.param --timeout 30s`,
		Args: oneArgument("a board size or a puzzle file"),
		RunE: func(cmd *cobra.Command, args []string) error {
			ctx, cancel := withTimeout(cmd.Context(), time.Duration(flags.timeout))
			defer cancel()
			cmd.SetContext(ctx) // the limit covers writing too, which is all that a construction does
			err := solve(cmd, args[0], &flags)
			if errors.Is(err, nqueens.ErrNoSolution) {
				return answerIsNo(err)
			}
			return err
		},
	}
	flags.puzzle.addTo(cmd)
	flags.output.addTo(cmd)
	cmd.Flags().BoolVar(&flags.opts.Random, "random", false, "choose the solution at random, for N up to 100000000")
	cmd.Flags().Var(&settingFlag{kind: "int", set: func(text string) (err error) {
		flags.opts.Seed, err = strconv.ParseUint(text, 10, 64)
		if err != nil {
			return fmt.Errorf("it must be a whole number from 0 to %d", uint64(math.MaxUint64))
		}
		return nil
	}}, "seed", "make --random repeatable: the same seed gives the same board")
	cmd.Flags().Var(&flags.timeout, "timeout", "give up after this long, such as 30s, with exit status 3")
	return cmd
}

func solve(cmd *cobra.Command, arg string, flags *solveFlags) error {
	if cmd.Flags().Changed("seed") && !flags.opts.Random {
		return errors.New("--seed only steers --random; add --random, or leave --seed out")
	}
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
		if !flags.opts.Random && len(p.Queens)+len(p.Blocked)+len(p.ExcludedDiags)+len(p.ExcludedAntis) == 0 {
			cols, err := nqueens.Construct(p.N)
			if err != nil {
				return err
			}
			return w.WriteColumns(p.N, cols)
		}
		b, err := nqueens.Solve(cmd.Context(), p, flags.opts)
		if err != nil {
			return grade.WithChessNames(err, p.N)
		}
		return flags.output.completionWriter(w, p)(b)
	})
}
