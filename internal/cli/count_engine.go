package cli

import (
	"context"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/nqueens/nqueens"
)

func countWithEngine(ctx context.Context, cmd *cobra.Command, n int, flags *countFlags) error {
	if flags.estimate {
		return estimate(ctx, cmd, n, flags)
	}
	start := time.Now()
	bar := newProgressBar(cmd.ErrOrStderr(), 0)
	adviser := checkpointAdviser{bar: bar}
	result, err := nqueens.Count(ctx, n, nqueens.CountOptions{
		Threads: int(flags.threads),
		Kernel:  flags.kernel,
		Progress: func(done float64) {
			adviser.consider(done)
			bar.show(done)
		},
	})
	bar.clear()
	if err != nil {
		return err
	}
	return flags.print(cmd.OutOrStdout(), answer{
		n: n, total: result.Total, unique: result.Unique,
		elapsed: time.Since(start), threads: result.Threads, kernel: result.Kernel,
	})
}

// A checkpointAdviser mentions --checkpoint, once, to whoever starts a long count.
type checkpointAdviser struct {
	bar     *progressBar
	advised bool
}

// consider waits two seconds, since the pace of the first moments means little.
func (a *checkpointAdviser) consider(done float64) {
	const long = 10 * time.Minute
	if a.advised || time.Since(a.bar.started) < 2*time.Second || a.bar.secondsLeft(done) < long.Seconds() {
		return
	}
	a.advised = true
	a.bar.clear()
	fmt.Fprintln(a.bar.out, "nqueens: this count will take over ten minutes; with --checkpoint FILE it can be stopped and resumed")
}
