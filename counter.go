package nqueens

import (
	"context"
	"errors"
	"fmt"
	"slices"
)

// listedPerCount is how many completions of a puzzle are listed in the time of a small count.
// On Zen 3 those take 2.6 µs each, and about 10 ms. Only tests change it.
var listedPerCount uint64 = 4096

var (
	errTooMany      = errors.New("the number of solutions does not fit in 64 bits")
	errCountsDiffer = fmt.Errorf("%w: the parts of a puzzle do not add up to its total", ErrSelfCheck)
)

// A counter answers one question by many counts, and joins their progress into one fraction.
type counter struct {
	ctx  context.Context
	opts CountOptions
}

// steps returns the counter for the steps from first to end − 1, when c's work has so many in all.
// That number may be a guess, so no step reports that all the work is done.
func (c counter) steps(first, end, all int) counter {
	whole := c.opts
	c.opts.Progress = func(done float64) {
		whole.report(min((float64(first)+done*float64(end-first))/float64(all), 0.99))
	}
	return c
}

func (c counter) step(i, all int) counter { return c.steps(i, i+1, all) }

// count returns the number of p's completions, and whether a search had to visit them all.
func (c counter) count(p Puzzle) (total uint64, searched bool, err error) {
	result, err := p.CountWith(c.ctx, c.opts)
	switch {
	case err != nil:
		return 0, false, err
	case !result.Total.IsUint64():
		return 0, false, errTooMany
	}
	return result.Total.Uint64(), result.Kernel == "", nil
}

// listingIsFaster reports whether it is faster to list so many of p's completions than to count so
// many of its parts. An empty board is listed in 0.3 µs a board, and its parts are slower to count.
func (p Puzzle) listingIsFaster(completions uint64, counts int) bool {
	if p.isEmpty() {
		completions /= 16
	}
	return completions/listedPerCount < uint64(counts)
}

// reportListed reports the progress of a listing, now and then.
func (c counter) reportListed(listed, total uint64) {
	if listed%(1<<16) == 0 {
		c.opts.report(min(float64(listed)/float64(total), 0.99))
	}
}

// withQueen returns p with one more given queen.
func (p Puzzle) withQueen(row, col int) Puzzle {
	p.Queens = append(slices.Clip(p.Queens), Square{row, col})
	return p
}

// withEachQueen returns a copy of p for each of some columns, with one more queen there in a row.
func (p Puzzle) withEachQueen(row int, cols []int) (parts []Puzzle) {
	for _, col := range cols {
		parts = append(parts, p.withQueen(row, col))
	}
	return parts
}
