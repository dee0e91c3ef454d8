package cli

import (
	"cmp"
	"time"

	"github.com/spf13/cobra"

	"github.com/nqueens/nqueens/internal/checkpoint"
	"github.com/nqueens/nqueens/internal/count"
)

// countWithCheckpoint counts what the checkpoint lacks. With --part, its answer is empty.
func countWithCheckpoint(cmd *cobra.Command, n int, flags *countFlags) (answer, error) {
	start := time.Now()
	backend, err := flags.choose(cmd.Context())
	if err != nil {
		return answer{}, err
	}
	ckpt, err := openCheckpoint(cmd, flags.checkpoint, checkpoint.Options{N: n, Part: cmp.Or(flags.part, checkpoint.Whole)})
	if err != nil {
		return answer{}, err
	}
	bar := newProgressBar(cmd.ErrOrStderr(), ckpt.Progress().Fraction())
	err = ckpt.Count(cmd.Context(), backend, bar.show)
	bar.clear()
	if err := closeCheckpoint(cmd, ckpt, err); err != nil {
		return answer{}, err
	}
	if flags.isPart() {
		cmd.PrintErrf("part %v is finished; nqueens merge adds up the parts\n", flags.part)
		return answer{}, nil
	}
	a, err := answerOf(ckpt.Set(), time.Since(start))
	a.Threads = count.Runner{Plan: ckpt.Plan, Backend: backend}.Workers()
	a.Kernel = backend.Name()
	return a, err
}
