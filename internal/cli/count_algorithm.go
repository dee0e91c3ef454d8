package cli

import (
	"context"
	"errors"
	"math/big"
	"time"

	"github.com/spf13/cobra"

	"github.com/nqueens/nqueens/internal/count/plan"
	"github.com/nqueens/nqueens/internal/lesson"
)

func countWithAlgorithm(ctx context.Context, cmd *cobra.Command, n int, flags *countFlags) error {
	const why = "belongs to the checkerboard engine, not to --algorithm; leave one of them out"
	if flags.checkpoint.given(cmd) {
		return errors.New("--checkpoint or --part " + why)
	}
	if err := refuseFlags(cmd, why, "kernel", "estimate"); err != nil {
		return err
	}
	if err := flags.algorithm.check(n, flags.threads); err != nil {
		return err
	}
	a, start := flags.algorithm.chosen, time.Now()
	result := answer{n: n, threads: 1, algorithm: a.Name()}
	var total, classes uint64
	var err error
	if flags.unique {
		total, classes, err = lesson.CountClasses(ctx, a, n)
		result.unique = new(big.Int).SetUint64(classes)
	} else {
		total, err = a.Count(ctx, n)
	}
	if err != nil {
		return err
	}
	result.total, result.elapsed = new(big.Int).SetUint64(total), time.Since(start)
	if err := plan.CheckPublished(n, result.total, result.unique); err != nil {
		return err
	}
	return flags.printCount(cmd, result)
}
