package notation

import (
	"fmt"
	"io"
	"iter"
	"slices"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/internal/message"
)

// A Cell is what a square of a grid holds.
type Cell string

// The meanings that an X may have.
const (
	Queen   Cell = "queen"
	Empty   Cell = "empty"
	Blocked Cell = "blocked"
)

// ReadOptions settle what the input leaves open. With the zero value, whatever
// is ambiguous is an error. Errors name each option by its flag in the nqueens
// command: --from, --x-means, --base and --first-diagonals.
type ReadOptions struct {
	From   Format // the only format to try
	XMeans Cell   // what X and x stand for in a grid

	// Base is the number of the first row and column, 0 or 1. It is an error if
	// no position in the input gives rows or columns as numbers, unless BaseIsOptional is set.
	Base           *int
	BaseIsOptional bool

	// FirstDiagonals keeps only that many entries of CSPLib's list "diags".
	FirstDiagonals *int
}

// Validate returns nil if each option has a value that it can have.
func (o ReadOptions) Validate() error {
	switch {
	case !slices.Contains([]Cell{"", Queen, Empty, Blocked}, o.XMeans):
		return fmt.Errorf("--x-means must be queen, empty or blocked, not %s", quote(string(o.XMeans)))
	case o.Base != nil && *o.Base != 0 && *o.Base != 1:
		return fmt.Errorf("--base must be 0 or 1, not %d", *o.Base)
	case o.FirstDiagonals != nil && *o.FirstDiagonals < 0:
		return fmt.Errorf("--first-diagonals must be 0 or more, not %d", *o.FirstDiagonals)
	case o.From != "" && !o.From.info().canRead:
		return o.From.notAmong(ReadableFormats(), "read")
	}
	return nil
}

// Read yields the positions in r as it comes to them, in time linear in the
// input. Each is valid and belongs to the caller, but its queens may attack each
// other. Empty input, "[]" and "no solution" yield nothing.
//
// Whole boards may have any text around them. If any position is not a whole board,
// all text must be a known form, a comment or a plain heading such as "Puzzle 3".
//
// An error ends the sequence, and may come after the last whole board; unless it
// comes from r or opts, it is a [*ParseError].
func Read(r io.Reader, opts ReadOptions) iter.Seq2[nqueens.Puzzle, error] {
	return func(yield func(nqueens.Puzzle, error) bool) {
		for entry, err := range Scan(r, opts) {
			if !yield(entry.Puzzle(), err) {
				return
			}
		}
	}
}

// Scan is [Read] for callers who need line numbers, or boards so large that a
// puzzle's 16 bytes a queen are too many.
func Scan(r io.Reader, opts ReadOptions) iter.Seq2[Entry, error] {
	return reader{opts: opts}.scan(r)
}

// A Remark is text that holds no board, such as a title, a label or a total.
type Remark struct {
	Line        int // from 1
	Text        string
	IsWholeLine bool
}

// ScanOutput is [Scan] for the output of a program that solves the puzzle. Each
// position is then meant as a solution, so a grid with one # in each row shows
// queens rather than blocked squares. The size n is the one expected, or 0 if
// that is unknown; a list of n columns is then a position even if some are off the
// board. Unless remark is nil, it receives all other text, and an empty list as "[]".
// An output of nothing but text is no error here, so the caller has to judge that text.
func ScanOutput(r io.Reader, opts ReadOptions, n int, remark func(Remark)) iter.Seq2[Entry, error] {
	return reader{opts: opts, wantsSolutions: true, expectedN: n, remark: remark}.scan(r)
}

// ReadPuzzle returns the one position in r. It reads even a whole board as strictly
// as [Read] reads a puzzle, and never guesses whether a symbol means queens.
func ReadPuzzle(r io.Reader, opts ReadOptions) (nqueens.Puzzle, error) {
	p, err := nqueens.Puzzle{}, place{1, 1}.errorOf(message.Errorf("the input holds no board"))
	for entry, failure := range (reader{opts: opts, wantsPuzzle: true, isPuzzle: true}).scan(r) {
		p, err = entry.Puzzle(), failure
	}
	return p, err
}

// An Entry is one position of the input.
type Entry struct {
	Line int // where it starts, from 1
	N    int // the board's size

	rest nqueens.Puzzle // all that cols does not hold
	cols *numbers
	base int
	form Format // Grid or FEN if queens are drawn as Q, Bits for any other grid, else Cols, Squares or ""
}

// Puzzle returns the position.
func (e Entry) Puzzle() nqueens.Puzzle {
	p := e.rest
	p.N = e.N
	if e.cols != nil {
		p.Queens = append(make([]nqueens.Square, 0, e.N+len(p.Queens)), p.Queens...)
		for col := range e.cols.minus(e.base) {
			p.Queens = append(p.Queens, nqueens.Square{Row: len(p.Queens) - len(e.rest.Queens), Col: col})
		}
	}
	return p
}

// Columns returns each row's column, from 0, if the position is a list of columns
// and nothing more. Such an entry takes 4 bytes a queen, and the sequence can be
// ranged over any number of times.
func (e Entry) Columns() (cols iter.Seq[int], ok bool) {
	if e.cols == nil || len(e.rest.Queens) > 0 || forbidsSquares(e.rest) {
		return nil, false
	}
	return e.cols.minus(e.base), true
}

func (e Entry) isFull() bool { return e.cols != nil || len(e.rest.Queens) >= e.N }
func (e Entry) isGrid() bool { return e.form == Grid || e.form == Bits }

func forbidsSquares(p nqueens.Puzzle) bool {
	return len(p.Blocked)+len(p.ExcludedDiags)+len(p.ExcludedAntis) > 0
}

// A ParseError says where and why input could not be read. Text that it quotes
// from the input is escaped.
type ParseError struct {
	Line, Column int // from 1; columns count characters
	Reason       string

	reason error // Reason, in a form that can be translated
}

func (e *ParseError) Error() string {
	return fmt.Sprintf("line %d, column %d: %s", e.Line, e.Column, e.Reason)
}

// Unwrap returns an error with the same text, which the nqueens command and page can translate.
func (e *ParseError) Unwrap() error {
	return message.Errorf("line %d, column %d: %w", e.Line, e.Column, e.reason)
}
