package notation

import (
	"slices"

	"github.com/nqueens/nqueens/internal/pattern"
)

var afterValue = classOf(" \t,;:.?\"'") // what ends an answer in Prolog, MiniZinc and a spreadsheet

// startsList leaves out one square among words, as in "try (0, 2)", unless boards are that small.
func startsList(r *reader, l line) bool {
	if !pattern.ListStart.Match(l.head()) || r.hasLooseLabel() && !pattern.LongList.Match(l.head()) {
		return false
	}
	square := pattern.Square.FindIndex(l.head())
	return square == nil || square[0] > 0 || r.expectedN == 2 || !r.hasLabel() && !hasWord(l.head())
}

// readList reads a board in brackets, or a list of boards, which it does not hold all at once.
func readList(r *reader, _ line) {
	r.skipSpace()
	streamed := false
	v := r.parseList(0, func(item value) {
		streamed = true
		r.openSummary()
		r.emitValue(item)
	})
	switch {
	case streamed:
	case r.isRowList(v):
		r.readRowLists(v)
	default:
		r.emitBoards(v)
	}
	r.skipWhile(afterValue)
}

// isRowList reports whether v holds the cells of one row. Node.js wraps such a list over several lines.
func (r *reader) isRowList(v value) bool {
	return v.nums != nil && r.areCells(v.nums) || len(v.items) > 1 && !slices.ContainsFunc(v.items, isNoCell)
}

func isNoCell(item value) bool {
	return item.isList || item.name != "" || cellOf(item.text) >= firstWordCell
}

// readRowLists reads a grid that has a list for each row, and no brackets around them all.
func (r *reader) readRowLists(first value) {
	rows := []value{first}
	for r.skipWhile(afterValue); len(rows) < first.length(); r.skipWhile(afterValue) {
		if r.skipSpace(); closers[r.peek(0)] == 0 {
			break
		}
		rows = append(rows, r.parseList(0, nil))
	}
	r.emit(first.at, r.boardOfRows(first.at, rows))
}

// holdsBoard reports whether v, the first item of a list, is a whole board or a list
// of boards. Otherwise it is a column, a square or a row.
func holdsBoard(v value) bool {
	if v.nums != nil {
		return v.name == "" && (v.nums.count == 1 || v.nums.count > 2 && !v.nums.areBits())
	}
	return v.isList && v.name == "" && !v.isSquare() &&
		(len(v.items) < 2 || v.isObject() || slices.ContainsFunc(v.items, isNoCell))
}

// emitBoards yields the boards of a list that may hold one, many or none.
func (r *reader) emitBoards(v value) {
	if v.isEmptyList() && (r.count == 0 || !r.hasLabel() || shapeOf(r.label.text) != r.lastLabel) {
		r.addText(line{text: []byte("[]"), at: v.at}, false, false)
		r.size.waiting = false
	} else {
		r.emitValue(v)
	}
}

// emitValue yields the position or positions in v.
func (r *reader) emitValue(v value) {
	switch isObject := v.isObject() && !isMapping(v); {
	case isObject && r.may(JSON, XCSP3, MiniZinc):
		r.emitFields(v.at, v.items, true)
	case v.nums != nil && r.may(Cols, JSON, XCSP3, MiniZinc, Essence, DIMACS):
		r.emitColumns(v.at, v.nums)
	case len(v.items) > 0 && (holdsBoard(v.items[0]) || r.opts.From == Cols && v.items[0].nums != nil):
		r.openSummary()
		for _, item := range v.spelledOut() {
			r.emitValue(item)
		}
	case isObject || v.nums != nil || r.opts.From == Cols && !isMapping(v):
		v.at.fail("this list is not a board in format %s, which --from asks for", r.opts.From)
	default:
		r.emit(v.at, r.boardOf(v, nil))
	}
}

// boardOf reads a list of columns, of squares or of rows, or a mapping from rows to columns.
func (r *reader) boardOf(v value, usualBase *int) Entry {
	switch {
	case v.isEmptyList():
		return Entry{}
	case !v.isList || v.nums != nil:
		return r.boardOfColumns(v.numbers(), v.at, usualBase)
	case !isMapping(v) && (!v.holdsSquares() || r.opts.From == Grid || r.opts.From == Bits):
		return r.boardOfRows(v.at, v.items)
	case len(v.items) <= 2 && !v.isObject() && r.size.n <= 2 && r.expectedN != len(v.items):
		v.at.fail("these pairs may be a grid or lists of columns; say which with --from grid or --from cols")
	}
	list := new(numbers)
	if v.isObject() {
		r.checkMappingWords(line{text: []byte(v.items[0].name), at: v.at})
		for _, item := range v.items {
			list.add(integerAt(pattern.Number.Find([]byte(item.name)), item.at), item.at)
			list.add(item.integer(), item.at)
		}
	} else {
		for _, pair := range v.pairs("[row, col]") {
			list.add(int(pair.first), pair.at)
			list.add(int(pair.second), pair.at)
		}
	}
	return r.boardOfPairs(list, v.at, v.isObject(), false)
}

// isMapping reports whether v is an object whose names differ only in a number, such as {0: 1, ...} or {Q1=2, ...}.
func isMapping(v value) bool {
	return v.isObject() && !slices.ContainsFunc(v.items, func(item value) bool {
		return item.isList || len(gapsOf([]byte(item.name))) != 2 ||
			!slices.Equal(gapsOf([]byte(item.name)), gapsOf([]byte(v.items[0].name)))
	})
}

// boardOfRows reads rows that are strings, such as ".Q..", or lists of cells.
func (r *reader) boardOfRows(at place, rows []value) Entry {
	g := &grid{at: at}
	var cells []rune
	for _, row := range rows {
		cells = cellsOf(cells[:0], row.text, style{})
		for _, item := range row.spelledOut() {
			cells = append(cells, cellOf(spaces.trim(item.text)))
		}
		r.addRow(g, cells, line{at: row.at, text: row.text})
	}
	return r.boardOfGrid(g)
}
