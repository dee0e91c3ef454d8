package cpu

import (
	"math/bits"
	"slices"

	"github.com/nqueens/nqueens/internal/count/checkerboard"
)

// addProducts adds to the sum, for each choice of rows and of columns, its heavy
// cell times its light cell. To save multiplications, it first adds up all the heavy
// cells that go with the same light cell. Along the column links it can add whole columns
// of the table. Along the row links it must go cell by cell.
func (c *Counter) addProducts(loops *loopRunner, rows, cols *checkerboard.Axis, lightCells *table) error {
	heavyCells := &c.tables[heavy]
	partners := make([][]uint16, cols.Shapes[light])
	for _, link := range cols.Links {
		partners[link[light]] = append(partners[link[light]], link[heavy])
	}
	// Unless the board is cyclic or the bound dropped a set, each row link joins equal numbers.
	isDirect := len(rows.Links) == rows.Shapes[heavy] && len(rows.Links) == rows.Shapes[light] &&
		!slices.ContainsFunc(rows.Links, func(link [2]uint16) bool { return link[heavy] != link[light] })
	sums, folded := c.sums[heavy][:heavyCells.height], c.sums[light][:lightCells.height]

	doublings := rows.Doublings + cols.Doublings

	const columnsPerStep = 64
	return loops.each(checkerboard.DivideUp(len(partners), columnsPerStep), func(step int) error {
		for shape := step * columnsPerStep; shape < min((step+1)*columnsPerStep, len(partners)); shape++ {
			if len(partners[shape]) == 0 {
				continue
			}
			clear(sums)
			for _, partner := range partners[shape] {
				for digit := range int(heavyCells.depths[partner]) {
					c.kernel.Accumulate(sums, heavyCells.column(digit, int(partner)), uint(8*digit))
				}
			}
			weights := sums
			clear(weights[rows.Shapes[heavy]:]) // The padding of a column holds arbitrary values.
			if !isDirect {
				weights = folded
				clear(weights)
				fold(&c.sums[light], &c.sums[heavy], rows.Links)
			}
			for digit := range int(lightCells.depths[shape]) {
				high, low := bits.Mul64(c.kernel.Dot(weights, lightCells.column(digit, shape)), 1<<(8*digit+doublings))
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

// columnSums has room for any column, so that indexing it by a shape needs no bounds check.
type columnSums [1 << 16]uint32

// fold adds each link's heavy sum to its light one. It is unrolled, since the loop would
// otherwise cost half as much as its body.
func fold(to, from *columnSums, links [][2]uint16) {
	for ; len(links) >= 4; links = links[4:] {
		to[links[0][light]] += from[links[0][heavy]]
		to[links[1][light]] += from[links[1][heavy]]
		to[links[2][light]] += from[links[2][heavy]]
		to[links[3][light]] += from[links[3][heavy]]
	}
	for _, link := range links {
		to[link[light]] += from[link[heavy]]
	}
}
