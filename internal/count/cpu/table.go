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
	height int
	digits [3][]uint8
	depths []uint8 // each column's number of digits
}

// topDigitLimit keeps cells below 2²². At most 32 × 32 cells are ever added up before a
// product, and so their sum fits in 32 bits.
const topDigitLimit = 1 << 6

// layOut sizes the table. It is up to the caller to set each cell's lowest digit.
func (t *table) layOut(rowShapes, colShapes int) {
	t.height = checkerboard.DivideUp(rowShapes, kernel.Group) * kernel.Group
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

// carry adds 256 to a cell, and reports whether that fits.
func (t *table) carry(rowShape, colShape int) (fits bool) {
	for digit := 1; ; digit++ {
		if int(t.depths[colShape]) == digit {
			t.digits[digit] = resized(t.digits[digit], len(t.digits[0]))
			clear(t.column(digit, colShape))
			t.depths[colShape]++
		}
		cell := &t.column(digit, colShape)[rowShape]
		*cell++
		if digit == len(t.digits)-1 {
			return *cell < topDigitLimit
		}
		if *cell != 0 {
			return true
		}
	}
}
