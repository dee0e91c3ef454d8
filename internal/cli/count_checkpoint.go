package cli

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/nqueens/nqueens/internal/checkpoint"
	"github.com/nqueens/nqueens/internal/count"
)

type checkpointFlags struct {
	path string
	part partFlag
}

func (f *checkpointFlags) addTo(cmd *cobra.Command) {
	addCheckpointFlag(cmd, &f.path)
	cmd.Flags().Var(&f.part, "part", "count only share I of K, such as 3/8, for nqueens merge to add up")
}

func (*checkpointFlags) given(cmd *cobra.Command) bool {
	return cmd.Flags().Changed("checkpoint") || cmd.Flags().Changed("part")
}

// A partFlag is zero if it was not given.
type partFlag struct{ checkpoint.Part }

func (f *partFlag) Type() string { return "I/K" }

func (f *partFlag) String() string {
	if f.Of == 0 {
		return ""
	}
	return f.Part.String()
}

func (f *partFlag) Set(text string) (err error) {
	f.Part, err = checkpoint.ParsePart(text)
	return err
}

func countWithCheckpoint(ctx context.Context, cmd *cobra.Command, n int, flags *countFlags) error {
	started := time.Now()
	part, split := checkpoint.Whole, cmd.Flags().Changed("part")
	if split {
		part = flags.checkpoint.part.Part
		const why = "does not go with --part, which prints no count; give it to nqueens merge"
		if err := refuseFlags(cmd, why, "unique", "json"); err != nil {
			return err
		}
	}
	if err := refuseFlags(cmd, "counts nothing, so it takes neither --checkpoint nor --part", "estimate"); err != nil {
		return err
	}
	if split && !cmd.Flags().Changed("checkpoint") {
		return errors.New("--part needs --checkpoint FILE to keep its results in")
	}
	backend, err := flags.choose(ctx)
	if err != nil {
		return err
	}
	ckpt, err := openCheckpoint(ctx, cmd, flags.checkpoint.path, n, part)
	if err != nil {
		return err
	}
	bar := newProgressBar(cmd.ErrOrStderr(), ckpt.Progress().Share())
	err = ckpt.Count(ctx, backend, bar.show)
	bar.clear()
	if err := closeCheckpoint(cmd, ckpt, err); err != nil {
		return err
	}
	if split {
		fmt.Fprintf(cmd.ErrOrStderr(), "part %v is finished; nqueens merge adds up the parts\n", part)
		return nil
	}
	total, unique, err := ckpt.Result()
	if err != nil {
		return err
	}
	return flags.printCount(cmd, answer{
		n: n, total: total, unique: unique, elapsed: time.Since(started),
		threads: count.Runner{Plan: ckpt.Plan, Backend: backend}.Workers(), kernel: backend.Name(),
	})
}
