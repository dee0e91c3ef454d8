package checkerboard

import "errors"

// ErrOverflow is what a back end returns rather than let a cell or a sum wrap around.
var ErrOverflow = errors.New("a counter overflowed, so this task cannot be counted exactly")

// ErrSelfCheck means that the tasks' results cannot be those of a correct count.
var ErrSelfCheck = errors.New("self-check failed")

// A Box is the cells of one color that come from four blocks. The placements of one
// quarter are stored in an index, and those of the other quarter are the queries.
//
// The sum of a box adds up each of its cells times the other color's cell on the
// remaining lines. On a cyclic board, it also has the terms in which the stored and
// the query lines exchange parities: for the rows, for the columns, and for both.
type Box struct {
	StoredRows, StoredCols, QueryRows, QueryCols Block
}

// Board returns the board that the box is on.
func (b Box) Board() Board { return b.StoredRows.Board }

// StoredClasses returns the number of classes in the stored quarter.
func (b Box) StoredClasses() int { return len(b.StoredRows.Sets) * len(b.StoredCols.Sets) }

// QueryClasses returns the number of classes in the quarter of the queries.
func (b Box) QueryClasses() int { return len(b.QueryRows.Sets) * len(b.QueryCols.Sets) }

// StoredWords estimates how many words the stored quarter has.
func (b Box) StoredWords() int { return b.StoredClasses() * b.StoredRows.ClassSize() }

// Color returns 0 if the box is of the dark color, and 1 if it is of the light one.
func (b Box) Color() int { return b.StoredRows.Parity ^ b.StoredCols.Parity }

// Cells returns the number of pairs of classes.
func (b Box) Cells() int { return b.StoredClasses() * b.QueryClasses() }

// Queens returns how many queens the box's color has.
func (b Box) Queens() int { return b.StoredRows.Queens() + b.QueryRows.Queens() }

// Excess returns how many more queens the box's color has than the other color.
func (b Box) Excess() int {
	return b.Queens() - b.StoredRows.ComplementOf(b.StoredRows.Sets[0]).Size() -
		b.QueryRows.ComplementOf(b.QueryRows.Sets[0]).Size()
}

// OtherColor returns the box of the remaining lines, which has the same sum. The stored
// rows keep their parity, so the stored columns must take the other one.
func (b Box) OtherColor() Box {
	return Box{b.StoredRows.complement(), b.QueryCols.complement(), b.QueryRows.complement(), b.StoredCols.complement()}
}

// HeavyColor returns b, or its other color if that has more queens.
func (b Box) HeavyColor() Box {
	if b.Excess() < 0 {
		return b.OtherColor()
	}
	return b
}

// Swapped returns the box with the other quarter stored. It has the same cells.
func (b Box) Swapped() Box { return Box{b.QueryRows, b.QueryCols, b.StoredRows, b.StoredCols} }

// Transposed returns the box with its rows and columns exchanged. On an empty board it has the same sum.
func (b Box) Transposed() Box { return Box{b.StoredCols, b.StoredRows, b.QueryCols, b.QueryRows} }

// Turned returns the box after a quarter turn of the board. On an empty board it has the same
// sum, which comes from different placements. So it can confirm the sum of b.
func (b Box) Turned() Box {
	return Box{b.StoredCols.mirror(), b.StoredRows, b.QueryCols.mirror(), b.QueryRows}
}
