package notation

import (
	"bytes"
	"math/bits"
	"slices"
	"strings"

	"github.com/nqueens/nqueens/internal/pattern"
)

// isNumbers is a quick test for a list of columns: no row has so many different digits, even with its labels.
func isNumbers(text []byte) bool {
	var seen uint
	for _, c := range text[:min(len(text), maxHead)] {
		if isDigit(c) {
			seen |= 1 << (c - '0')
		}
	}
	return bits.OnesCount(seen>>2) > 4
}

// endsBits reports whether l is the hyphens that follow a board in format bits.
func endsBits(l line) bool { return bytes.HasPrefix(l.text, []byte("---")) }

func startsGrid(r *reader, l line) bool { return r.may(Grid, Bits) && r.styleOf(l).width > 0 }
func readGrid(r *reader, l line)        { r.readRows(l, line{}, 0) }

// styleOf returns the style of the grid that starts with a row. The width is 0 if that line starts no grid.
func (r *reader) styleOf(first line) style {
	if first.next == 0 || isNumbers(first.text) || r.hasLooseLabel() && (r.count > 0 || !bytes.Contains(first.text, []byte("Q"))) {
		return style{}
	} else if r.expectedN == 1 && string(first.text) == "Q" {
		return style{width: 1}
	}
	st := r.rankedStyle(first)
	cells := rowOf(nil, first.text, st, 0)
	if isRule(first.text) {
		st.pair = distinct(cells)
	}
	if !isRow(cells) || r.hasLabel() && len(cells) < 3 || isRule(first.text) && (len(cells) < 4 || len(st.pair) != 2) {
		return style{}
	}
	// A blank cell at an end may be a border or a trailing delimiter. The rows below show which.
	st.spellsEmpty = spellsEmpty(cells) || r.opts.XMeans == Empty
	if !st.spellsEmpty && (cells[len(cells)-1] == ' ' || bytes.Contains(first.text, barText)) {
		for i, l := range slices.Insert(r.linesBelow(first, min(len(first.text), maxStyleRows), st.isSure), 0, first) {
			text, _ := st.cut(l.text)
			row := rowOf(nil, l.text, st, i)
			if !isRow(row) || bytes.Count(l.text, barText) != bytes.Count(first.text, barText) {
				break
			}
			st.framed = st.framed && pattern.Frame.Match(text)
			st.spellsEmpty = st.spellsEmpty || len(row) == len(cells)-1 && spellsEmpty(row) && i < len(row)
		}
	}
	cells = rowOf(cells[:0], first.text, st, 0)
	if r.isConfirmed(first, cells, st) {
		st.width = len(cells)
	}
	return st
}

// isConfirmed reports whether a row, if it could also be a number, a title or a rule, is followed by more like it.
func (r *reader) isConfirmed(first line, cells []rune, st style) bool {
	symbols := distinct(cells)
	needed := 1
	isBits := strings.Trim(string(symbols), "01") == ""
	switch {
	case isBits && len(cells) == 2 && r.expectedN > 3: // It is a total such as 10, even if that is printed twice.
		return false
	case strings.ContainsAny(string(symbols), "23456789"):
		needed = 3
	case st.pair != nil || slices.ContainsFunc(cells, isUnknown) || r.hasLabel():
	case r.opts.From != "" || st.ranks != nil:
		return true
	case len(cells) == 1:
		// One cell is a board of size 1, unless more such lines follow, as in a grid whose empty squares are spaces.
		next := append(r.linesBelow(first, 1, nil), line{})[0]
		isAlone := len(cellsOf(nil, next.text, st)) != 1 || next.at == first.at && len(r.lineAt(first.next).text) == 0
		return !isBits && isAlone && (cells[0] != '#' || r.unknown.text == nil && r.at.line <= r.lastEnd+1) ||
			endsBits(next)
	case !pattern.Ordinal.Match(first.text) && string(symbols) != "#" && (len(cells) > 2 || !isBits):
		return true
	}
	rows := r.linesBelow(first, needed, st.isSure)
	for i, l := range rows {
		row := rowOf(nil, l.text, st, i+1)
		isAlike := len(symbols) == 2 && slices.Equal(distinct(row), symbols) &&
			(!slices.Equal(row, cells) || needed == 1 && hasOneMark(row))
		if len(row) != len(cells) || !isRow(row) || isNumbers(l.text) || (needed > 1 || st.pair != nil) && !isAlike {
			return false
		}
	}
	return len(rows) == needed
}

