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

// A LocalTrace is a run of a local search, which a limit may cut short.
type LocalTrace struct {
	Search  *textbook.LocalSearch
	N       int
	Options textbook.LocalOptions
	Limit   int // the most steps to show; 0 means no limit
}

// A LocalEnd is how a [LocalTrace] ended. If it is neither solved nor cut, the search gave up.
type LocalEnd struct {
	Solved, Cut   bool
	Steps, Starts uint64 // as in [textbook.LocalStep]
}

// Run calls show with each step and its number, from 1.
func (t LocalTrace) Run(ctx context.Context, show func(uint64, *textbook.LocalStep) error) (LocalEnd, error) {
	var end LocalEnd
	var number uint64
	for s, err := range t.Search.Steps(ctx, t.N, t.Options) {
		if err != nil {
			return end, err
		}
		if t.Limit > 0 && number == uint64(t.Limit) {
			end.Cut = true
			break
		}
		number++
		if err := show(number, s); err != nil {
			return end, err
		}
		end = LocalEnd{Solved: s.Kind == textbook.Solution, Steps: s.Steps, Starts: s.Starts}
	}
	return end, nil
}
