package notation

import (
	"bytes"
	"cmp"

	"github.com/nqueens/nqueens"
)

// A grid has as many rows as its first row has cells, so blank lines carry no
// meaning. The one difficulty is a line such as "----" or ",,,", which may be an
// empty row, a border or a spreadsheet's padding. Such doubtful lines are rows
// if the grid needs all of them, and decoration if it needs none.

// emptyRows is a run of equal doubtful lines that no sure row has followed yet.
type emptyRows struct {
	text      []byte
	count     int
	at        place
	afterGrid bool // the run hangs on a grid, so it is no board of its own
}

// passRule passes a blank or doubtful line between positions.
func (p *parser) passRule(l line) error {
	defer p.skipLine()
	if len(l.text) == 0 {
		p.emptyRows.afterGrid = p.emptyRows.afterGrid && p.emptyRows.count > 0
		return p.endEmptyRows()
	}
	if _, isRow := p.parseRow(l.text, layout{}); !isRow || !p.may(Grid, Bits) {
		return nil
	}
	if run := &p.emptyRows; run.count == 0 || !bytes.Equal(run.text, l.text) {
		run.text, run.count, run.at = l.text, 0, p.at
	}
	p.emptyRows.count++
	return nil
}

// endEmptyRows yields a board that has nothing but doubtful rows.
func (p *parser) endEmptyRows() error {
	run := p.emptyRows
	if run.count < 2 || run.count > len(run.text)+1 || run.afterGrid || blanks.holdsAll(run.text) {
		return nil
	}
	if r, _ := p.parseRow(run.text, layout{framed: true}); r.width != run.count {
		return nil
	}
	p.emptyRows = emptyRows{}
	return p.emit(run.at, Entry{N: run.count})
}

// A grid is a board that is being read row by row.
type grid struct {
	nqueens.Puzzle
	at        place
	sure      []int // for each sure row, the number of doubtful lines above it
	doubtful  int
	bitsOnly  bool
	hasBlanks bool
	spacings  int // places where blank lines part its rows
	gap       int // the rows above the first such place
}

func (g *grid) rows() int { return len(g.sure) + g.doubtful }

func (p *parser) newGrid(at place, width int) (*grid, error) {
	if width > maxGridN {
		return nil, tooWide(at, width)
	}
	g := &grid{at: at, sure: make([]int, 0, width), bitsOnly: true}
	g.N, g.Queens = width, make([]nqueens.Square, 0, width)
	return g, nil
}

func tooWide(at place, width int) error {
	return at.errorf("a grid may be at most %d cells wide, not %d; write a larger board as cols", maxGridN, width)
}

// addRow adds a sure row to g. xAt gives the place of the row's first X.
func (p *parser) addRow(g *grid, cells []byte, at place, xAt func() place) error {
	if len(cells) != g.N {
		return at.errorf("this row has %d cells, but the first row, on line %d, has %d", len(cells), g.at.line, g.N)
	}
	for col, symbol := range cells {
		list := &g.Queens
		switch isX := symbol|0x20 == 'x'; {
		case isX && p.opts.XMeans == "":
			return xAt().errorf("%c may be a queen, an empty or a blocked square; say which with --x-means queen, empty or blocked", symbol)
		case symbol == '#', isX && p.opts.XMeans == Blocked:
			list = &g.Blocked
		case emptyBytes[symbol], symbol == ' ', isX && p.opts.XMeans == Empty:
			continue
		}
		if err := p.list(at); err != nil {
			return err
		}
		*list = append(*list, nqueens.Square{Row: len(g.sure), Col: col})
	}
	g.sure = append(g.sure, g.doubtful)
	g.bitsOnly = g.bitsOnly && bitBytes.holdsAll(cells)
	g.hasBlanks = g.hasBlanks || bytes.IndexByte(cells, ' ') >= 0
	return nil
}

func (p *parser) readGrid(lay layout) error {
	g, err := p.newGrid(p.at, lay.width)
	if err == nil {
		err = p.readRows(g, lay)
	}
	switch {
	case err != nil:
		return err
	case g.gap > 0 && g.doubtful == 0 && g.spacings < g.N-1 && p.rowFollows(lay):
		return g.wrongRows(g.gap) // the rows after the gap began the next board
	case p.opts.From == "" && g.N == 2 && g.bitsOnly && len(g.Queens) == 2 && !p.ruleAt(0):
		return g.at.errorf("these two lines may be a 2 × 2 grid or two lists of columns; say which with --from grid or --from cols")
	case g.rows() == g.N && g.sure[0] > 0:
		g.at = p.emptyRows.at
	}
	if err := g.settleRows(); err != nil {
		return err
	}
	p.emptyRows, p.gridWidth = emptyRows{afterGrid: true}, g.N
	return p.emit(g.at, Entry{N: g.N, rest: g.Puzzle})
}

