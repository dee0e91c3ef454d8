package cli

import (
	"context"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/internal/count"
)

func countWithEngine(ctx context.Context, cmd *cobra.Command, n int, flags *countFlags) error {
	if flags.estimate {
		return estimate(ctx, cmd, n, flags)
	}
	start := time.Now()
	bar := newProgressBar(cmd.ErrOrStderr(), 0)
	adviser := longCountAdviser{bar: bar, onGPU: flags.kernel == count.GPU}
	result, err := nqueens.Count(ctx, n, nqueens.CountOptions{
		Threads: int(flags.threads),
		Kernel:  flags.kernelWithDevices(),
		Progress: func(done float64) {
			adviser.consider(done)
			bar.show(done)
		},
	})
	bar.clear()
	if err != nil {
		return err
	}
	return flags.printCount(cmd, answer{
		n: n, total: result.Total, unique: result.Unique,
		elapsed: time.Since(start), threads: result.Threads, kernel: result.Kernel,
	})
}

// A longCountAdviser mentions --checkpoint and --kernel gpu, once, to whoever starts a long count.
type longCountAdviser struct {
	bar     *progressBar
	onGPU   bool
	advised bool
}

// consider waits a while, since the pace of the first moments means little.
func (a *longCountAdviser) consider(done float64) {
	const long = 10 * time.Minute
	wait, faster := 2*time.Second, ", and --kernel gpu may be much faster"
	if a.onGPU {
		wait, faster = 30*time.Second, "" // The driver may have to compile first.
	}
	if a.advised || time.Since(a.bar.started) < wait || a.bar.secondsLeft(done) < long.Seconds() {
		return
	}
	a.advised = true
	a.bar.clear()
	fmt.Fprintln(a.bar.out,
		"nqueens: this count will take over ten minutes; with --checkpoint FILE it can be stopped and resumed"+faster)
}
