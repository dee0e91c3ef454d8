package cli

import (
	"cmp"
	"errors"
	"time"

	"github.com/spf13/cobra"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/internal/checkpoint"
	"github.com/nqueens/nqueens/textbook"
)

// countFlags are the options of count.
type countFlags struct {
	backendFlags
	answerFlags
	estimate bool

	checkpoint string
	part       checkpoint.Part // zero if it was not given
	algorithm  *textbook.Algorithm
	puzzle     puzzleFlags
}

func (f *countFlags) isPart() bool { return f.part.Of != 0 }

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
		RunE: flags.run,
	}
	flags.answerFlags.addTo(cmd)
	cmd.Flags().BoolVar(&flags.estimate, "estimate", false, "project the time and memory, in about a minute at most")
	addTimeoutFlag(cmd, timeoutUsage)
	addAlgorithmFlag(cmd, &flags.algorithm)
	flags.puzzle.addTo(cmd)
	addCheckpointFlag(cmd, &flags.checkpoint)
	part := flagValue[checkpoint.Part]{&flags.part, "I/K", checkpoint.ParsePart}
	cmd.Flags().Var(part, "part", "count only share I of K, such as 3/8, for nqueens merge to add up")
	flags.backendFlags.addTo(cmd)
	flags.puzzle.input.addTo(cmd)
	return cmd
}

func (f *countFlags) run(cmd *cobra.Command, args []string) error {
	p, isPuzzle, err := f.puzzle.loadForSearch(cmd, args[0])
	if err := cmp.Or(err, f.conflict(cmd, isPuzzle)); err != nil {
		return err
	}
	start := time.Now()
	var result nqueens.Result
	switch {
	case f.estimate:
		return estimate(cmd, p.N, f)
	case f.algorithm != nil:
		result, err = countWithAlgorithm(cmd.Context(), p.N, f)
	case cmd.Flags().Changed("checkpoint"):
		result, err = countWithCheckpoint(cmd, p.N, f)
	default:
		bar := newProgressBar(cmd.ErrOrStderr(), 0)
		opts := nqueens.CountOptions{Threads: f.threads, Kernel: f.kernelWithDevices(), Progress: bar.show}
		if !isPuzzle {
			opts.Progress = showWithAdvice(bar, f.usesGPU())
		}
		result, err = p.CountWith(cmd.Context(), opts)
		bar.clear()
	}
	if err != nil || f.isPart() { // A part has no total to print.
		return err
	}
	a := newAnswer(p.N, result, time.Since(start))
	if f.algorithm != nil {
		a.Algorithm = f.algorithm.Name()
	}
	return f.printCount(cmd, a)
}

// conflict returns an error for the first flag that does not go with the others.
func (f *countFlags) conflict(cmd *cobra.Command, isPuzzle bool) error {
	const (
		notForAlgorithm = "belongs to the checkerboard engine, not to --algorithm; leave one of them out"
		notForPart      = "does not go with --part, which prints no count; give it to nqueens merge"
	)
	hasAlgorithm := f.algorithm != nil
	saves := cmd.Flags().Changed("checkpoint") || f.isPart()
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
		{f.isPart() && f.unique, "--unique", notForPart},
		{f.isPart() && f.json, "--json", notForPart},
		{f.estimate && saves, "--estimate", "counts nothing, so it takes neither --checkpoint nor --part"},
		{f.estimate && f.unique, "--unique", "does not apply to --estimate, which prints no count"},
		{f.isPart() && !cmd.Flags().Changed("checkpoint"), "--part", "needs --checkpoint FILE to keep its results in"},
	} {
		if rule.broken {
			return errors.New(rule.flag + " " + rule.why)
		}
	}
	return nil
}
