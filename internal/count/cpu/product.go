package cpu

import (
	"math/bits"

	"github.com/nqueens/nqueens/internal/count/checkerboard"
	"github.com/nqueens/nqueens/internal/count/cpu/kernel"
)

// addProducts adds to the sum, for each row link and column link, its heavy cell times its
// minor cell. The cells that the row links name are scattered within a column, so a vector cannot
// load them. But the links are the same for every column. So the columns of several column links
// are put side by side in a strip, and each row link then multiplies a whole row of it.
func (c *Counter) addProducts(loops *loopRunner, rows, cols *checkerboard.Axis, tables [2]*table) error {
	rowLinks := make([][2]uint16, len(rows.Links))
	for i, link := range rows.Links {
		rowLinks[i] = [2]uint16{heavy: tables[heavy].rowOf[link[heavy]], minor: tables[minor].rowOf[link[minor]]}
	}
	doublings := rows.Doublings + cols.Doublings
	return loops.each(checkerboard.DivideUp(len(cols.Links), kernel.Abreast), func(step int) error {
		links := cols.Links[step*kernel.Abreast : min((step+1)*kernel.Abreast, len(cols.Links))]
		heavyDigits := c.interleave(heavy, tables[heavy], links)
		minorDigits := c.interleave(minor, tables[minor], links)
		for i, heavyDigit := range heavyDigits {
			for j, minorDigit := range minorDigits {
				high, low := bits.Mul64(c.kernel.Dot(heavyDigit, minorDigit, rowLinks), 1<<(8*(i+j)+doublings))
				var carry uint64
				c.sum, carry = bits.Add64(c.sum, low, 0)
				if high != 0 || carry != 0 {
					return checkerboard.ErrOverflow
				}
			}
		}
		return nil
	})
}

// interleave returns a strip for each digit of the columns that some links name for one color.
func (c *Counter) interleave(color int, t *table, links [][2]uint16) [][]uint8 {
	depth := 0
	for _, link := range links {
		depth = max(depth, int(t.depths[link[color]]))
	}
	strips := c.strips[color][:depth]
	for digit := range strips {
		var columns [kernel.Abreast][]uint8
		for i := range columns {
			columns[i] = zeros[:t.height]
			if i < len(links) && digit < int(t.depths[links[i][color]]) {
				columns[i] = t.column(digit, int(links[i][color]))
			}
		}
		strips[digit] = resized(strips[digit], t.height*kernel.Abreast)
		c.kernel.Interleave(strips[digit], &columns)
	}
	return strips
}

// zeros stand in for the digits that a column lacks, and for the columns that the last strip lacks.
var zeros [1 << 16]uint8
