package notation

import (
	"bytes"
	"cmp"
	"hash/crc32"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/internal/message"
	"github.com/nqueens/nqueens/internal/pattern"
)

// A row of a grid is split into cells, each a rune: Q, q or 1 for a queen, one of
// ". _ - 0" or a space for an empty square, and # for a blocked one. Any other
// symbol stays as it is, and a word becomes a rune from firstWordCell up. What
// those mean is settled when the whole grid has been read.
const firstWordCell = 0x100000

var (
	ruleBytes = classOf("-_=+*~`:|,;\"' \t")
	labelGaps = classOf(` \t|,;"+=`)
	fieldEnds = classOf(" \t,;\"'|")
	barText   = []byte("|")
	wordCells = map[string]rune{"": ' ', "true": '1', "false": '0', "none": '0', "null": '0', "nil": '0'}
)

// isRule reports whether text is blank, a border, or a row that could be one.
func isRule(text []byte) bool { return ruleBytes.holdsAll(text) }

func isEmptyCell(c rune) bool { return c == '.' || c == '0' || c == '_' || c == '-' }
func isUnknown(c rune) bool {
	return !isEmptyCell(c) && c|0x20 != 'q' && c != '1' && c != '#' && c != ' '
}

func countFunc[T any](items []T, is func(T) bool) (count int) {
	for _, item := range items {
		if is(item) {
			count++
		}
	}
	return count
}

// distinct returns the symbols of a row, in ascending order.
func distinct(cells []rune) []rune { return slices.Compact(slices.Sorted(slices.Values(cells))) }

// hasOneMark reports whether cells are four or more of two symbols, of which one appears once.
func hasOneMark(cells []rune) bool {
	first := countFunc(cells, func(c rune) bool { return c == cells[0] })
	return len(cells) >= 4 && (first == 1 || first == len(cells)-1) && len(distinct(cells)) == 2
}

// isRow reports whether cells are mostly known symbols, or so few different ones that they are no text.
func isRow(cells []rune) bool {
	unknown := countFunc(cells, func(c rune) bool { return isUnknown(c) && c|0x20 != 'x' })
	return 2*unknown < len(cells) && (unknown == 0 || !slices.Contains(cells, '=')) ||
		len(cells) >= 4 && len(distinct(cells)) <= 3 && (len(distinct(cells)) < 3 || slices.Max(cells) < firstWordCell)
}

// spellsEmpty reports whether a row has a symbol for an empty square: a known one, or one that fills it.
func spellsEmpty(cells []rune) bool {
	return slices.ContainsFunc(cells, isEmptyCell) || 2*countFunc(cells, isUnknown) > len(cells)
}

// A style is how the rows of one grid are written.
type style struct {
	width       int
	spellsEmpty bool            // empty squares have a symbol, so blank fields at the ends are padding
	framed      bool            // bars at the ends are a border
	ranks       *pattern.Regexp // one of pattern.Ranks, if the rows have labels
	rank, step  int             // the first rank label, and how the next differs
	pair        []rune          // the two symbols of rows that look like rules, such as "- * - -"
}

// cut removes a row's labels. It returns their number, or -1 if they are missing or differ.
func (st style) cut(text []byte) (row []byte, rank int) {
	if st.ranks == nil {
		return text, 0
	}
	m := st.ranks.FindSubmatch(text)
	if m == nil || len(m[1]) > 0 && len(m[3]) > 0 && !bytes.Equal(m[1], m[3]) {
		return nil, -1
	}
	rank, _ = strconv.Atoi(cmp.Or(string(m[1]), string(m[3])))
	if !st.framed { // then a bar beside a label is just its delimiter
		return bytes.TrimPrefix(m[2], barText), rank
	}
	return m[2], rank
}

// rowOf appends the cells of the row with the given index. It returns nil if its labels are not that row's.
func rowOf(cells []rune, text []byte, st style, index int) []rune {
	text, rank := st.cut(text)
	if rank < 0 || rank != st.rank+st.step*index {
		return nil
	}
	return cellsOf(cells, text, st)
}

