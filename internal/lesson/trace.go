package lesson

import (
	"context"

	"github.com/nqueens/nqueens/textbook"
)

// A Trace is a run of an algorithm, which a limit may cut short.
type Trace struct {
	Algorithm *textbook.Algorithm
	N         int
	Limit     int  // the most steps to show; 0 means no limit
	First     bool // stop at the first solution
	SkipMoves bool // placements and undos are not shown, and do not count toward Limit
}

// Run calls show with each step and its number, from 1. It returns the counts at the end,
// and "limit" or "first" if that field stopped the search.
func (t Trace) Run(
	ctx context.Context, show func(uint64, *textbook.Step) error,
) (last textbook.Counts, stoppedBy string, err error) {
	var number, shown uint64
	for s, err := range t.Algorithm.Steps(ctx, t.N) {
		if err != nil {
			return last, "", err
		}
		number++
		if !t.SkipMoves || s.Kind != textbook.Place && s.Kind != textbook.Undo {
			if t.Limit > 0 && shown == uint64(t.Limit) {
				return last, "limit", nil
			}
			shown++
			if err := show(number, s); err != nil {
				return last, "", err
			}
		}
		last = s.Counts
		if t.First && s.Kind == textbook.Solution {
			return last, "first", nil
		}
	}
	return last, "", nil
}
