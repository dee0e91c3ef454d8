package cli

import (
	"cmp"

	"github.com/spf13/cobra"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/internal/checkpoint"
	"github.com/nqueens/nqueens/internal/count"
)

// countWithCheckpoint counts what the checkpoint lacks. With --part, its result has no total.
func countWithCheckpoint(cmd *cobra.Command, n int, flags *countFlags) (nqueens.Result, error) {
	backend, err := flags.choose(cmd.Context())
	if err != nil {
		return nqueens.Result{}, err
	}
	ckpt, err := openCheckpoint(cmd, flags.checkpoint, n, cmp.Or(flags.part, checkpoint.Whole))
	if err != nil {
		return nqueens.Result{}, err
	}
	bar := newProgressBar(cmd.ErrOrStderr(), ckpt.Progress().Fraction())
	err = ckpt.Count(cmd.Context(), backend, bar.show)
	bar.clear()
	if err := closeCheckpoint(cmd, ckpt, err); err != nil {
		return nqueens.Result{}, err
	}
	result := nqueens.Result{Threads: count.Runner{Plan: ckpt.Plan, Backend: backend}.Workers(), Kernel: backend.Name()}
	if flags.isPart() {
		cmd.PrintErrf("part %v is finished; nqueens merge adds up the parts\n", flags.part)
	} else {
		result.Total, result.Unique, err = ckpt.Result()
	}
	return result, err
}
