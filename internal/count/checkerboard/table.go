package checkerboard

import (
	"errors"

	"github.com/nqueens/nqueens/internal/count/cpu/kernel"
)

// A table holds one color's cells: a plane of row shapes for each column shape.
//
// Nearly every cell of a small board fits a byte, and memory is what a count
// waits for. So a cell is three bytes in three lists, and a plane has its higher
// digits only once one of its cells needs them.
type table struct {
	planeSize int
	digits    [3][]uint8
	depths    []uint8 // each plane's number of digits
}

// topDigitLimit keeps cells below 2²², and so 32 × 32 of them within 32 bits.
const topDigitLimit = 1 << 6

var errOverflow = errors.New("a counter overflowed, so this task cannot be counted exactly")

// layOut sizes the table. It is up to the caller to set each cell's lowest digit.
func (t *table) layOut(rowShapes, colShapes int) {
	t.planeSize = divideUp(rowShapes, kernel.Group) * kernel.Group
	t.digits[0] = resized(t.digits[0], t.planeSize*colShapes)
	t.depths = resized(t.depths, colShapes)
	for i := range t.depths {
		t.depths[i] = 1
	}
}

// plane returns one digit of the cells of a column shape.
func (t *table) plane(digit, colShape int) []uint8 {
	return t.digits[digit][colShape*t.planeSize:][:t.planeSize]
}

// carry adds 256 to a cell, and reports whether that fits.
func (t *table) carry(rowShape, colShape int) (fits bool) {
	for digit := 1; ; digit++ {
		if int(t.depths[colShape]) == digit {
			t.digits[digit] = resized(t.digits[digit], len(t.digits[0]))
			clear(t.plane(digit, colShape))
			t.depths[colShape]++
		}
		cell := &t.plane(digit, colShape)[rowShape]
		if *cell++; digit == len(t.digits)-1 {
			return *cell < topDigitLimit
		} else if *cell != 0 {
			return true
		}
	}
}
