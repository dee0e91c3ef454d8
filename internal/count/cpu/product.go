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
	first, others := splitLinks(rows.Links, lightCells.height)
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
				gather(weights, &c.sums[heavy], first)
				fold(&c.sums[light], &c.sums[heavy], others)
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
// No column is so long that it reaches noShape, whose sum is therefore always 0.
type columnSums [noShape + 1]uint32

const noShape = 1<<16 - 1

// splitLinks returns the heavy shape of each light shape's first link, and all the other links.
// Copying a sum takes fewer loads than adding it, which saves a third of the time of folding.
func splitLinks(links [][2]uint16, lightShapes int) (first []uint16, others [][2]uint16) {
	first = slices.Repeat([]uint16{noShape}, lightShapes)
	for _, link := range links {
		if first[link[light]] == noShape {
			first[link[light]] = link[heavy]
		} else {
			others = append(others, link)
		}
	}
	return first, others
}

// gather sets to[i] to from[shapes[i]]. Both lists are whole groups long, so the loop can be unrolled.
func gather(to []uint32, from *columnSums, shapes []uint16) {
	for ; len(to) >= 8 && len(shapes) >= 8; to, shapes = to[8:], shapes[8:] {
		to[0], to[1], to[2], to[3] = from[shapes[0]], from[shapes[1]], from[shapes[2]], from[shapes[3]]
		to[4], to[5], to[6], to[7] = from[shapes[4]], from[shapes[5]], from[shapes[6]], from[shapes[7]]
	}
}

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
