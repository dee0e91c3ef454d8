package notation

import (
	"regexp"
	"slices"

	"github.com/nqueens/nqueens"
)

var (
	// listStart matches the start of a list, but not of a title such as "[INFO] done", "(12 ms)" or "[1] Done".
	listStart = regexp.MustCompile(`^{|^[\[(]\s*(?:$|[\[({\])"'|]|//|-?\d[\d.e+]*\s*(?:$|[,;\s]\s*(?:-?\d|$))` +
		`|(?:[Qq._#Xx-]+|(?i:true|false|none)|\S)\s*(?:$|,|\s\S\s)|[Qq._#Xx-]+[\s\]]|[^\w\s]{4}|[A-Z*+]{4,},` +
		`|[\w.]+\(|\pL*_?\d+\s*[=:]\s*\d+[,\]])|^\[\s*-?\d+\s*,?][\s,;.]*(?:$|\[\d])|^\(\d+,\)`)
	// longList matches what is a board after just any word, unlike "queen at (0, 1)", "queens(N, Qs)" and "int[]".
	longList   = regexp.MustCompile(`^\[\s*["']|^.\s*(?:$|[\[({]|(?:[^\])},\s]+[,\s]+){2}[^\])}\s])`)
	afterValue = classOf(" \t,;:.?\"'") // what ends an answer in Prolog, MiniZinc and a spreadsheet
)

func startsList(r *reader, l line) bool {
	return listStart.Match(l.head()) && (!r.hasLooseLabel() || longList.Match(l.head()))
}

// readList reads a board in brackets, or a list of boards, which it does not hold all at once.
func readList(r *reader, _ line) {
	r.skipSpace()
	streamed := false
	v := r.parseList(0, func(item value) {
		streamed = true
		r.emitValue(item)
	})
	if !streamed {
		r.emitBoards(v)
	}
	r.skipWhile(afterValue)
}

// holdsBoard reports whether v, the first item of a list, is a whole board or a list
// of boards. Otherwise it is a column, a square or a row.
func holdsBoard(v value) bool {
	if v.nums != nil {
		return v.name == "" && (v.nums.count == 1 || v.nums.count > 2 && !v.nums.areBits())
	}
	isNoCell := func(item value) bool { return item.isList || cellOf(item.text) >= firstWordCell }
	return v.isList && v.name == "" && !v.isSquare() &&
		(len(v.items) < 2 || v.isObject() || slices.ContainsFunc(v.items, isNoCell))
}

// emitBoards yields the boards of a list that may hold one, many or none.
func (r *reader) emitBoards(v value) {
	if v.isEmptyList() {
		r.sawNothing, r.heading.waiting = true, false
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
		for _, item := range v.items {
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
	case len(v.items) <= 2 && !v.isObject() && r.heading.n <= 2:
		v.at.fail("these pairs may be a grid or lists of columns; say which with --from grid or --from cols")
	}
	pairs := new(numbers)
	for _, item := range v.items {
		if v.isObject() {
			key := value{at: item.at, text: number.Find([]byte(item.name))}
			item = value{at: item.at, isList: true, items: []value{key, item}}
		}
		row, col := item.pair("[row, col]")
		pairs.add(row, item.at)
		pairs.add(col, item.at)
	}
	return r.boardOfPairs(pairs, v.at, v.isObject(), false)
}

// isMapping reports whether v is an object whose names differ only in a number, such as {0: 1, ...} or {Q1=2, ...}.
func isMapping(v value) bool {
	return v.isObject() && !slices.ContainsFunc(v.items, func(item value) bool {
		return item.isList || len(gapsOf([]byte(item.name))) != 2 ||
			!slices.Equal(gapsOf([]byte(item.name)), gapsOf([]byte(v.items[0].name)))
	})
}

// isSquare reports whether v is a pair, such as (0, 1) or {"row": 0, "col": 1}.
func (v value) isSquare() bool {
	return v.nums != nil && v.nums.count == 2 || len(v.items) == 2 && !v.items[0].isList && !v.items[1].isList &&
		(isColumnFirst(v.items[0].name+v.items[1].name) || isColumnFirst(v.items[1].name+v.items[0].name))
}

func (v value) holdsSquares() bool { return len(v.items) > 0 && v.items[0].isSquare() }

// pairs returns the items of a list that must hold only pairs.
func (v value) pairs() []value {
	if !v.isList || v.nums != nil || v.isObject() {
		v.at.fail("expected a list of pairs")
	}
	return v.items
}

// pair returns the two numbers of v, which want describes.
func (v value) pair(want string) (first, second int) {
	if !v.isList || v.isObject() && !v.isSquare() || v.numbers().count != 2 {
		v.at.fail("expected a pair %s", want)
	}
	pair := v.numbers().last
	if v.isObject() && isColumnFirst(v.items[0].name+v.items[1].name) {
		return int(pair[1]), int(pair[0])
	}
	return int(pair[0]), int(pair[1])
}

func squaresOf(pairs []value, n, base int) (squares []nqueens.Square) {
	for _, pair := range pairs {
		row, col := pair.pair("[row, col]")
		pair.numbers().checkRange(base, base+n-1, "rows and columns (see --base)")
		squares = append(squares, nqueens.Square{Row: row - base, Col: col - base})
	}
	return squares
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
