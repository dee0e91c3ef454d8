package cli

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/spf13/cobra"

	"github.com/nqueens/nqueens"
)

// countFlags are the options of count.
type countFlags struct {
	backendFlags
	answerFlags
	estimate bool
	timeout  durationFlag

	checkpoint string
	part       partFlag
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
	addCheckpointFlag(cmd, &flags.checkpoint)
	cmd.Flags().Var(&flags.part, "part", "count only share I of K, such as 3/8, for nqueens merge to add up")
	flags.backendFlags.addTo(cmd)
	flags.puzzle.input.addTo(cmd)
	return cmd
}

func runCount(ctx context.Context, cmd *cobra.Command, arg string, flags *countFlags) (err error) {
	var p nqueens.Puzzle
	isPuzzle := !isSize(arg) || flags.puzzle.given(cmd)
	if isPuzzle {
		p, err = flags.puzzle.load(ctx, cmd, arg)
	} else {
		p.N, err = parseSearchSize(arg)
	}
	if err := cmp.Or(err, flags.conflict(cmd, isPuzzle)); err != nil {
		return err
	}
	start := time.Now()
	var result nqueens.Result
	switch {
	case flags.estimate:
		return estimate(ctx, cmd, p.N, flags)
	case flags.algorithm.chosen != nil:
		result, err = countWithAlgorithm(ctx, p.N, flags)
	case cmd.Flags().Changed("checkpoint"):
		result, err = countWithCheckpoint(ctx, cmd, p.N, flags)
	default:
		bar := newProgressBar(cmd.ErrOrStderr(), 0)
		opts := nqueens.CountOptions{Threads: int(flags.threads), Kernel: flags.kernelWithDevices(), Progress: bar.show}
		if !isPuzzle {
			opts.Progress = showWithAdvice(bar, flags.usesGPU())
		}
		result, err = p.CountWith(ctx, opts)
		bar.clear()
	}
	if err != nil || flags.part.given() { // A part has no total to print.
		return err
	}
	a := newAnswer(p.N, result, time.Since(start))
	a.Algorithm = flags.algorithm.String()
	return flags.printCount(cmd, a)
}

// conflict returns an error for the first flag that does not go with the others.
func (f *countFlags) conflict(cmd *cobra.Command, isPuzzle bool) error {
	const (
		notForAlgorithm = "belongs to the checkerboard engine, not to --algorithm; leave one of them out"
		notForPart      = "does not go with --part, which prints no count; give it to nqueens merge"
	)
	hasAlgorithm := f.algorithm.chosen != nil
	saves := cmd.Flags().Changed("checkpoint") || f.part.given()
	for _, rule := range []struct {
		broken    bool
		flag, why string
	}{
		{isPuzzle && saves, "--checkpoint or --part", notForPuzzles},
		{isPuzzle && f.unique, "--unique", notForPuzzles},
		{isPuzzle && hasAlgorithm, "--algorithm", notForPuzzles},
		{isPuzzle && f.estimate, "--estimate", notForPuzzles},
		{hasAlgorithm && saves, "--checkpoint or --part", notForAlgorithm},
		{hasAlgorithm && cmd.Flags().Changed("kernel"), "--kernel", notForAlgorithm},
		{hasAlgorithm && f.estimate, "--estimate", notForAlgorithm},
		{f.part.given() && f.unique, "--unique", notForPart},
		{f.part.given() && f.json, "--json", notForPart},
		{f.estimate && saves, "--estimate", "counts nothing, so it takes neither --checkpoint nor --part"},
		{f.estimate && f.unique, "--unique", "does not apply to --estimate, which prints no count"},
		{f.part.given() && !cmd.Flags().Changed("checkpoint"), "--part", "needs --checkpoint FILE to keep its results in"},
	} {
		if rule.broken {
			return errors.New(rule.flag + " " + rule.why)
		}
	}
	return nil
}
