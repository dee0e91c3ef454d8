package cli

import (
	"context"
	"math/big"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/internal/count/plan"
	"github.com/nqueens/nqueens/internal/lesson"
)

func countWithAlgorithm(ctx context.Context, n int, flags *countFlags) (result nqueens.Result, err error) {
	if err := checkAlgorithm(flags.algorithm, n, flags.threads); err != nil {
		return result, err
	}
	var total, classes uint64
	if flags.unique {
		total, classes, err = lesson.CountClasses(ctx, flags.algorithm, n)
		result.Unique = new(big.Int).SetUint64(classes)
	} else {
		total, err = flags.algorithm.Count(ctx, n)
	}
	if err != nil {
		return result, err
	}
	result.Total = new(big.Int).SetUint64(total)
	result.Threads = 1
	return result, plan.CheckPublished(n, result.Total, result.Unique)
}
