package checkerboard

import (
	"math/bits"
	"slices"
)

// addProducts adds to the sum, for each choice of rows and of columns, its heavy
// cell times its light cell. It first adds up the heavy cells that meet the same
// light cell: whole planes for the columns, and then one by one for the rows.
func (c *Counter) addProducts(p *pacer, rows, cols *axis) error {
	heavyCells, lightCells := &c.tables[heavy], &c.tables[light]
	partners := make([][]uint16, cols.shapes[light])
	for _, link := range cols.links {
		partners[link[light]] = append(partners[link[light]], link[heavy])
	}
	// Off the torus, and if the bound dropped no set, each row shape is its own partner.
	isDirect := len(rows.links) == rows.shapes[heavy] && len(rows.links) == rows.shapes[light] &&
		!slices.ContainsFunc(rows.links, func(link [2]uint16) bool { return link[heavy] != link[light] })
	sums, folded := c.sums[heavy][:heavyCells.planeSize], c.sums[light][:lightCells.planeSize]

	doublings := oneIf(rows.symmetric) + oneIf(cols.symmetric)

	const planesPerStep = 64
	return p.each(divideUp(len(partners), planesPerStep), func(step int) error {
		for shape := step * planesPerStep; shape < min((step+1)*planesPerStep, len(partners)); shape++ {
			if len(partners[shape]) == 0 {
				continue
			}
			clear(sums)
			for _, partner := range partners[shape] {
				for digit := range int(heavyCells.depths[partner]) {
					c.kernel.Accumulate(sums, heavyCells.plane(digit, int(partner)), uint(8*digit))
				}
			}
			weights := sums
			clear(weights[rows.shapes[heavy]:]) // a plane's padding is junk
			if !isDirect {
				weights = folded
				clear(weights)
				fold(&c.sums[light], &c.sums[heavy], rows.links)
			}
			for digit := range int(lightCells.depths[shape]) {
				high, low := bits.Mul64(c.kernel.Dot(weights, lightCells.plane(digit, shape)), 1<<(8*digit+doublings))
				var carry uint64
				if c.sum, carry = bits.Add64(c.sum, low, 0); high != 0 || carry != 0 {
					return errOverflow
				}
			}
		}
		return nil
	})
}

// planeSums has room for any plane, so that a shape needs no bounds check.
type planeSums [1 << 16]uint32

// fold is unrolled, since the loop would cost half as much as its body.
func fold(to, from *planeSums, links [][2]uint16) {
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