// readRows reads until g has all its rows for sure, or has enough with the
// doubtful ones and visibly ends.
func (p *parser) readRows(g *grid, lay layout) error {
	first, _ := p.parseRankedRow(p.lineAt(0), lay, 0)
	empties := bytes.Map(keepEmpty, first.cells)
	if run := p.emptyRows; run.count > 0 && p.couldBeRow(run.text, lay, empties) {
		g.doubtful = run.count
	}
	blankLines, mostBlankLines := 0, 0
	for ; len(g.sure) < g.N && p.peek(0) != 0; p.skipLine() {
		l := p.lineAt(0)
		if len(l.text) == 0 {
			if blankLines++; g.rows() == g.N && blankLines > mostBlankLines {
				return nil
			}
			continue
		}
		if blankLines > 0 {
			g.gap, g.spacings = cmp.Or(g.gap, g.rows()), g.spacings+1
			blankLines, mostBlankLines = 0, max(mostBlankLines, blankLines)
		}
		if isRule(l.text) {
			if p.couldBeRow(l.text, lay, empties) {
				g.doubtful++
			}
			continue
		}
		r, ok := p.parseRankedRow(l, lay, len(g.sure))
		switch {
		case (!ok || r.width != g.N) && g.rows() == g.N:
			return nil
		case !ok:
			return p.badRow(g, l, r)
		}
		xAt := func() place { return p.placeOf(l, l.text[bytes.IndexAny(l.text, "Xx"):]) }
		if err := p.addRow(g, r.cells, p.placeOf(l, l.text), xAt); err != nil {
			return err
		}
	}
	return nil
}

func keepEmpty(symbol rune) rune {
	if symbol == ' ' || emptyBytes[symbol] {
		return symbol
	}
	return -1
}

// couldBeRow reports whether a rule has the width of the grid, and the symbol for
// an empty square that its first row uses.
func (p *parser) couldBeRow(text []byte, lay layout, empties []byte) bool {
	r, ok := p.parseRow(text, lay)
	return ok && !lay.left && !lay.right && r.width == lay.width &&
		(len(empties) == 0 || bytes.IndexByte(empties, r.cells[0]) >= 0)
}

// rowFollows reports whether the very next line is a row of a grid like this one.
func (p *parser) rowFollows(lay layout) bool {
	text := p.lineAt(0).text
	r, ok := p.parseRow(text, lay)
	return ok && r.width == lay.width && !isRule(text)
}

// settleRows decides whether the doubtful lines are rows.
func (g *grid) settleRows() error {
	switch {
	case g.rows() < g.N:
		return g.wrongRows(g.rows())
	case g.rows() == g.N:
		for _, squares := range [][]nqueens.Square{g.Queens, g.Blocked} {
			for i := range squares {
				squares[i].Row += g.sure[squares[i].Row]
			}
		}
		return nil
	case len(g.sure) == g.N:
		// Several lines at uneven places are more likely the empty rows of two boards.
		if between := g.sure[g.N-1] - g.sure[0]; between <= 1 || between%(g.N-1) == 0 {
			return nil
		}
	}
	return g.at.errorf("this grid is %d wide but has %d rows, and some of its empty rows may be borders or padding; remove those, or write empty squares as dots", g.N, g.rows())
}

func (g *grid) wrongRows(rows int) error {
	hint := ""
	switch {
	case g.bitsOnly:
		hint = "; if each row lists a board's columns, add --from cols"
	case g.hasBlanks:
		hint = "; every delimiter starts a cell, even at the end of a line, and an empty row needs its delimiters too"
	}
	return g.at.errorf("this grid is %d cells wide, so it needs %[1]d rows, but it has %d%s", g.N, rows, hint)
}

// badRow explains a line that is not the next row of g.
func (p *parser) badRow(g *grid, l line, r row) error {
	switch {
	case hasWord(l.text) && !cellBytes[l.text[0]], p.isFileLabels(l), g.bitsOnly && threeNumbers.Match(l.text) && len(g.sure) == 1:
		return g.wrongRows(g.rows())
	case r.bad == nil:
		return p.placeOf(l, l.text).errorf("this row's label does not follow from those above it")
	}
	return p.badCell(l, r.bad)
}
