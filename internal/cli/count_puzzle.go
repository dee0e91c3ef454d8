package cli

import (
	"context"
	"errors"
	"time"

	"github.com/spf13/cobra"

	"github.com/nqueens/nqueens"
)

func countCompletions(ctx context.Context, cmd *cobra.Command, arg string, flags *countFlags) error {
	p, err := flags.puzzle.load(ctx, cmd, arg)
	if err != nil {
		return err
	}
	if flags.checkpoint.given(cmd) {
		return errors.New("--checkpoint or --part " + notForPuzzles)
	}
	if err := refuseFlags(cmd, notForPuzzles, "unique", "algorithm", "estimate"); err != nil {
		return err
	}
	start := time.Now()
	bar := newProgressBar(cmd.ErrOrStderr(), 0)
	result, err := p.CountWith(ctx, nqueens.CountOptions{
		Threads: int(flags.threads), Kernel: flags.kernel, Progress: bar.show,
	})
	bar.clear()
	if err != nil {
		return err
	}
	a := answer{n: p.N, total: result.Total, elapsed: time.Since(start), threads: result.Threads, kernel: result.Kernel}
	if result.Claimed != nil { // The puzzle was just an empty board.
		return flags.printCount(cmd, a)
	}
	return flags.print(cmd.OutOrStdout(), a)
}
