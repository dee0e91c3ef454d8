package cli

import (
	"cmp"
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/internal/checkpoint"
	"github.com/nqueens/nqueens/internal/count"
)

// A partFlag is zero if it was not given.
type partFlag struct{ checkpoint.Part }

func (f *partFlag) given() bool  { return f.Of != 0 }
func (f *partFlag) Type() string { return "I/K" }

func (f *partFlag) String() string {
	if !f.given() {
		return ""
	}
	return f.Part.String()
}

func (f *partFlag) Set(text string) (err error) {
	f.Part, err = checkpoint.ParsePart(text)
	return err
}

// countWithCheckpoint counts what the checkpoint lacks. With --part, its result has no total.
func countWithCheckpoint(ctx context.Context, cmd *cobra.Command, n int, flags *countFlags) (nqueens.Result, error) {
	backend, err := flags.choose(ctx)
	if err != nil {
		return nqueens.Result{}, err
	}
	ckpt, err := openCheckpoint(ctx, cmd, flags.checkpoint, n, cmp.Or(flags.part.Part, checkpoint.Whole))
	if err != nil {
		return nqueens.Result{}, err
	}
	bar := newProgressBar(cmd.ErrOrStderr(), ckpt.Progress().Fraction())
	err = ckpt.Count(ctx, backend, bar.show)
	bar.clear()
	if err := closeCheckpoint(cmd, ckpt, err); err != nil {
		return nqueens.Result{}, err
	}
	result := nqueens.Result{Threads: count.Runner{Plan: ckpt.Plan, Backend: backend}.Workers(), Kernel: backend.Name()}
	if flags.part.given() {
		fmt.Fprintf(cmd.ErrOrStderr(), "part %v is finished; nqueens merge adds up the parts\n", flags.part.Part)
	} else {
		result.Total, result.Unique, err = ckpt.Result()
	}
	return result, err
}
