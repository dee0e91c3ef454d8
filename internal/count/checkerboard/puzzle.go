package checkerboard

import (
	"cmp"
	"math/bits"
	"slices"
)

// A Puzzle is what remains of a board once its given queens are removed.
//
// The identity needs no empty board. The sets range over the free lines, and a placement
// avoids the squares that are not live. Let Er and Oc be the numbers of free even rows and
// free odd columns. If a dark queens stand on even rows, the other Er − a even rows hold light
// queens, which stand on odd columns. That leaves Oc − Er + a odd columns for dark queens, so
// a still fixes the split. A puzzle has no symmetry, and its queens cannot slide.
type Puzzle struct {
	N          int
	Rows, Cols uint32       // the free lines, which have no given queen
	Live       [MaxN]uint32 // for each free row, the columns where a queen may stand
}

// A Quarter is the part of a split that lies on the rows and columns of two given parities.
type Quarter struct {
	Rows, Cols uint32 // its free lines
	Queens     int
}

// A Split has the two quarters of the dark color, and then those of the light color.
type Split [4]Quarter

const evenLines = 0x5555_5555

// Splits returns the splits that the bound does not rule out.
func (p *Puzzle) Splits() (splits []Split) {
	evenRows, oddRows, evenCols, oddCols := p.Rows&evenLines, p.Rows&^evenLines, p.Cols&evenLines, p.Cols&^evenLines
	for a := range bits.OnesCount32(evenRows) + 1 {
		b := a + bits.OnesCount32(oddCols) - bits.OnesCount32(evenRows)
		s := Split{
			{evenRows, evenCols, a}, {oddRows, oddCols, b},
			{evenRows, oddCols, bits.OnesCount32(evenRows) - a}, {oddRows, evenCols, bits.OnesCount32(oddRows) - b},
		}
		if b >= 0 && s[3].Queens >= 0 && CanHold(p.Rows, p.Cols, a+b) &&
			CanHold(p.Rows, p.Cols, s[2].Queens+s[3].Queens) {
			splits = append(splits, s)
		}
	}
	return splits
}

// Box returns the box of all the dark cells of a split.
func (p *Puzzle) Box(s Split) Box {
	return Box{
		StoredRows: p.block(p.Rows, 0, s[0].Queens), StoredCols: p.block(p.Cols, 0, s[0].Queens),
		QueryRows: p.block(p.Rows, 1, s[1].Queens), QueryCols: p.block(p.Cols, 1, s[1].Queens),
	}
}

// block returns every set of one size among the free lines of a parity. Sets whose lines
// lie toward the same edge come together, since an index of similar words skips more queries.
func (p *Puzzle) block(free uint32, parity, size int) Block {
	b := Block{Board: Board{N: p.N}, Parity: parity}
	b.Taken = b.ComplementOf(setOf(free, parity))
	for i := range 1 << b.NumLines() {
		if s := Set(i); s.Size() == size && s&b.Taken == 0 {
			b.Sets = append(b.Sets, s)
		}
	}
	slices.SortStableFunc(b.Sets, func(x, y Set) int {
		sumX, _ := x.Moments(0)
		sumY, _ := y.Moments(0)
		return cmp.Compare(sumX, sumY)
	})
	return b
}

// Squares returns the words of the board, with the squares that are not live forbidden.
func (p *Puzzle) Squares() *Squares {
	s := NewSquares(p.N)
	for row, live := range p.Live {
		for col := range p.N {
			if p.Rows>>row&1 != 0 && live>>col&1 == 0 {
				s.Forbidden[col][row%2] |= 1 << (row / 2)
			}
		}
	}
	return s
}
