package grade

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/internal/message"
	"github.com/nqueens/nqueens/notation"
)

// errNoRows keeps [[], []] from passing as two solutions of size 0. A program
// prints that if it saves its one list of rows without copying it.
var errNoRows = message.Errorf("it has no rows; if size 0 is meant, add --all 0")

// solutionIn returns why entry is no solution, or does not complete puzzle if that is not nil.
// With a puzzle it also returns the board; without one, a board may be too large to hold.
func solutionIn(entry notation.Entry, puzzle *nqueens.Puzzle) (b nqueens.Board, err error) {
	if entry.N == 0 && puzzle == nil {
		return nil, errNoRows
	}
	if cols, ok := entry.Columns(); ok && puzzle == nil {
		return nil, nqueens.VerifyColumns(entry.N, cols)
	}
	if puzzle != nil && puzzle.N != entry.N {
		return nil, message.Errorf("it has size %d, not %d", entry.N, puzzle.N)
	}
	own := nqueens.Puzzle{N: entry.N}
	if cols, ok := entry.Columns(); ok {
		b = slices.AppendSeq(make(nqueens.Board, 0, entry.N), cols)
	} else {
		own = entry.Puzzle()
		if b, err = own.Board(); err != nil {
			return nil, err
		}
		// A board may bring blocked squares of its own.
		if err := own.Verify(b); err != nil || puzzle == nil {
			return b, err
		}
	}
	return b, cmp.Or(puzzle, &own).Verify(b)
}

// DescribeFault puts the board's number and line before what is wrong with it.
func DescribeFault(number int, entry notation.Entry, fault error) string {
	return fmt.Sprintf("board %d, line %d: %v", number, entry.Line, WithChessNames(fault, entry.N))
}

// WithChessNames adds the chess names of an attack's squares, since a file may use either notation.
func WithChessNames(err error, n int) error {
	if attack, ok := errors.AsType[nqueens.Attack](err); ok {
		return fmt.Errorf("%w (%s and %s)", err, notation.SquareName(attack.A, n), notation.SquareName(attack.B, n))
	}
	return err
}
