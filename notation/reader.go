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
	maxLine      = 1 << 20    // bytes in a row of a grid, or in a word or string
	maxListed    = 10_000_000 // squares, rows or other items of one position; columns are not counted
	maxHead      = 256        // bytes that are enough to recognize a form
	maxStyleRows = 32         // rows that are enough to settle how a grid is written
	maxTitle     = 64 << 10   // bytes
	maxUnchecked = 10_000     // lines of text that wait for the first board
	maxDepth     = 8          // brackets inside brackets
)

// A reader holds all that is remembered from one position to the next. The forms (see forms.go) keep no
// state: each consumes some input and passes what it found to emit.
type reader struct {
	source
	opts      ReadOptions
	expectedN int
	firstLine int // the line on which this piece of a stream starts, or 0 for a whole input
	remark    func(Remark)
	yield     func(Entry, error) bool

	wantsSolutions, wantsPuzzle bool // the caller is ScanOutput, or ReadPuzzle
	isPuzzle                    bool // the caller is ReadPuzzle, or Scan has met a position that is not a whole board

	count        int    // positions so far
	last         Entry  // the latest one; of a huge board, only the size
	lastIsHeld   bool   // it is a puzzle, and is not yielded until the text below it is known to be no constraint
	lastEnd      int    // the line after it
	lastLine     []byte // the start of its first line
	lastLabel    string // the shape of its label
	lastHadRanks bool   // it was a grid with rank labels
	hasDigits    bool   // some board has been written as 15863724
	size         sizeLine
	current      line // on which the position being read starts
	label        line // the words before the position being read
	listed       int  // items in the position being read
	tookFirst    bool // the position being read has used opts.FirstDiagonals
	tookBase     bool // some position has had numbers for opts.Base to apply to
	shownBase    *int // the base that the latest list of columns has shown

	unchecked []line // text that may be a broken board
	unknown   line   // the first text that a puzzle may not have
	saysNone  bool   // the input has said that there are no solutions, as "[]" does
	unsure    unsureLabels
	trace     trace
	summary   summary
}

// unsureLabels are text that was taken for a label, though it could also be part of a
// damaged board. That is safe only if every board of the input has such a label.
type unsureLabels struct {
	count     int
	last      line
	minBoards int // the number of boards that must have one
}

func (u *unsureLabels) add(l line) {
	u.last = l
	u.count++
}

// A sizeLine is a size that stands alone, such as "n = 8". It is the size of the
// next board, or an empty board if none follows.
type sizeLine struct {
	n       int
	at      place
	waiting bool   // no board has followed yet
	digits  []byte // if it is a bare number, which may turn out to be a closing total
}

// An abort is the panic that carries an error from deep in a form up to catchAbort, as in encoding/gob.
// Its error is nil if the caller has stopped asking for positions.
type abort struct{ err error }

func (r reader) scan(in io.Reader) iter.Seq2[Entry, error] {
	return func(yield func(Entry, error) bool) {
		if err := r.run(in, yield); err != nil {
			yield(Entry{}, err)
		}
	}
}

// catchAbort calls read, and returns the error with which it was aborted, if any.
func catchAbort(read func()) (err error) {
	defer func() {
		cause := recover()
		if aborted, ok := cause.(abort); ok {
			err = aborted.err
		} else if cause != nil {
			panic(cause)
		}
	}()
	read()
	return nil
}

func newSource(in io.Reader, firstLine int) source {
	text := transform.NewReader(bufio.NewReaderSize(in, 64<<10), unicode.BOMOverride(transform.Nop))
	return source{in: bufio.NewReader(text), at: place{firstLine, 1}}
}

func (r reader) run(in io.Reader, yield func(Entry, error) bool) error {
	if err := r.opts.Validate(); err != nil {
		return err
	}
	r.source = newSource(in, max(r.firstLine, 1))
	r.yield = yield
	r.trace = trace{boardKinds: map[string]bool{}, steps: map[string]line{}}
	return catchAbort(func() {
		for l := r.nextLine(); len(l.text) > 0; l = r.nextLine() {
			r.readLine(l)
		}
		r.finish()
	})
}

