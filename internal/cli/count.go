package cli

import (
	"context"
	"time"

	"github.com/spf13/cobra"
)

// countFlags are the options of count. It has four routes: a back end, a
// back end with a checkpoint, a textbook algorithm, and a puzzle's completions.
type countFlags struct {
	backendFlags
	answerFlags
	estimate bool
	timeout  durationFlag

	checkpoint checkpointFlags
	algorithm  algorithmFlag
	puzzle     puzzleFlags
}

func newCountCommand() *cobra.Command {
	var flags countFlags
	cmd := &cobra.Command{
		Use:   "count N|FILE",
		Short: "Count the solutions of a board, or the completions of a puzzle",
		Example: `  nqueens count 18
  nqueens count 8 --unique                 up to turns and flips
  nqueens count 26 --estimate              how long would it take here?
  nqueens count 23 --checkpoint q23.ckpt   stop and resume at will
  nqueens count 24 --kernel gpu
  nqueens count 12 --algorithm backtrack
  nqueens count 8 --queen b4 --queen d5`,
		Args: oneArgument("a board size from 0 to 32 or a puzzle file"),
		RunE: func(cmd *cobra.Command, args []string) error {
			ctx, cancel := withTimeout(cmd.Context(), time.Duration(flags.timeout))
			defer cancel()
			return runCount(ctx, cmd, args[0], &flags)
		},
	}
	flags.answerFlags.addTo(cmd)
	cmd.Flags().BoolVar(&flags.estimate, "estimate", false, "project the time and memory, in about a minute at most")
	flags.timeout.addTimeoutTo(cmd)
	flags.algorithm.addTo(cmd)
	flags.puzzle.addTo(cmd)
	flags.checkpoint.addTo(cmd)
	flags.backendFlags.addTo(cmd)
	flags.puzzle.input.addTo(cmd)
	return cmd
}

func runCount(ctx context.Context, cmd *cobra.Command, arg string, flags *countFlags) error {
	if !isSize(arg) || flags.puzzle.given(cmd) {
		return countCompletions(ctx, cmd, arg, flags)
	}
	n, err := parseSearchSize(arg)
	switch {
	case err != nil:
		return err
	case cmd.Flags().Changed("algorithm"):
		return countWithAlgorithm(ctx, cmd, n, flags)
	case flags.checkpoint.given(cmd):
		return countWithCheckpoint(ctx, cmd, n, flags)
	}
	return countWithEngine(ctx, cmd, n, flags)
}