// cellsOf appends the cells of a row without rank labels. It returns nil if text can be no row.
// Cells that delimiters part may be blank. Otherwise they stand side by side or with space between them.
func cellsOf(cells []rune, text []byte, st style) []rune {
	if inner := bytes.TrimSuffix(text, []byte(",")); len(inner) > 1 && inner[len(inner)-1] == closers[inner[0]] {
		text = inner[1 : len(inner)-1]
	}
	if bytes.ContainsAny(text, "[](){}:") || bytes.Contains(text, []byte("\ufffd")) || spaces.holdsAll(text) {
		if !pattern.BracketedCells.Match(text) {
			return nil
		}
		text = pattern.CellBrackets.ReplaceAll(text, []byte(","))
	}
	delimiter := []byte("|;,\t") // the strongest first
	for len(delimiter) > 1 && bytes.IndexByte(text, delimiter[0]) < 0 {
		delimiter = delimiter[1:]
	}
	delimiter = delimiter[:1]
	if delimiter[0] == '|' && st.framed {
		text = pattern.Frame.ReplaceAll(text, []byte("$1"))
	}
	field := fieldEnds.trim(text)
	if bytes.Contains(field, delimiter) || utf8.RuneCount(field) < 2 {
		for field := range bytes.SplitSeq(text, delimiter) {
			cells = append(cells, cellOf(padding.trim(field)))
		}
		if st.spellsEmpty || spellsEmpty(cells) {
			return []rune(strings.Trim(string(cells), " "))
		}
		return cells
	}
	if notPadding.holdsAll(field) {
		for _, c := range string(field) {
			cells = append(cells, c)
		}
		return cells
	}
	for len(field) > 0 {
		size := notPadding.span(field)
		cells = append(cells, cellOf(field[:size]))
		field = field[size+padding.span(field[size:]):]
	}
	return cells
}

func cellOf(word []byte) rune {
	if c, size := utf8.DecodeRune(word); size > 0 && size == len(word) {
		return c
	}
	if value, ok := parseInteger(word); ok && bytes.ContainsAny(word, ".eE") && uint(value) < 2 {
		return rune('0' + value)
	} else if ok && (value < 0 || word[0] != '0' && len(word) < 4) {
		return '9' // like any digit, it may be a column
	} else if c, ok := wordCells[string(bytes.ToLower(word))]; ok {
		return c
	}
	return firstWordCell + rune(crc32.ChecksumIEEE(word)%0xfffd)
}

// rowWords splits text at whatever may part rows that stand on one line.
func rowWords(text []byte) [][]byte {
	return bytes.FieldsFunc(text, func(c rune) bool { return strings.ContainsRune(" \t,;:\"'/|[]()", c) })
}

// A grid is a board that is being read row by row, from lines or from a list.
//
// It has as many rows as its first row has cells. The one difficulty is a line such
// as "----" or ",,,", which may be an empty row, a border or a spreadsheet's padding.
// Such doubtful lines are rows if the grid needs all of them, and decoration if it needs none.
type grid struct {
	at       place
	n        int
	marks    []*mark
	sure     []int // for each sure row, the number of doubtful lines above it
	doubtful int
}

// A mark is a symbol of a grid, and where it stands.
type mark struct {
	cell    rune
	count   int
	squares []nqueens.Square // all of them, unless it is too common to be queens or blocks
	row     line             // the first that has it
}

func (g *grid) rows() int { return len(g.sure) + g.doubtful }

// count returns how many squares have any of the symbols.
func (g *grid) count(symbols string) (count int) {
	for _, m := range g.marks {
		if strings.ContainsRune(symbols, m.cell) {
			count += m.count
		}
	}
	return count
}

// addRow adds a sure row to g.
func (r *reader) addRow(g *grid, cells []rune, row line) {
	g.n = cmp.Or(g.n, len(cells))
	switch {
	case g.n > maxGridN:
		g.at.fail("a grid may be at most %d cells wide, not %d; write a larger board as cols", maxGridN, g.n)
	case len(cells) == 0:
		row.fail("%s is not a row of cells, or its label does not follow from those above it")
	case len(cells) != g.n:
		row.at.fail("this row has %d cells, but the first row, on line %d, has %d", len(cells), g.at.line, g.n)
	}
	m := new(mark)
	for col, cell := range cells {
		if m.cell != cell {
			m = g.markOf(cell, r.opts.XMeans, row)
		}
		m.count++
		if m.cell == 'Q' || m.cell == '1' || m.cell == '#' {
			r.countItem(row.at)
		} else if m.count > g.n+g.n/4 {
			continue
		}
		m.squares = append(m.squares, nqueens.Square{Row: len(g.sure), Col: col})
	}
	g.sure = append(g.sure, g.doubtful)
}