func (r *reader) finish() {
	r.settleDoubtful(true)
	r.closeSummary()
	if s := r.size; s.waiting && s.digits != nil && (r.wantsSolutions || r.count > 0 && !r.isPuzzle) {
		r.addText(line{text: s.digits, at: s.at}, true, false) // It is a total.
	} else if s.waiting && r.wantsSolutions {
		r.report(line{text: append([]byte("n = "), numberText(s.n)...), at: s.at}, false)
	} else {
		r.replaceSize(sizeLine{})
	}
	if r.count == 0 && !r.saysNone && r.unknown.text != nil && !r.wantsSolutions {
		r.failAtUnknown()
	}
	r.checkText()
	switch u := r.unsure; {
	case r.count > 0 && r.opts.Base != nil && !r.opts.BaseIsOptional && !r.tookBase:
		place{1, 1}.fail("--base applies to lists of columns and to squares written as numbers, " +
			"and this input has neither; leave it out")
	case u.count > 0 && (u.count < r.count || r.count < u.minBoards):
		u.last.fail("%s is not a board like the others, yet may not be a label; remove it, or add --from")
	}
	r.yieldHeld()
}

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
	r.replaceSize(sizeLine{n: n, at: at, waiting: true})
}

func (r *reader) replaceSize(next sizeLine) {
	r.settleDoubtful(true)
	if old := r.size; old.waiting && (!next.waiting || next.n != old.n) && !r.wantsSolutions {
		r.emit(old.at, Entry{N: old.n})
	}
	r.size = next
}

// emit takes a position that starts at the given place.
func (r *reader) emit(at place, e Entry) {
	r.addBoardKind(r.kindOf(e.form))
	r.isPuzzle = r.isPuzzle || !r.wantsSolutions && !e.isFull()
	switch {
	case r.wantsSolutions && r.size.waiting && r.size.digits != nil && r.size.n != e.N:
		r.report(line{text: r.size.digits, at: r.size.at}, true) // It is a total above the boards.
	case r.isPuzzle && r.unknown.text != nil:
		r.failAtUnknown()
	case r.size.waiting && r.size.n != e.N:
		at.fail("this board has size %d, but line %d gives the size %d", e.N, r.size.at.line, r.size.n)
	case r.opts.FirstDiagonals != nil && !r.tookFirst:
		at.fail(`--first-diagonals needs a list "diags", and this position has none`)
	case r.wantsPuzzle && r.count > 0 && r.firstLine == 0:
		at.fail("a second position starts here, but a puzzle is just one")
	}
	r.size.waiting = false
	r.tookFirst = false
	r.listed = 0
	r.lastEnd = r.at.line
	r.lastLine = r.current.head()
	r.lastLabel = shapeOf(r.label.text)
	e.Line = at.line
	if !r.holdInSummary(e) {
		r.deliver(e)
	}
}

// deliver hands a position to the caller, unless it is the last one in another form.
func (r *reader) deliver(e Entry) {
	r.yieldHeld()
	if isSecondView(r.last, e) {
		r.last.form = ""
		return
	}
	r.last = e
	r.lastIsHeld = true
	r.count++
	r.summary.isOver = r.summary.isOver || r.count > maxSummary || e.N > maxGridN
	if !r.summary.isOver {
		r.summary.sum += hashOf(e)
	}
	r.checkText()
	if !r.isPuzzle {
		r.yieldHeld()
	}
}

func (r *reader) yieldHeld() {
	e, isHeld := r.last, r.lastIsHeld
	r.lastIsHeld = false
	if e.N > maxGridN {
		r.last = Entry{N: e.N}
	}
	if isHeld && !r.yield(e, nil) {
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

// countItem counts an item of the position being read against the limit.
func (r *reader) countItem(at place) {
	r.listed++
	if r.listed > maxListed {
		at.fail("a position may list at most %d squares or other items; write a larger board as cols", maxListed)
	}
}
