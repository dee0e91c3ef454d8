package cli

import (
	"context"
	"errors"
	"time"

	"github.com/spf13/cobra"
)

func countCompletions(ctx context.Context, cmd *cobra.Command, arg string, flags *countFlags) error {
	p, err := flags.puzzle.load(ctx, cmd, arg)
	if err != nil {
		return err
	}
	if flags.checkpoint.given(cmd) {
		return errors.New("--checkpoint or --part " + notForPuzzles)
	}
	if err := refuseFlags(cmd, notForPuzzles, "unique", "algorithm", "threads", "kernel", "estimate"); err != nil {
		return err
	}
	start := time.Now()
	total, err := p.Count(ctx)
	if err != nil {
		return err
	}
	return flags.print(cmd.OutOrStdout(), answer{n: p.N, total: total, elapsed: time.Since(start)})
}