// isSure reports whether text, inside a grid, has to be a row.
func (st style) isSure(text []byte) bool {
	return !isRule(text) || st.pair != nil && slices.Equal(distinct(cellsOf(nil, text, st)), st.pair)
}

// rankedStyle looks for rank labels: numbers beside the rows that go up or down by one.
// Since 0 and 1 may also be cells, one of the labels has to be 2 or more.
func (r *reader) rankedStyle(first line) style {
	rows := r.linesBelow(first, 2, style{}.isSure)
	mayHaveRank := func(l line) bool { return bytes.ContainsAny(l.text, "23456789") }
	if !bytes.ContainsAny(first.text, "0123456789") || !slices.ContainsFunc(append(rows, first), mayHaveRank) {
		return style{framed: true}
	}
	for i, ranks := range pattern.Ranks {
		st := style{ranks: ranks, framed: true}
		_, st.rank = st.cut(first.text)
		top := rowOf(nil, first.text, st, 0)
		if !isRow(top) || len(top) < 3 && strings.Trim(string(top), "01-") == "" {
			continue
		}
		// A label's period could be an empty square that touches it, unless every row has one.
		rows := r.linesBelow(first, min(max(len(top)-1, 2), maxStyleRows), st.isSure)
		for _, st.step = range []int{-1, 1} {
			count := 0
			for count < len(rows) && isRow(rowOf(nil, rows[count].text, st, count+1)) {
				count++
			}
			if max(st.rank, st.rank+st.step*count) >= 2 && count > 0 && (i > 1 || count >= min(len(rows), len(top)-1)) {
				return st
			}
		}
	}
	return style{framed: true}
}

// readRows reads the grid whose first sure row is l. Just above l, rule stood repeats times, and those
// lines may be empty rows. The grid ends when it has n sure rows. It also ends when the sure and the
// doubtful rows together make n, and a wider gap or a line that is no such row follows.
func (r *reader) readRows(l, rule line, repeats int) {
	st := r.styleOf(l)
	g := &grid{at: l.at, n: st.width}
	cells := rowOf(nil, l.text, st, 0)
	empties := slices.DeleteFunc(distinct(cells), func(c rune) bool { return c|0x20 == 'q' || c == '#' || c == '1' })
	addDoubtful := func(text []byte, count int) {
		row := cellsOf(nil, text, st)
		if st.ranks == nil && len(row) == g.n && len(distinct(row)) == 1 &&
			(slices.Contains(empties, row[0]) || len(empties) == 0 && !isUnknown(row[0])) {
			g.doubtful += count
		}
	}
	addDoubtful(rule.text, repeats)
	var rowsAboveGaps []int
	for widestGap := 0; len(g.sure) < g.n; r.skipLine() {
		above := r.at.line
		l = r.nextLine()
		if gap := l.at.line - above; len(l.text) == 0 || g.rows() == g.n && gap > widestGap {
			break
		} else if gap > 0 {
			rowsAboveGaps = append(rowsAboveGaps, g.rows())
			widestGap = max(widestGap, gap)
		}
		if !st.isSure(l.text) {
			addDoubtful(l.text, 1)
			continue
		}
		cells = rowOf(cells[:0], l.text, st, len(g.sure))
		if isFull := g.rows() == g.n; len(cells) != g.n && isFull || !isRow(cells) && (isFull || hasWord(l.text)) {
			break
		}
		r.addRow(g, cells, l)
	}
	next := r.lineAt(0)
	row := cellsOf(nil, next.text, st)
	switch gaps := len(rowsAboveGaps); {
	case gaps > 0 && gaps < g.n-1 && g.doubtful == 0 && !isRule(next.text) && len(row) == g.n && isRow(row):
		g.failAtRows(rowsAboveGaps[0]) // the rows after the gap began the next board
	case r.opts.From == "" && g.n == 2 && g.count("0") == 2 && g.count("1") == 2 && r.expectedN == 0 && !endsBits(r.nextLine()):
		g.at.fail("these lines may be a 2 × 2 grid or lists of columns; say which with --from grid or --from cols")
	case g.rows() == g.n && g.sure[0] > 0:
		g.at = rule.at
	}
	r.emit(g.at, r.boardOfGrid(g))
	r.lastHadRanks = st.ranks != nil
}

