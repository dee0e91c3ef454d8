package lesson

import (
	"context"
	"iter"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/internal/enumerate"
	"github.com/nqueens/nqueens/textbook"
)

// Solutions yields the solutions that a finds. With unique, it keeps only the
// smallest board of each symmetry class.
func Solutions(ctx context.Context, a *textbook.Algorithm, n int, unique bool) iter.Seq2[nqueens.Board, error] {
	return func(yield func(nqueens.Board, error) bool) {
		for b, err := range a.Solutions(ctx, n) {
			if (err != nil || !unique || enumerate.IsSmallest(b)) && !yield(b, err) {
				return
			}
		}
	}
}

// CountClasses counts the solutions that a finds, and their symmetry classes.
func CountClasses(ctx context.Context, a *textbook.Algorithm, n int) (total, classes uint64, err error) {
	for b, err := range a.Solutions(ctx, n) {
		if err != nil {
			return 0, 0, err
		}
		total++
		if enumerate.IsSmallest(b) {
			classes++
		}
	}
	return total, classes, nil
}