func (g *grid) markOf(cell rune, x Cell, row line) *mark {
	if cell == 'q' {
		cell = 'Q'
	} else if cell|0x20 == 'x' && x != "" {
		cell = map[Cell]rune{Queen: 'Q', Empty: '.', Blocked: '#'}[x]
	}
	if i := slices.IndexFunc(g.marks, func(m *mark) bool { return m.cell == cell }); i >= 0 {
		return g.marks[i]
	} else if len(g.marks) > 16 {
		failAsCell(row, cell)
	}
	g.marks = append(g.marks, &mark{cell: cell, row: row, squares: make([]nqueens.Square, 0, min(g.n, 64))})
	return g.marks[len(g.marks)-1]
}

// isOnceARow reports whether so many squares are about one for each row.
func (g *grid) isOnceARow(count int) bool { return 4*max(count-g.n, g.n-count) <= g.n }

// rarestIsQueen sorts the marks, and reports whether the first must be the queens of a grid without Q:
// it appears about once a row, and one other symbol, or two in a checkered board, fill the rest.
// In a puzzle, such a symbol could as well be blocked squares.
func (r *reader) rarestIsQueen(g *grid) bool {
	slices.SortFunc(g.marks, func(a, b *mark) int { return a.count - b.count })
	rarest := g.marks[0]
	hasUnknown := g.count("Q1#._-0 ") < len(g.sure)*g.n
	hasTwo := len(g.marks) == 2 || len(g.marks) == 3 && g.count("Q1#._-0 ") == 0
	mayGuess := hasUnknown && !r.wantsPuzzle || r.wantsSolutions && r.opts.XMeans == ""
	return mayGuess && hasTwo && g.isOnceARow(rarest.count) && !g.isOnceARow(g.marks[1].count) &&
		g.count("Q") == 0 && rarest.cell != ' '
}

// boardOfGrid settles which lines are rows and what the symbols mean.
func (r *reader) boardOfGrid(g *grid) Entry {
	g.settleRows()
	e := Entry{N: g.n, form: Bits}
	if r.rarestIsQueen(g) {
		e.rest.Queens = g.marks[0].squares
		return e
	}
	// An unknown symbol is the empty square if it fills the grid, or if the board is full anyway.
	queens := g.count("Q1")
	hasBackground := queens == g.n || g.count("._-0 ") == 0 && (g.isOnceARow(queens) || r.wantsSolutions)
	for _, m := range g.marks {
		switch {
		case m.cell == '#':
			e.rest.Blocked = m.squares
		case m.cell == 'Q' || m.cell == '1':
			e.rest.Queens = inReadingOrder(append(m.squares, e.rest.Queens...))
		case isUnknown(m.cell) && (!hasBackground || m.count < g.n):
			failAsCell(m.row, m.cell)
		}
	}
	if g.count("Q") > 0 || queens == 0 {
		e.form = Grid
	}
	return e
}

// settleRows decides whether the doubtful lines are rows.
func (g *grid) settleRows() {
	switch between := g.sure[len(g.sure)-1] - g.sure[0]; {
	case g.rows() < g.n || len(g.sure) > g.n:
		g.failAtRows(g.rows())
	case g.rows() == g.n:
		for _, m := range g.marks {
			for i, s := range m.squares {
				m.squares[i].Row += g.sure[s.Row]
			}
		}
	case len(g.sure) < g.n || between > 1 && between%(g.n-1) != 0: // So many lines are more likely to be empty rows than borders.
		g.at.fail("this grid is %d wide but has %d rows, and some of its empty rows may be borders or padding; "+
			"remove those, or write empty squares as dots", g.n, g.rows())
	}
}

func (g *grid) failAtRows(rows int) {
	var hint message.Phrase
	switch {
	case g.count("01") == len(g.sure)*g.n:
		hint = "; write each row on a line of its own, or if each line lists a board's columns, add --from cols"
	case g.count(" ") > 0:
		hint = "; every delimiter starts a cell, even at the end of a line, and an empty row needs its delimiters too"
	}
	g.at.fail("this grid is %d cells wide, so it needs %[1]d rows, but it has %d%s", g.n, rows, hint)
}

// failAsCell refuses a symbol of a row.
func failAsCell(row line, cell rune) {
	at := place{row.at.line, row.at.column + utf8.RuneCount(row.text[:max(0, bytes.IndexRune(row.text, cell))])}
	switch {
	case cell|0x20 == 'x':
		at.fail("%c may be a queen, an empty or a blocked square; say which with --x-means queen, empty or blocked",
			cell)
	case cell >= firstWordCell:
		row.fail("%s holds a word that is not a cell, or its cells are not all parted in the same way")
	}
	at.fail("%s is not a cell; a queen is Q, q or 1, an empty square is ., _, - or 0, and a blocked one is #; "+
		"other symbols are read only in a whole board", quote(string(cell)))
}
