package notation

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"

	"github.com/nqueens/nqueens"
)

// Limits on input, beside those on a board's size.
const (
	maxLine   = 1 << 20    // bytes in a row of a grid, or in a word or string
	maxListed = 10_000_000 // squares, rows or other items of one position; columns are not counted
	maxDepth  = 8          // brackets inside brackets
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
	// no position in the input gives rows or columns as numbers.
	Base *int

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
	case o.From != "":
		return o.From.checkAmong(readable, "read")
	}
	return nil
}

// Read yields the positions in r as it comes to them, in time linear in the
// input. Each is valid and belongs to the caller, but its queens may attack each
// other. Empty input and "[]" yield nothing. An error ends the sequence; unless
// it comes from r or opts, it is a [*ParseError].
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
	return func(yield func(Entry, error) bool) {
		err := opts.Validate()
		if err == nil {
			p := parser{source: source{in: decode(r), at: place{1, 1}}, opts: opts, yield: yield}
			if err = p.run(); !errors.Is(err, errStopped) {
				err = cmp.Or(p.failure(), err)
			}
		}
		if err != nil && !errors.Is(err, errStopped) {
			yield(Entry{}, err)
		}
	}
}

// An Entry is one position of the input.
type Entry struct {
	Line int // where it starts, from 1
	N    int // the board's size

	rest nqueens.Puzzle // all that cols does not hold
	cols *numbers
	base int
}

// Puzzle returns the position.
func (e Entry) Puzzle() nqueens.Puzzle {
	p := e.rest
	p.N = e.N
	if e.cols != nil {
		p.Queens = append(make([]nqueens.Square, 0, e.N+len(p.Queens)), p.Queens...)
		row := 0
		for col := range e.cols.minus(e.base) {
			p.Queens = append(p.Queens, nqueens.Square{Row: row, Col: col})
			row++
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

func forbidsSquares(p nqueens.Puzzle) bool {
	return len(p.Blocked)+len(p.ExcludedDiags)+len(p.ExcludedAntis) > 0
}

var errStopped = errors.New("the caller has stopped ranging")

// A parser reads a stream. At the start of each position it looks at the line
// ahead, chooses a form (see recognize.go), and lets that form's method read on.
type parser struct {
	source
	opts  ReadOptions
	yield func(Entry, error) bool

	count      int   // positions so far
	sawNothing bool  // the input has said that there are none, as "[]" does
	firstTitle error // for input that turns out to be nothing but titles
	heading    heading
	emptyRows  emptyRows
	afterTitle bool // the last line that held anything was a title
	gridWidth  int  // of the grid that has just ended, for the labels below it
	tookFirst  bool // the position being read has used opts.FirstDiagonals
	tookBase   bool // some position has had numbers for opts.Base to apply to
	listed     int  // items in the position being read
	cells      []byte
}

// A heading is a size that stands alone, such as "n = 8". It is the size of the
// next board, or an empty board if none follows.
type heading struct {
	n       int
	at      place
	waiting bool // no board has followed yet
}

func (p *parser) run() error {
	for p.peek(0) != 0 {
		if err := p.readNext(); err != nil {
			return err
		}
	}
	if err := p.endEmptyRows(); err != nil {
		return err
	}
	if err := p.setHeading(heading{}); err != nil {
		return err
	}
	if p.count == 0 && !p.sawNothing {
		return p.firstTitle
	}
	if p.count > 0 && p.opts.Base != nil && !p.tookBase {
		return place{1, 1}.errorf("--base applies to lists of columns and to squares written as numbers, and this input has neither; leave it out")
	}
	return nil
}

// may reports whether the options allow any of the formats.
func (p *parser) may(formats ...Format) bool {
	return p.opts.From == "" || slices.Contains(formats, p.opts.From)
}

func (p *parser) baseOr(usual int) int {
	if p.opts.Base != nil {
		p.tookBase = true
		return *p.opts.Base
	}
	return usual
}

func (p *parser) setHeading(next heading) error {
	if old := p.heading; old.waiting && (!next.waiting || next.n != old.n) {
		if err := p.emit(old.at, Entry{N: old.n}); err != nil {
			return err
		}
	}
	p.heading = next
	return nil
}

// emit hands the caller a position that starts at the given place.
func (p *parser) emit(at place, e Entry) error {
	switch {
	case p.failure() != nil:
		return p.failure() // the position may be incomplete
	case p.heading.waiting && p.heading.n != e.N:
		return at.errorf("this board has size %d, but line %d gives the size %d", e.N, p.heading.at.line, p.heading.n)
	case p.opts.FirstDiagonals != nil && !p.tookFirst:
		return at.errorf(`--first-diagonals needs a list "diags", and this position has none`)
	}
	e.Line = at.line
	p.count++
	p.heading.waiting, p.tookFirst, p.listed = false, false, 0
	if !p.yield(e, nil) {
		return errStopped
	}
	return nil
}

// list counts an item of the position being read against the limit.
func (p *parser) list(at place) error {
	if p.listed++; p.listed > maxListed {
		return at.errorf("a position may list at most %d squares or other items; write a larger board as cols", maxListed)
	}
	return nil
}
