package notation

import (
	"bytes"
	"regexp"
	"unicode/utf8"
)

var (
	cellBytes  = classOf("Qq1._-0#Xx")
	emptyBytes = classOf("._-0")
	ruleBytes  = classOf("-_=+*~`:|,;\"' \t")
	quotes     = classOf(" \t\"'")
	bitBytes   = classOf("01")
)

// isRule reports whether text is blank, a border, or a row that could be one.
func isRule(text []byte) bool { return ruleBytes.holdsAll(text) }

// A layout is how the rows of one grid are written.
type layout struct {
	width       int
	spellsEmpty bool // empty squares have a symbol, so blank fields at the ends are padding
	framed      bool // bars at the ends are a border
	left, right bool // there are rank labels
	dotted      bool // the left ones end in a period, as in "8. Q . ."
	rank, step  int  // the first rank label, and how the next differs
}

// A row is a parsed line of a grid.
type row struct {
	width int
	cells []byte // a symbol for each square, or a space; valid until the next row is parsed
	bad   []byte // where parsing failed
}

// spellsEmpty reports whether some cell is a symbol for an empty square.
func (p *parser) spellsEmpty(cells []byte) bool {
	return emptyBytes.holdsAny(cells) || p.opts.XMeans == Empty && bytes.ContainsAny(cells, "Xx")
}

// parseRow splits a line without rank labels into cells.
func (p *parser) parseRow(text []byte, lay layout) (row, bool) {
	if inner := bytes.TrimSuffix(text, []byte(",")); len(inner) > 1 && inner[len(inner)-1] == closers[inner[0]] {
		text = inner[1 : len(inner)-1]
	}
	var plain []byte
	switch first := padding.trim(text); {
	case bytes.IndexByte(text, ']') >= 0 && bracketedCells.Match(text):
		plain = cellBrackets.ReplaceAll(text, []byte(","))
	case len(first) > 1 && bitBytes[first[0]] && !padding[first[1]] && floatsOnly.Match(text):
		plain = floatBit.ReplaceAll(text, []byte("$1"))
	default:
		return p.splitCells(text, lay)
	}
	r, ok := p.splitCells(plain, lay)
	r.bad = text // only a part of the input has a place
	return r, ok
}

// Rows that are rewritten first: [ ][Q][ ], and NumPy's 0.0 or 1.000e+00.
var (
	cellBrackets   = regexp.MustCompile(`\] ?\[`)
	bracketedCells = regexp.MustCompile(`^ ?.? ?(?:` + cellBrackets.String() + ` ?.? ?)+$`)
	floatBit       = regexp.MustCompile(`([01])(?:\.0*)?(?:[eE]\+0+)?`)
	floatsOnly     = regexp.MustCompile(`^[\s,;]*(?:` + floatBit.String() + `(?:[\s,;]+|$)){2,}$`)
)

// splitCells reads cells that delimiters part, which may then be blank, or else one field of cells.
func (p *parser) splitCells(text []byte, lay layout) (row, bool) {
	delimiter := delimiterOf(text)
	if delimiter == '|' && lay.framed && isFramed(text) {
		text = blanks.trim(text)
		text = text[1 : len(text)-1]
	}
	cells, filled, crowded := p.cells[:0], 0, []byte(nil)
	for rest, more := text, true; more; {
		var field []byte
		field, rest, more = bytes.Cut(rest, []byte{delimiter})
		if field = quotes.trim(field); len(field) == 0 {
			cells = append(cells, ' ')
			continue
		}
		before := len(cells)
		var bad []byte
		if cells, bad = appendCells(cells, field); bad != nil {
			return row{bad: bad}, false
		}
		if filled++; len(cells) > before+1 {
			crowded = field[1:]
		}
		if crowded != nil && filled > 1 {
			return row{bad: crowded}, false
		}
	}
	p.cells = cells
	if lay.spellsEmpty || crowded != nil || p.spellsEmpty(cells) {
		if cells = spaces.trim(cells); delimiter == '\t' {
			cells = bytes.ReplaceAll(cells, []byte(" "), nil)
		}
	}
	return row{width: len(cells), cells: cells, bad: text}, len(cells) > 0 && (filled > 0 || len(cells) > 1)
}

