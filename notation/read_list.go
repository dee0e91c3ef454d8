package notation

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/nqueens/nqueens"
)

// startsList reports whether text opens a list, rather than a title such as "[INFO] done".
func startsList(text []byte) bool {
	if closers[text[0]] == 0 {
		return false
	}
	inner := blanks.trim(text[1:])
	word := inner[:wordBytes.span(inner)]
	return text[0] == '{' || len(word) == 0 || !isLetter(word[0]) || cellBytes.holdsAll(word) || !isTitle(text)
}

// readList reads a board in brackets, or a list of boards, which it does not hold all at once.
func (p *parser) readList() error {
	p.skipSpace()
	streamed := false
	v, err := p.parseList(0, func(item value) error {
		streamed = true
		return p.emitValue(item)
	})
	switch {
	case err != nil:
		return err
	case v.isEmptyList() && !streamed:
		p.sawNothing, p.heading.waiting = true, false
	case !streamed:
		if v, err = p.withPairsAfter(v); err == nil {
			err = p.emitValue(v)
		}
	}
	p.skipWhile(padding)
	return err
}

// withPairsAfter gathers a line such as (0, 1) (1, 3) (2, 0) (3, 2) into one
// list, if first is the start of one.
func (p *parser) withPairsAfter(first value) (value, error) {
	if p.skipWhile(padding); !first.isPair() || closers[p.peek(0)] == 0 || p.opts.From == Cols {
		return first, nil
	}
	list := value{at: first.at, isList: true, items: []value{first}}
	for ; closers[p.peek(0)] != 0; p.skipWhile(padding) {
		next, err := p.parseList(0, nil)
		if err = cmp.Or(err, p.list(next.at)); err != nil {
			return list, err
		}
		list.items = append(list.items, next)
	}
	return list, nil
}

// holdsRows reports whether text is a board's rows side by side: .Q.. ...Q Q... ..Q.
func holdsRows(text []byte) bool {
	n := cellBytes.span(text)
	if n < 2 || len(text) < n*n || digits.holdsAll(text[:n]) || isRule(text) {
		return false
	}
	rows := 0
	for ; len(text) > 0 && cellBytes.span(text) == n; rows++ {
		text = text[n+padding.span(text[n:]):]
	}
	return rows == n && len(text) == 0
}

func (p *parser) readRowsOfLine() error {
	p.skipWhile(padding)
	l := p.lineAt(0)
	rows := value{at: p.at, isList: true}
	for _, row := range bytes.FieldsFunc(l.text, func(c rune) bool { return padding[byte(c)] }) {
		rows.items = append(rows.items, value{at: p.at, text: row})
	}
	entry, err := p.boardOfRows(rows)
	if err != nil {
		return err
	}
	p.skipLine()
	return p.emit(rows.at, entry)
}

// holdsBoard reports whether v, the first item of a list, is a whole board, so
// that the list is one of boards. Otherwise it is a column, a square or a row.
func holdsBoard(v value) bool {
	switch {
	case !v.isList || v.name != "" || v.isPair():
		return false
	case v.nums != nil:
		return v.nums.count == 1 || !v.nums.areBits()
	}
	return len(v.items) < 2 || v.isObject() || slices.ContainsFunc(v.items, func(item value) bool { return item.isList || len(item.text) > 1 })
}

// emitValue yields the position or positions in v.
func (p *parser) emitValue(v value) error {
	switch {
	case v.isObject() && p.may(JSON, XCSP3, MiniZinc):
		return p.emitFields(v.at, v.items, true)
	case v.isObject():
		return p.wrongForm(v, "an object")
	case p.opts.From == Cols && len(v.items) > 0 && v.items[0].nums != nil:
		return p.emitEach(v.items)
	}
	entry, err := p.boardOf(v, noBase)
	if err = cmp.Or(p.refuseRowOfBits(v.nums, v.at), err); err != nil {
		return err
	}
	return p.emit(v.at, entry)
}

func (p *parser) emitEach(boards []value) error {
	for _, board := range boards {
		if err := p.emitValue(board); err != nil {
			return err
		}
	}
	return nil
}

func (p *parser) wrongForm(v value, what string) error {
	return v.at.errorf("%s is not a board in format %s, which --from asks for", what, p.opts.From)
}

