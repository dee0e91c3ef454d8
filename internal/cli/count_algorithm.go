package cli

import (
	"context"
	"errors"
	"math/big"
	"time"

	"github.com/spf13/cobra"

	"github.com/nqueens/nqueens/internal/enumerate"
	"github.com/nqueens/nqueens/textbook"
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
	var total uint64
	var err error
	if flags.unique {
		total, result.unique, err = countClasses(ctx, a, n)
	} else {
		total, err = a.Count(ctx, n)
	}
	if err != nil {
		return err
	}
	result.total, result.elapsed = new(big.Int).SetUint64(total), time.Since(start)
	return flags.print(cmd.OutOrStdout(), result)
}

// countClasses counts the solutions, and those that are the smallest of their symmetry class.
func countClasses(ctx context.Context, a *textbook.Algorithm, n int) (total uint64, unique *big.Int, err error) {
	var smallest uint64
	for b, err := range a.Solutions(ctx, n) {
		if err != nil {
			return 0, nil, err
		}
		total++
		if enumerate.IsSmallest(b) {
			smallest++
		}
	}
	return total, new(big.Int).SetUint64(smallest), nil
}
