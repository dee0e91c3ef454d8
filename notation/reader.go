package notation

import (
	"bufio"
	"cmp"
	"io"
	"iter"
	"slices"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Limits on input, beside those on a board's size.
const (
	maxLine          = 1 << 20    // bytes in a row of a grid, or in a word or string
	maxListed        = 10_000_000 // squares, rows or other items of one position; columns are not counted
	glance           = 256        // bytes that are enough to recognize a form
	nearby           = 32         // rows that are enough to settle how a grid is written
	maxTitle         = 64 << 10   // bytes
	maxWaitingTitles = 10_000
	maxDepth         = 8 // brackets inside brackets
)

// A reader holds what outlasts a position. The forms (see forms.go) keep no
// state: each consumes some input and passes what it found to emit.
type reader struct {
	source
	opts      ReadOptions
	expectedN int
	skipped   func(Remark)
	yield     func(Entry, error) bool

	wantsSolutions, wantsPuzzle bool // the caller is ScanOutput, or ReadPuzzle

	count        int   // positions so far
	last         Entry // the latest one; of a huge board, only the size
	lastEnd      int   // the line after it
	lastHadRanks bool  // it was a grid with rank labels
	hasDigits    bool  // some board has been written as 15863724
	heading      heading
	label        line // the words before the position being read
	titles       titles
	listed       int  // items in the position being read
	sawNothing   bool // the input has said that there are no solutions, as "[]" does
	tookFirst    bool // the position being read has used opts.FirstDiagonals
	tookBase     bool // some position has had numbers for opts.Base to apply to
	shownBase    *int // the base that the latest list of columns has shown
	assumed      int  // calls of assume
	assumption   line
	needsTwo     bool // one board is too few to bear the assumption out
}

// A heading is a size that stands alone, such as "n = 8". It is the size of the
// next board, or an empty board if none follows.
type heading struct {
	n       int
	at      place
	waiting bool   // no board has followed yet
	digits  []byte // if it is a bare number, which may turn out to be a closing total
}

// An abort carries an error from deep in a form up to run, as in encoding/gob. With none, it just stops.
type abort struct{ err error }

func (r reader) scan(in io.Reader) iter.Seq2[Entry, error] {
	return func(yield func(Entry, error) bool) {
		if err := r.run(in, yield); err != nil {
			yield(Entry{}, err)
		}
	}
}

func (r reader) run(in io.Reader, yield func(Entry, error) bool) (err error) {
	defer func() {
		cause := recover()
		if aborted, ok := cause.(abort); ok {
			err = aborted.err
		} else if cause != nil {
			panic(cause)
		}
	}()
	if err := r.opts.Validate(); err != nil {
		return err
	}
	text := transform.NewReader(bufio.NewReaderSize(in, 64<<10), unicode.BOMOverride(transform.Nop))
	r.source, r.yield = source{in: bufio.NewReader(text), at: place{1, 1}}, yield
	for l := r.nextLine(); len(l.text) > 0; l = r.nextLine() {
		r.readLine(l)
	}
	r.finish()
	return nil
}

func (r *reader) finish() {
	afterSolution := r.count > 0 && (r.wantsSolutions || !r.wantsPuzzle && r.last.isFull())
	switch h := r.heading; {
	case h.waiting && h.digits != nil && afterSolution:
		r.addTitle(line{text: h.digits, at: h.at}, 1)
	case r.wantsSolutions && (r.count == 0 && r.sawNothing || r.count > 0 && h.n == r.last.N):
		// The size belongs to a summary, and is no empty board.
	default:
		r.setHeading(heading{})
	}
	r.checkTitles()
	isPuzzle := r.count == 1 && (r.wantsPuzzle || !r.wantsSolutions && !r.last.isFull())
	switch {
	case r.count == 0 && !r.sawNothing && r.titles.first.text != nil:
		r.failAsBoard(r.titles.first)
	case r.count > 0 && r.opts.Base != nil && !r.tookBase:
		place{1, 1}.fail("--base applies to lists of columns and to squares written as numbers, " +
			"and this input has neither; leave it out")
	case r.assumed > 0 && (r.assumed < r.count || r.needsTwo && r.count == 1):
		r.assumption.fail("%s is not a board like the others, yet may not be a label; remove it, or add --from")
	case isPuzzle && r.titles.constraint.text != nil:
		failAsSquare(r.titles.constraint)
	}
}

// assume notes that text was taken for a label, though it could also be part of
// a damaged board. That is safe only if every board of the stream has such a label.
func (r *reader) assume(l line) { r.assumption, r.assumed = l, r.assumed+1 }

// may reports whether the options allow any of the formats.
func (r *reader) may(formats ...Format) bool {
	return r.opts.From == "" || slices.Contains(formats, r.opts.From)
}

func (r *reader) baseOr(usual int) int {
	r.tookBase = true
	return *cmp.Or(r.opts.Base, &usual)
}

func (r *reader) setSize(n int, at place) {
	if n < 0 || n > maxN {
		at.fail("board size %d must be from 0 to %d", n, maxN)
	}
	r.setHeading(heading{n: n, at: at, waiting: true})
}

func (r *reader) setHeading(next heading) {
	if old := r.heading; old.waiting && (!next.waiting || next.n != old.n) {
		r.emit(old.at, Entry{N: old.n})
	}
	r.heading, r.titles.above = next, line{}
}

// emit hands the caller a position that starts at the given place.
func (r *reader) emit(at place, e Entry) {
	r.checkLabel(e)
	switch {
	case r.heading.waiting && r.heading.n != e.N:
		at.fail("this board has size %d, but line %d gives the size %d", e.N, r.heading.at.line, r.heading.n)
	case r.opts.FirstDiagonals != nil && !r.tookFirst:
		at.fail(`--first-diagonals needs a list "diags", and this position has none`)
	case r.wantsPuzzle && r.count > 0:
		at.fail("a second position starts here, but a puzzle is just one")
	}
	r.heading.waiting, r.tookFirst, r.listed = false, false, 0
	r.lastEnd, r.titles.above = r.at.line, line{}
	if isSecondView(r.last, e) {
		r.last.form = ""
		return
	}
	e.Line = at.line
	r.last, r.count = e, r.count+1
	if e.N > maxGridN && e.isFull() {
		r.last = Entry{N: e.N, cols: new(numbers)}
	}
	r.checkTitles()
	if !r.yield(e, nil) {
		panic(abort{nil})
	}
}

// isSecondView reports whether a and b are one board, printed both as a list and as a grid.
func isSecondView(a, b Entry) bool {
	isList := func(e Entry) bool { return e.form == Cols || e.form == Squares }
	return (isList(a) && b.isGrid() || a.isGrid() && isList(b)) && a.N == b.N &&
		!forbidsSquares(a.rest) && !forbidsSquares(b.rest) &&
		slices.Equal(inReadingOrder(a.Puzzle().Queens), inReadingOrder(b.Puzzle().Queens))
}

// list counts an item of the position being read against the limit.
func (r *reader) list(at place) {
	r.listed++
	if r.listed > maxListed {
		at.fail("a position may list at most %d squares or other items; write a larger board as cols", maxListed)
	}
}
