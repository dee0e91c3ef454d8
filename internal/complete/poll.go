package complete

import (
	"context"
	"iter"
)

// stepsPerCheck is how many cheap steps a loop takes between two checks of its context.
const stepsPerCheck = 1 << 12

// UntilDone yields the numbers from 0 to n − 1, but stops early once ctx ends. Even a
// plain loop over the rows of the largest board takes seconds.
func UntilDone(ctx context.Context, n int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i := range n {
			if i%stepsPerCheck == 0 && ctx.Err() != nil || !yield(i) {
				return
			}
		}
	}
}