func startsRules(r *reader, l line) bool {
	return !r.hasLabel() && isRule(l.text) && (l.next != 0 || len(l.text) < maxLine/2)
}

// readRules passes lines such as "----". A run of equal ones may be the first rows of a grid, or all the rows of an empty one.
func readRules(r *reader, l line) {
	rule, repeats, width := line{}, 0, 0
	for ; len(l.text) > 0 && startsRules(r, l) && !startsGrid(r, l); l = r.nextLine() {
		cells := cellsOf(nil, l.text, style{framed: true})
		isUniform := len(distinct(cells)) == 1 && (!isUnknown(cells[0]) || cells[0] == '+')
		if r.may(Grid, Bits) && (isUniform || slices.Contains(cells, '*')) {
			if !bytes.Equal(rule.text, l.text) {
				rule, repeats, width = l, 0, len(cells)
			}
			repeats++
		}
		r.skipWhile(ruleBytes) // Of a very long line only the start is known to be a rule, so the rest is read again.
		r.accept('\n')
		if repeats == width && width > 1 && len(r.lineAt(0).text) == 0 {
			l = line{}
			break
		}
	}
	hangsOnGrid := r.last.isGrid() && rule.at.line == r.lastEnd
	if len(l.text) > 0 && startsGrid(r, l) && !startsFEN(r, l) && !startsOneLineGrid(r, l) {
		r.readRows(l, rule, repeats)
	} else if repeats >= 4 && (repeats == width || width == 1) && bytes.ContainsAny(rule.text, "*+") {
		failAsBroken(rule)
	} else if repeats == width && width > 1 && !hangsOnGrid && !blanks.holdsAll(rule.text) {
		r.emit(rule.at, Entry{N: width, form: Grid})
	}
}

// countFileLabels returns the number of labels if text is "a b c", "0 1 2" or "1 2 3" and so on, or else 0.
func countFileLabels(text []byte) (count int) {
	text = labelGaps.trim(text)
	for first := text; len(text) > 0; count++ {
		want := appendFile(make([]byte, 0, 8), count)
		if first[0] == '0' || first[0] == '1' {
			want = numberText(count + int(first[0]-'0'))
		}
		if len(text) < len(want) || !bytes.EqualFold(text[:len(want)], want) {
			return 0
		}
		text = labelGaps.trim(text[len(want):])
	}
	return count
}

// startsFileLabels accepts a line that names the columns of the grid above or below it.
func startsFileLabels(r *reader, l line) bool {
	width := countFileLabels(l.text)
	isBelow := r.last.isGrid() && r.last.N == width
	return width > 0 && !r.hasLabel() && (!pattern.Number.Match(l.text) || bytes.Contains(l.text, []byte("2"))) &&
		(isBelow || r.styleOf(r.lineAfter(l)).width == width)
}

// readFileLabels passes them. Without rank labels to go with them, "0 1 2 3" could be a wrong board.
func readFileLabels(r *reader, l line) {
	if r.opts.From == "" && startsColumns(r, l) && !r.lastHadRanks && r.styleOf(r.lineAfter(l)).ranks == nil {
		r.unsure.add(l)
		if r.wantsSolutions {
			r.unsure.minBoards = 2 // A single grid does not show that the line comes with every grid.
		}
	}
	r.skipLine()
}

// startsOneLineGrid accepts a board's rows side by side: .Q.. ...Q Q... ..Q.
func startsOneLineGrid(_ *reader, l line) bool {
	n := bytes.IndexAny(fieldEnds.trim(l.text), " \t,;/|\"'")
	if n < 2 || l.next == 0 || isNumbers(l.text) || bytes.ContainsAny(l.text, "[]():") {
		return false
	}
	rows := rowWords(l.text)
	return !isRule(l.text) && !slices.ContainsFunc(rows, func(row []byte) bool {
		cells := cellsOf(nil, row, style{})
		_, isNumber := parseInteger(row)
		return len(cells) != len(rows) || !isRow(cells) || (isNumber || hasWord(row)) && !hasOneMark(cells)
	})
}

func readOneLineGrid(r *reader, l line) {
	var rows []value
	for _, row := range rowWords(l.text) {
		rows = append(rows, value{at: l.at, text: row})
	}
	r.skipLine()
	r.emit(l.at, r.boardOfRows(l.at, rows))
}
