package cpu

import (
	"github.com/nqueens/nqueens/internal/count/checkerboard"
	"github.com/nqueens/nqueens/internal/count/cpu/kernel"
)

// A table holds one color's cells. It has a row for each row shape and a column for each
// column shape, and is stored column by column.
//
// Nearly every cell of a small board fits in a byte, and memory is the bottleneck. So a
// cell is three base-256 digits, kept in three separate lists, and a column gets its
// higher digits only when one of its cells needs them.
type table struct {
	rows, cols []checkerboard.BlockPair
	// swapped says, for each pair of rows, whether its joins store the quarter of the queries.
	// Its rows are then those of [checkerboard.BlockPair.Swapped], because a join can copy
	// its cells fast only if those of one stored class are neighbors.
	swapped []bool
	rowOf   []uint16 // for each row shape

	height int
	digits [maxDigits][]uint8
	depths []uint8 // each column's number of digits

	touched bool  // some cell may be above 0
	err     error // not nil once a cell has overflowed
}

const maxDigits = 3

// layOut sizes the table, and takes the room for so many digits from an arena.
// It is up to the caller to set each cell's lowest digit.
func (t *table) layOut(rows, cols []checkerboard.BlockPair, free *kernel.Arena, digits int) {
	t.rows, t.cols = rows, cols
	t.touched, t.err = false, nil
	t.swapped, t.rowOf = t.swapped[:0], t.rowOf[:0]
	for _, p := range rows {
		swapped := isBetterSwapped(p, cols)
		t.swapped = append(t.swapped, swapped)
		for stored := range p.Stored.Sets {
			for query := range p.Query.Sets {
				row := p.Shape(stored, query)
				if swapped {
					row = p.Swapped().Shape(query, stored)
				}
				t.rowOf = append(t.rowOf, uint16(row))
			}
		}
	}
	colShapes := cols[len(cols)-1].End()
	t.height = checkerboard.DivideUp(len(t.rowOf), kernel.Group) * kernel.Group
	for digit := range digits {
		t.digits[digit] = kernel.Take[uint8](free, t.height*colShapes+kernel.Slack)
	}
	t.digits[0] = resized(t.digits[0], t.height*colShapes)
	t.depths = resized(t.depths, colShapes)
	for i := range t.depths {
		t.depths[i] = 1
	}
}

// column returns one digit of the cells of a column shape.
func (t *table) column(digit, colShape int) []uint8 {
	return t.digits[digit][colShape*t.height:][:t.height]
}

// carryAt adds 256 to the cell at an offset.
func (t *table) carryAt(offset int) {
	for digit := 1; digit < maxDigits; digit++ {
		t.deepen(offset/t.height, digit+1)
		if t.digits[digit][offset]++; t.digits[digit][offset] != 0 {
			return
		}
	}
	t.err = checkerboard.ErrOverflow
}

// raise adds 1 to the cell at each offset.
func (t *table) raise(offsets []uint32) {
	t.touched = t.touched || len(offsets) > 0
	cells := t.digits[0]
	for _, offset := range offsets {
		if cells[offset]++; cells[offset] == 0 {
			t.carryAt(int(offset))
		}
	}
}

// deepen gives a column at least so many digits.
func (t *table) deepen(colShape, depth int) {
	for digit := int(t.depths[colShape]); digit < depth; digit++ {
		t.digits[digit] = resized(t.digits[digit], len(t.digits[0]))
		clear(t.column(digit, colShape))
		t.depths[colShape]++
	}
}