// delimiterOf returns the strongest delimiter in text.
func delimiterOf(text []byte) byte {
	for _, delimiter := range []byte("|;,") {
		if bytes.IndexByte(text, delimiter) >= 0 {
			return delimiter
		}
	}
	return '\t'
}

// appendCells appends cells that stand side by side, or all with space between them.
func appendCells(cells, field []byte) (_, bad []byte) {
	spaced := len(field) > 1 && padding[field[1]]
	for i, c := range field {
		switch {
		case spaced && padding[c]:
		case !cellBytes[c], spaced && i > 0 && !padding[field[i-1]]:
			return nil, field[i:]
		default:
			cells = append(cells, c)
		}
	}
	return cells, nil
}

// isFramed reports whether text has a bar at each end that could be a border.
func isFramed(text []byte) bool {
	text = blanks.trim(text)
	return len(text) > 2 && text[0] == '|' && text[len(text)-1] == '|' && !bytes.Contains(text, []byte("||"))
}

var beforeLabel = classOf(" |\"")

// cutLeftRank removes a number from the start of a row, as in "8 . Q", "8,,Q" or "Row 8: .Q".
func cutLeftRank(text []byte, dotted bool) (rank int, rest []byte, ok bool) {
	text = text[beforeLabel.span(text):]
	if word := len("row "); len(text) > word && bytes.EqualFold(text[:word], []byte("row ")) {
		text = text[word:]
	}
	length := digits.span(text)
	rank, ok = parseDigits(text[:length])
	rest = text[length:]
	if dotted {
		ok = ok && len(rest) > 1 && rest[0] == '.' && padding[rest[1]]
	}
	if len(rest) > 0 && (dotted || bytes.IndexByte([]byte(`":)`), rest[0]) >= 0) {
		rest = rest[1:]
	}
	rest = rest[spaces.span(rest):]
	if len(rest) > 0 && padding[rest[0]] && rest[0] == delimiterOf(rest) {
		rest = rest[1:]
	}
	return rank, rest, ok && len(rest) > 0
}

// cutRightRank is cutLeftRank for the end of a row.
func cutRightRank(text []byte) (rank int, rest []byte, ok bool) {
	text = beforeLabel.trimEnd(text)
	rest = digits.trimEnd(text)
	rank, ok = parseDigits(text[len(rest):])
	rest = spaces.trimEnd(bytes.TrimSuffix(rest, []byte(`"`)))
	if last := len(rest) - 1; last >= 0 && padding[rest[last]] && rest[last] == delimiterOf(rest) {
		rest = rest[:last]
	}
	return rank, rest, ok && len(rest) > 0
}

// withoutRanks removes the labels of the row with the given index, and reports
// whether they are the ones that it should have.
func (lay layout) withoutRanks(text []byte, index int) ([]byte, bool) {
	want := lay.rank + lay.step*index
	if lay.left {
		rank, rest, ok := cutLeftRank(text, lay.dotted)
		if !ok || rank != want {
			return text, false
		}
		text = rest
	}
	if lay.right {
		rank, rest, ok := cutRightRank(text)
		if !ok || rank != want {
			return text, false
		}
		text = rest
	}
	// Without a frame, the bar beside a label is just its delimiter.
	if lay.left && !lay.framed {
		text = bytes.TrimPrefix(text, []byte("|"))
	}
	if lay.right && !lay.framed {
		text = bytes.TrimSuffix(text, []byte("|"))
	}
	return text, true
}

func (p *parser) badCell(l line, bad []byte) error {
	return badCell(p.placeOf(l, bad), bad)
}

func badCell(at place, bad []byte) error {
	_, size := utf8.DecodeRune(bad)
	if size == 0 || cellBytes[bad[0]] || padding[bad[0]] {
		return at.errorf("the cells of a row must all be parted in the same way")
	}
	return at.errorf("%s is not a cell; a queen is Q, q or 1, an empty square is ., _, - or 0, and a blocked one is #", quote(bad[:size]))
}
