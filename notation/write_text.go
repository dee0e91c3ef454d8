package notation

import (
	"slices"
	"strconv"
	"strings"

	"github.com/nqueens/nqueens"
)

// A board in a text format is beginBoard, then each row, then endBoard.

func (w *Writer) beginBoard(n int) {
	switch {
	case w.format == Grid && w.written > 0:
		w.add("\n")
	case w.format == LeetCode && w.written > 0:
		w.add(",[")
	case w.format == LeetCode:
		w.add("[[")
	case w.format == JSON:
		w.add(`{"n":`)
		w.addNumber(n)
		w.add(`,"cols":[`)
	}
}

func (w *Writer) endBoard() error {
	switch w.format {
	case Cols, Squares:
		w.add("\n")
	case LeetCode:
		w.add("]")
	case Bits:
		w.add("------------------------------\n")
	case JSON:
		w.add("]}\n")
	case FEN:
		w.add(" w - - 0 1\n")
	}
	w.written++
	w.flushIfFull()
	return w.err
}

// appendQueenRow writes a row that holds one queen.
func (w *Writer) appendQueenRow(n, row, col int) {
	switch w.format {
	case Cols:
		w.separate(row, ' ')
		w.addNumber(col + w.base)
	case JSON:
		w.separate(row, ',')
		w.addNumber(col)
	case Squares:
		w.separate(row, ' ')
		w.buf = appendSquare(w.buf, nqueens.Square{Row: row, Col: col}, n)
	default:
		w.appendRow(n, row, []nqueens.Square{{Row: row, Col: col}})
	}
	w.flushIfFull()
}

// appendRow writes a row with any queens, in order, in a format that has rows.
func (w *Writer) appendRow(n, row int, queens []nqueens.Square) {
	switch w.format {
	case Grid:
		w.appendCells(emptyCells[:n], 1, 'Q', queens)
		w.add("\n")
	case Bits:
		w.appendCells(emptyBits[:2*n], 2, '1', queens)
		w.add("\n")
	case LeetCode:
		w.separate(row, ',')
		w.add(`"`)
		w.appendCells(emptyCells[:n], 1, 'Q', queens)
		w.add(`"`)
	case FEN:
		w.separate(row, '/')
		next := 0
		for _, queen := range queens {
			w.appendRun(queen.Col - next)
			w.add("Q")
			next = queen.Col + 1
		}
		w.appendRun(n - next)
	}
}

var emptyCells, emptyBits = strings.Repeat(".", maxGridN), strings.Repeat("0 ", maxGridN)

func (w *Writer) appendCells(empty string, cellWidth int, queen byte, queens []nqueens.Square) {
	start := len(w.buf)
	w.add(empty)
	for _, s := range queens {
		w.buf[start+s.Col*cellWidth] = queen
	}
}

func (w *Writer) appendRun(empty int) {
	if empty > 0 {
		w.addNumber(empty)
	}
}

func (w *Writer) separate(index int, separator byte) {
	if index > 0 {
		w.buf = append(w.buf, separator)
	}
}

// smallNumbers holds each number's digits and a space, with their length last.
var smallNumbers = func() (table [100][4]byte) {
	for i := range table {
		table[i][3] = byte(copy(table[i][:], strconv.Itoa(i)+" "))
	}
	return table
}()

// appendSmallCols is the inner loop of listing: one store a column, and no branch.
func (w *Writer) appendSmallCols(b nqueens.Board) {
	end := len(w.buf)
	buf := slices.Grow(w.buf, 4*len(b))[:end+4*len(b)]
	numbers := smallNumbers[w.base:]
	for _, col := range b {
		*(*[4]byte)(buf[end:]) = numbers[col]
		end += int(numbers[col][3])
	}
	w.buf = buf[:end-1]
}
