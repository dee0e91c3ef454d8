package nqueens

import (
	"fmt"
	"iter"
)

// MaxConstructN is the largest board that [Construct] solves.
const MaxConstructN = 1_000_000_000

// Construct returns one solution of the empty n × n board, for n from 0 to
// [MaxConstructN], as the column of each row from the top. It needs no search
// and constant memory, and the sequence may be read more than once. For n = 2
// and 3, the error wraps [ErrNoSolution].
func Construct(n int) (iter.Seq[int], error) {
	if n < 0 || n > MaxConstructN {
		return nil, fmt.Errorf("board size %d must be from 0 to %d", n, MaxConstructN)
	}
	if n == 2 || n == 3 {
		return nil, fmt.Errorf("%w for n = %d", ErrNoSolution, n)
	}

	// The queens descend by knight's moves through the odd columns and then the
	// even ones. For two remainders of n, those two staircases would share
	// diagonals, and a few queens move to shift one of them.
	type run struct{ from, below int } // every second column, starting at from
	only := func(col int) run { return run{col, col + 1} }
	runs := []run{{1, n}, {0, n}}
	switch n % 6 {
	case 2:
		runs = []run{{1, n}, only(2), only(0), {6, n}, only(4)}
	case 3:
		runs = []run{{3, n}, only(1), {4, n}, only(0), only(2)}
	}
	return func(yield func(int) bool) {
		for _, r := range runs {
			for col := r.from; col < r.below; col += 2 {
				if !yield(col) {
					return
				}
			}
		}
	}, nil
}
