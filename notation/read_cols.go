package notation

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"
	"strconv"
	"strings"
)

// numbers is a list of integers, at 4 bytes each. It grows in chunks, so that a
// long one is never copied. Its extremes are all that a range check needs.
type numbers struct {
	full        [][]int32
	last        []int32
	count       int
	least, most extreme
}

type extreme struct {
	value int
	at    place
}

const chunkSize = 1 << 16

func (l *numbers) add(value int, at place) {
	if l.count == 0 || value < l.least.value {
		l.least = extreme{value, at}
	}
	if l.count == 0 || value > l.most.value {
		l.most = extreme{value, at}
	}
	if len(l.last) == chunkSize {
		l.full, l.last = append(l.full, l.last), make([]int32, 0, chunkSize)
	}
	l.last = append(l.last, int32(value))
	l.count++
}

// minus yields each number less base.
func (l *numbers) minus(base int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for _, chunk := range append(l.full[:len(l.full):len(l.full)], l.last) {
			for _, value := range chunk {
				if !yield(int(value) - base) {
					return
				}
			}
		}
	}
}

// within returns nil if every number is from least to most; what says what they are.
func (l *numbers) within(least, most int, what string) error {
	for _, e := range []extreme{l.least, l.most} {
		if l.count > 0 && (e.value < least || e.value > most) {
			return e.at.errorf("%d is off the board, where %s run from %d to %d", e.value, what, least, most)
		}
	}
	return nil
}

const noBase = -1

// baseOf returns the number that l gives to the first of n columns, and checks
// that all are on the board. If nothing shows it, that is usual, or else an error.
func (p *parser) baseOf(l *numbers, n, usual int, at place) (int, error) {
	base, why := usual, "columns"
	switch {
	case p.opts.Base != nil:
		base, why = p.baseOr(usual), "by --base, columns"
	case l.least.value <= 0:
		base = 0
	case l.most.value >= n:
		base = 1
	case usual == noBase:
		return 0, at.errorf("this list holds neither 0 nor %d, so its columns may count from 0 or from 1; say which with --base 0 or --base 1", n)
	}
	return base, l.within(base, base+n-1, why)
}

func (p *parser) columnsEntry(l *numbers, usualBase int, at place) (Entry, error) {
	base, err := p.baseOf(l, l.count, usualBase, at)
	if off, ok := errors.AsType[*ParseError](err); ok && l.most.value > l.count {
		// The number is likelier to be right than the list's length.
		off.Reason += fmt.Sprintf(", since the list has %d numbers", l.count)
		if l.count == 2 {
			off.Reason += "; if they are a row and a column, write the squares as [(0, 1), (1, 3), ...]"
		}
	}
	return Entry{N: l.count, cols: l, base: base}, err
}

// addNumber adds to a list that may be a board's columns.
func addNumber(l *numbers, value int, at place) error {
	if l.count == maxN {
		return at.errorf("a board may have at most %d columns", maxN)
	}
	l.add(value, at)
	return nil
}

func startsNumber(text []byte) bool {
	text = bytes.TrimPrefix(text, []byte("-"))
	return len(text) > 0 && isDigit(text[0])
}

// parseInteger reads a whole number, which a spreadsheet or NumPy may have
// written as 3.0 or 3e+00. It fails for one that is too large for any board.
func parseInteger(word []byte) (int, bool) {
	if value, ok := parseDigits(word); ok {
		return value, value < tooLarge
	}
	value := parseFloat(word)
	if value != math.Trunc(value) || math.Abs(value) >= tooLarge {
		return 0, false
	}
	return int(value), true
}

var decimalBytes = classOf("0123456789.eE+-")

// parseFloat returns NaN for anything but a decimal number.
func parseFloat(word []byte) float64 {
	if startsNumber(word) && decimalBytes.holdsAll(word) {
		if value, err := strconv.ParseFloat(string(word), 64); !errors.Is(err, strconv.ErrSyntax) {
			return value
		}
	}
	return math.NaN()
}

// notInteger is the error for a word that parseInteger refuses.
func notInteger(word []byte, at place) error {
	if parseFloat(word) > maxN {
		return at.errorf("%s is too large; a board's size may be at most %d", quote(word), maxN)
	}
	return at.errorf("expected a whole number, but found %s", quote(word))
}