// boardOf reads a list of columns, of squares or of rows.
func (p *parser) boardOf(v value, usualBase int) (Entry, error) {
	isGrid := p.opts.From == Grid || p.opts.From == Bits
	switch {
	case !v.isList:
		return Entry{}, v.at.errorf("expected a board in brackets, but found %s", quote(v.text))
	case v.isEmptyList():
		return Entry{}, nil
	case v.nums != nil || isQuotedColumn(v.items[0]):
		list, err := v.numbers()
		if err != nil {
			return Entry{}, err
		}
		if isGrid || p.opts.From == LeetCode {
			return Entry{}, p.wrongForm(v, "a list of numbers")
		}
		return p.columnsEntry(list, usualBase, v.at)
	case p.opts.From == Cols:
		return Entry{}, p.wrongForm(v, "a list of rows")
	case v.items[0].isPair() && !isGrid:
		return p.boardOfPairs(v, usualBase)
	}
	return p.boardOfRows(v)
}

// isQuotedColumn tells the "3" of ["3", "1", ...] from a row of bits.
func isQuotedColumn(v value) bool {
	return len(v.text) == 1 && isDigit(v.text[0]) || len(v.text) > 0 && digits.holdsAll(v.text) && !bitBytes.holdsAll(v.text)
}

// boardOfPairs reads [(0, 1), (1, 3), ...], a square for each of the board's queens.
func (p *parser) boardOfPairs(v value, usualBase int) (Entry, error) {
	n := len(v.items)
	if n <= 2 {
		return Entry{}, v.at.errorf("these pairs may be the rows of a grid or lists of columns; say which with --from grid or --from cols")
	}
	var all numbers
	for _, item := range v.items {
		if item.isPair() {
			all.add(item.nums.least.value, item.nums.least.at)
			all.add(item.nums.most.value, item.nums.most.at)
		}
	}
	base, err := p.baseOf(&all, n, usualBase, v.at)
	if err != nil {
		return Entry{}, err
	}
	queens, err := squaresOf(v, n, base)
	return Entry{N: n, rest: nqueens.Puzzle{Queens: queens}}, err
}

// pairsOf returns the items of a list that must hold only pairs, which want describes.
func pairsOf(v value, want string) ([]value, error) {
	if !v.isList || v.nums != nil {
		return nil, v.at.errorf("expected a list of pairs %s", want)
	}
	for i := range v.items {
		item := &v.items[i]
		var err error
		if item.nums, err = item.numbers(); item.isList && err != nil { // they may be in quotes
			return nil, err
		}
		if !item.isPair() {
			return nil, item.at.errorf("expected a pair %s", want)
		}
	}
	return v.items, nil
}

func squaresOf(v value, n, base int) ([]nqueens.Square, error) {
	pairs, err := pairsOf(v, "[row, col]")
	var squares []nqueens.Square
	for _, pair := range pairs {
		if err := pair.nums.within(base, base+n-1, "rows and columns (see --base)"); err != nil {
			return nil, err
		}
		row, col := pair.pair()
		squares = append(squares, nqueens.Square{Row: row - base, Col: col - base})
	}
	return squares, err
}

// boardOfRows reads a list whose items are rows: strings such as ".Q..", or lists of cells.
func (p *parser) boardOfRows(v value) (Entry, error) {
	var g *grid
	for _, item := range v.items {
		cells, err := p.cellsOf(item)
		if g == nil && err == nil {
			g, err = p.newGrid(v.at, len(cells))
		}
		if err == nil {
			err = p.addRow(g, cells, item.at, func() place { return item.at })
		}
		if err != nil {
			return Entry{}, err
		}
	}
	if g.rows() != g.N {
		return Entry{}, g.wrongRows(g.rows())
	}
	return Entry{N: g.N, rest: g.Puzzle}, nil
}

func (p *parser) cellsOf(v value) ([]byte, error) {
	if !v.isList {
		r, ok := p.parseRow(v.text, layout{})
		if !ok {
			return nil, badCell(v.at, r.bad)
		}
		return r.cells, nil
	}
	if v.nums != nil && v.nums.count > maxGridN {
		return nil, tooWide(v.at, v.nums.count)
	}
	var cells []byte
	for _, item := range v.spelledOut() {
		switch text := bytes.TrimSpace(item.text); {
		case item.isList || len(text) > 1:
			return nil, item.at.errorf("expected one cell, such as Q or 0")
		case len(text) == 0:
			cells = append(cells, ' ')
		case !cellBytes[text[0]]:
			return nil, badCell(item.at, text)
		default:
			cells = append(cells, text[0])
		}
	}
	return cells, nil
}
