package notation

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/internal/bitset"
)

// WritePuzzle writes any position, or refuses it if the format would lose part
// of it. JSON, the pictures and the formats of other solvers hold everything,
// though the last hold only one position. Grid writes an excluded diagonal as
// the squares that it blocks.
func (w *Writer) WritePuzzle(p nqueens.Puzzle) error {
	if err := cmp.Or(w.validateSize(p.N), p.Validate()); err != nil {
		return err
	}
	p.Queens = inReadingOrder(p.Queens)
	switch {
	case w.draw != nil:
		return w.sheet.add(p)
	case w.export != nil && w.written > 0:
		return fmt.Errorf("format %s holds one puzzle, not several; use json or grid", w.format)
	case w.export != nil:
		w.export(w, p)
		return w.endBoard()
	}
	forbids := forbidsSquares(p)
	b, notBoard := p.Board()
	switch {
	case !forbids && notBoard == nil:
		return w.WriteBoard(b)
	case w.format == JSON:
		return w.writeObject(p)
	case forbids && w.format == Grid:
		return w.writeRows(p, forbiddenSquares(p))
	case len(p.Blocked) > 0:
		return fmt.Errorf("format %s would lose the blocked squares; use grid, json, svg or png", w.format)
	case forbids:
		return fmt.Errorf("format %s would lose the excluded diagonals; use grid, json, svg or png", w.format)
	case w.format == Cols:
		return fmt.Errorf("format cols needs one queen in each row, but %w; use grid, fen or json", notBoard)
	case w.format == Squares && len(p.Queens) != p.N:
		return fmt.Errorf("format squares would lose the board's size, %d, which is not its number of queens, %d; "+
			"use grid, fen or json", p.N, len(p.Queens))
	case w.format == Squares:
		appendList(w, "", " ", "", p.Queens, func(queen nqueens.Square) { w.buf = appendSquare(w.buf, queen, p.N) })
		return w.endBoard()
	}
	return w.writeRows(p, nil)
}

// inReadingOrder returns a sorted copy of squares, without repeats.
func inReadingOrder(squares []nqueens.Square) []nqueens.Square {
	squares = slices.Clone(squares)
	slices.SortFunc(squares, func(a, b nqueens.Square) int { return cmp.Or(a.Row-b.Row, a.Col-b.Col) })
	return slices.Compact(squares)
}

// writeRows writes p's queens row by row. Unless isForbidden is nil, the format is a grid and marks those squares.
func (w *Writer) writeRows(p nqueens.Puzzle, isForbidden func(nqueens.Square) bool) error {
	for _, queen := range p.Queens {
		if isForbidden != nil && isForbidden(queen) {
			return fmt.Errorf("format grid cannot show that the queen on %s stands on a forbidden square; "+
				"use json, svg or png", SquareName(queen, p.N))
		}
	}
	w.beginBoard(p.N)
	for row, next := 0, 0; row < p.N && w.err == nil; row++ {
		first := next
		for next < len(p.Queens) && p.Queens[next].Row == row {
			next++
		}
		start := len(w.buf)
		w.appendRow(p.N, row, p.Queens[first:next])
		for col := 0; isForbidden != nil && col < p.N; col++ {
			if isForbidden(nqueens.Square{Row: row, Col: col}) {
				w.buf[start+col] = '#'
			}
		}
		w.flushIfFull()
	}
	return w.endBoard()
}

// forbiddenSquares returns the test for a square that is blocked or on an
// excluded diagonal. It keeps a bit for every square.
func forbiddenSquares(p nqueens.Puzzle) func(nqueens.Square) bool {
	blocked := make(bitset.Set, (p.N*p.N+63)/64)
	for _, s := range p.Blocked {
		blocked.Add(s.Row*p.N + s.Col)
	}
	diags, antis := make([]bool, 2*p.N), make([]bool, 2*p.N)
	for _, diag := range p.ExcludedDiags {
		diags[diag+p.N] = true
	}
	for _, anti := range p.ExcludedAntis {
		antis[anti] = true
	}
	return func(s nqueens.Square) bool {
		return blocked.Has(s.Row*p.N+s.Col) || diags[s.Row-s.Col+p.N] || antis[s.Row+s.Col]
	}
}

// writeObject writes the JSON form of a position that is not just a board.
func (w *Writer) writeObject(p nqueens.Puzzle) error {
	addSquare := w.addPair("[%d,%d]", 0)
	w.add(`{"n":`)
	w.addNumber(p.N)
	appendField(w, "queens", p.Queens, addSquare)
	appendField(w, "blocks", p.Blocked, addSquare)
	appendField(w, "excluded_diags", p.ExcludedDiags, w.addNumber)
	appendField(w, "excluded_antis", p.ExcludedAntis, w.addNumber)
	w.add("}\n")
	w.written++
	w.flushIfFull()
	return w.err
}

// addPair returns a function that writes a square's row and column, counted from base.
func (w *Writer) addPair(format string, base int) func(nqueens.Square) {
	return func(s nqueens.Square) { w.buf = fmt.Appendf(w.buf, format, s.Row+base, s.Col+base) }
}

func appendField[T any](w *Writer, name string, items []T, addItem func(T)) {
	if len(items) > 0 {
		appendList(w, `,"`+name+`":[`, ",", "]", items, addItem)
	}
}

func appendList[T any](w *Writer, before, between, after string, items []T, addItem func(T)) {
	w.add(before)
	for i, item := range items {
		if i > 0 {
			w.add(between)
		}
		addItem(item)
		w.flushIfFull()
	}
	w.add(after)
}