// refuseRowOfBits keeps a row such as 0 1 0 0, which was not part of any grid,
// from passing for a list of columns.
func (p *parser) refuseRowOfBits(l *numbers, at place) error {
	if p.opts.From == "" && l != nil && l.count > 2 && l.areBits() {
		return at.errorf("this looks like a row of a grid, which must be alone on its line; if it lists a board's columns, add --from cols")
	}
	return nil
}

// readBareColumns reads a line of numbers. One number alone is a size, unless it
// can be the whole board or the lines below it go on in the same way.
func (p *parser) readBareColumns() error {
	p.skipWhile(padding)
	at, list := p.at, &numbers{last: make([]int32, 0, 16)}
	inDigits := isBoardInDigits(p.peekWhile(digits))
	if err := p.readNumbers(list); err != nil {
		return err
	}
	if first := list.least.value; list.count == 1 {
		if err := p.readColumnsDownward(list); err != nil {
			return err
		}
		switch {
		case list.count == 1 && first > 1 && first == p.count && len(p.upcoming(0, make([]line, 1))) == 0:
			return nil // the closing total
		case list.count == 1 && inDigits:
			return at.errorf("this may be a size, or a board with a digit for each column; write the size as n = %d, or put spaces between the digits", first)
		case list.count == 1 && first > 1:
			return p.readSize(first, at)
		case p.opts.From == "" && list.count > 1 && first == list.count-1:
			return at.errorf("%d may be the size or the first column; write the size as n = %[1]d, or add --from cols", first)
		}
	}
	entry, err := p.columnsEntry(list, noBase, at)
	if err = cmp.Or(p.refuseRowOfBits(list, at), err); err != nil {
		return err
	}
	return p.emit(at, entry)
}

// isBoardInDigits reports whether word could be a solution in the old notation,
// 15863724, with each column once. None has fewer than four rows.
func isBoardInDigits(word []byte) bool {
	if len(word) < 4 || len(word) > 10 {
		return false
	}
	sorted := string(slices.Sorted(slices.Values(word)))
	return strings.HasPrefix("0123456789", sorted) || strings.HasPrefix("123456789", sorted)
}

func (p *parser) readSize(n int, at place) error {
	if n < 0 || n > maxN {
		return at.errorf("board size %d must be from 0 to %d", n, maxN)
	}
	return p.setHeading(heading{n, at, true})
}

// readColumnsDownward reads on if list is the start of a list with a number on each line.
func (p *parser) readColumnsDownward(list *numbers) error {
	lone := func(l line) (int, bool) { return parseInteger(padding.trim(l.text)) }
	most, lines := list.most.value, 0
	for _, l := range p.upcoming(0, make([]line, 2)) {
		value, ok := lone(l)
		if !ok {
			break
		}
		most, lines = max(most, value), lines+1
	}
	for lines > 0 && most > 1 && p.peek(0) != 0 {
		l := p.lineAt(0)
		if value, ok := lone(l); ok {
			if err := addNumber(list, value, p.placeOf(l, l.text)); err != nil {
				return err
			}
		} else if !padding.holdsAll(l.text) {
			break
		}
		p.skipLine()
	}
	return nil
}

func (p *parser) readNumbers(list *numbers) error {
	return p.eachWordOfLine("a column", func(word []byte) error {
		value, ok := parseInteger(word)
		if !ok {
			return notInteger(word, p.at)
		}
		return addNumber(list, value, p.at)
	})
}

// eachWordOfLine calls use at each word of the line, however long, and passes the
// line's end. Two commas with nothing between them mean that a word is missing.
func (p *parser) eachWordOfLine(what string, use func(word []byte) error) error {
	for delimiters := 0; ; {
		switch c := p.peek(0); {
		case quotes[c]:
			p.skip(1)
		case c == ',' || c == ';' || c == '|':
			delimiters++
			p.skip(1)
		case c == 0 || c == '\n' || c == '#' || c == '%' || c == '/' && p.peek(1) == '/':
			p.skipLine()
			return nil
		case !wordBytes[c]:
			return p.unexpected(what)
		case delimiters > 1:
			return p.at.errorf("%s is missing before this one", what)
		default:
			word := p.peekWhile(wordBytes)
			if err := use(word); err != nil {
				return err
			}
			p.skip(len(word))
			delimiters = 0
		}
	}
}
