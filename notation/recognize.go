package notation

import (
	"bytes"
	"regexp"
	"unicode/utf8"
)

// A line is a line of input that has been peeked at.
type line struct {
	raw  []byte // up to maxLine bytes of it
	text []byte // without spaces at its ends or a comment
	next int    // the offset of the next line; 0 if this one is too long to tell
}

func (p *parser) lineAt(offset int) line {
	most := maxLine
	if offset == 0 && p.at.column > glance {
		// Looking far ahead for each of many positions on one line would not be linear.
		most = glance
	}
	raw := p.peekLine(offset, most)
	l := line{raw: raw, text: raw[spaces.span(raw):]}
	if len(raw) < most {
		l.next = offset + len(raw) + 1
	}
	if start := blanks.span(l.text); startsComment(l.text[start:]) {
		l.text = l.text[:0]
	} else if i := bytes.IndexByte(l.text, '/'); i > 0 && blanks[l.text[i-1]] && startsComment(l.text[i:]) {
		l.text = l.text[:i]
	}
	l.text = spaces.trimEnd(l.text)
	return l
}

const glance = 256

func startsComment(text []byte) bool {
	return len(text) > 0 && (text[0] == '%' || text[0] == '$' || bytes.HasPrefix(text, []byte("//")))
}

// placeOf returns the place of part, a slice of the line that comes next.
func (p *parser) placeOf(l line, part []byte) place {
	return place{p.at.line, p.at.column + utf8.RuneCount(l.raw[:cap(l.raw)-cap(part)])}
}

// upcoming fills lines with the lines from an offset on that are neither blank
// nor rules, as far as there are any nearby.
func (p *parser) upcoming(offset int, lines []line) []line {
	found := 0
	for tries := 0; found < len(lines) && tries < 8*len(lines) && p.peek(offset) != 0; tries++ {
		l := p.lineAt(offset)
		if !isRule(l.text) {
			lines[found] = l
			found++
		}
		if offset = l.next; offset == 0 {
			break
		}
	}
	return lines[:found]
}

// readNext reads the next position, or passes a line that holds none.
func (p *parser) readNext() error {
	l := p.lineAt(0)
	switch {
	case bytes.HasPrefix(blanks.trim(l.text), []byte("/*")):
		p.skipWhile(blanks)
		p.skipBlockComment()
		return nil
	case len(l.text) == 0 && l.next == 0 && blanks.holdsAll(l.raw):
		p.skipWhile(blanks)
		return nil
	case isRule(l.text) && (l.next != 0 || len(l.text) == 0):
		return p.passRule(l)
	case p.isFileLabels(l), p.isOrnament(l):
		p.skipLine()
		return nil
	}
	p.gridWidth, p.afterTitle = 0, false
	if layout, ok := p.startsGrid(l); ok {
		return p.readGrid(layout)
	}
	if err := p.endEmptyRows(); err != nil {
		return err
	}
	p.emptyRows = emptyRows{}
	if read := p.recognize(l.text); read != nil {
		return read(p)
	}
	return p.passWords(l)
}

// passWords passes a title, or the label before a board.
func (p *parser) passWords(l line) error {
	words, length := padding.trim(l.text), p.labelLength(l)
	// The squares after a label are queens, so "blocked:" must not pass for one.
	if forbidsInWords.Match(words) || length == 0 && placesInWords.Match(words) {
		return unreadConstraint(p.placeOf(l, words), words)
	}
	if length > 0 {
		p.skip(length)
		return nil
	}
	if !isTitle(l.text) {
		return p.unrecognized(l)
	}
	if p.afterTitle = true; p.firstTitle == nil {
		p.firstTitle = p.unrecognized(l)
	}
	p.skipLine()
	return nil
}

// recognize returns the method that reads the form with which text starts, or
// nil. Grids have been tried before.
func (p *parser) recognize(text []byte) func(*parser) error {
	text = blanks.trim(text)
	bare := padding.trim(text)
	switch {
	case len(bare) == 0:
		return nil
	case p.may(LeetCode, JSON, XCSP3, Cols, Grid, Bits, MiniZinc) && startsList(text):
		return (*parser).readList
	case p.may(Essence, MiniZinc, ASP, Cols, LeetCode) && startsAssignment(text), startsHeading(text):
		return (*parser).readAssignments
	case p.may(ASP) && startsFact(text):
		return (*parser).readFacts
	case p.may(LeetCode) && holdsRows(bare):
		return (*parser).readRowsOfLine
	case p.may(FEN) && (startsFEN(bare) || p.opts.From == FEN && !isTitle(text)):
		return (*parser).readFEN
	case p.may(Squares) && (startsSquares(bare) || p.opts.From == Squares && !isTitle(text)):
		return (*parser).readSquares
	case p.may(Cols) && startsNumber(bare) && !isNumbered(bare) && !isTitle(text):
		return (*parser).readBareColumns
	}
	return nil
}

var (
	label        = regexp.MustCompile(`^\s*(?:[^\[\]{}:]{1,80}:|\d+[.)]\s)\s*`)
	numbering    = regexp.MustCompile(`^\d+(?:[:)]|\.\s+(?:\d+[\s,]|[^\d\s]))`)
	threeNumbers = regexp.MustCompile(`^-?\d+(?:[\s,;]+-?\d+){2}`)
)

// isNumbered tells the label of "1. 1 3 0 2" from the first number of "1. 3. 0. 2.".
func isNumbered(text []byte) bool {
	end := digits.span(text)
	return end < len(text) && !padding[text[end]] && numbering.Match(text)
}

// labelLength returns the length of a label such as "Solution 2: " that has a
// board after it, or 0. "Solutions: 92" has none.
func (p *parser) labelLength(l line) int {
	length := len(label.Find(l.raw[:min(len(l.raw), glance)]))
	start := cap(l.raw) - cap(l.text)
	if length <= start || length >= start+len(l.text) {
		return 0
	}
	rest := l.text[length-start:]
	row, isRow := p.parseRow(rest, layout{})
	switch {
	case isRow && row.width > 2 && !isRule(rest):
		return length
	case startsSquares(rest) && !padding.holdsAny(rest): // as in "Version: v1"
		return 0
	case p.recognize(rest) == nil, startsNumber(rest) && !startsFEN(rest) && !threeNumbers.Match(rest):
		return 0
	}
	return length
}

func looksBinary(text []byte) bool {
	return bytes.HasPrefix(text, []byte("\ufffdPNG")) || bytes.HasPrefix(text, []byte("<svg")) ||
		bytes.ContainsFunc(text, func(c rune) bool { return c < ' ' && c != '\t' && c != '\x1b' })
}

func (p *parser) unrecognized(l line) error {
	at := p.placeOf(l, l.text)
	row, isRow := p.parseRow(l.text, layout{})
	switch {
	case looksBinary(l.text):
		return at.errorf("this is not a board in text; pictures, workbooks and archives cannot be read, but a sheet saved as CSV can")
	case p.may(Grid, Bits) && l.next == 0 && (isRow || isRule(l.text)):
		return at.errorf("a row of a grid may have at most %d cells and %d bytes; write a larger board as cols", maxGridN, maxLine)
	case p.may(Grid, Bits) && !isRow && !hasWord(l.text) && bytes.ContainsAny(l.text, ".Qq"):
		return p.badCell(l, row.bad)
	case p.opts.From != "":
		return at.errorf("%s is not a board in format %s, which --from asks for", quote(l.text), p.opts.From)
	}
	return at.errorf("%s is not a board in any known form, such as rows like .Q.. or columns like 1 3 0 2", quote(l.text))
}
