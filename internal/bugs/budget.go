package bugs

import (
	"context"
	"slices"
)

const (
	// maxN is the largest size whose number of solutions is confirmed.
	maxN = 27

	// maxQuickN is the largest size at which every single bug can be tried in a fraction of a second.
	maxQuickN = 10

	// maxSquares is how many squares the models of one diagnosis may test in all, which
	// takes a few seconds. A right search tests 10 million at n = 12, and 60 million at n = 13.
	maxSquares = 100_000_000

	// squaresPerPoll is how many squares are tested between two looks at the context.
	squaresPerPoll = 1 << 16
)

// isInRange reports whether the models can take every size, and whether one is small enough to rule most of them out.
func isInRange(results []Result) bool {
	return slices.ContainsFunc(results, func(r Result) bool { return r.N <= maxQuickN }) &&
		!slices.ContainsFunc(results, func(r Result) bool { return r.N < 0 || r.N > maxN })
}

// A budget limits work rather than time, so that a diagnosis is the same on every machine.
type budget struct {
	ctx  context.Context
	left int // negative once it is spent, or the context is done
}

// spend reports whether a search may go on to test so many squares.
func (b *budget) spend(squares int) bool {
	b.left -= squares
	if b.left%squaresPerPoll < squares && b.ctx.Err() != nil {
		b.left = -1
	}
	return b.left >= 0
}
