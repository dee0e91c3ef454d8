package opencl

import (
	"math/bits"

	"github.com/nqueens/nqueens/internal/count/checkerboard"
)

// fillBySlabs joins one slab of the stored words after another. The kernels add to the cells, so the slabs add up.
func (j *job) fillBySlabs(table *buffer, quarters join, joinKind kind) {
	b, room := quarters.box(), j.tuning.tileWords
	stored, queries := j.board.Samples(b, room)
	slabs := checkerboard.CutIntoSlabs(stored, queries, j.board.OfColor(b.Color()), room)
	shares := checkerboard.Shares(slabs)
	j.eachShare(shares, func(i int) {
		s := slabs[i]
		onDevice := j.writeSquares(s.Have | s.Lack)
		quarters.stored.selection = selection{
			have: onDevice(s.Have), lack: onDevice(s.Lack), leftOut: 1 - s.Stored*stored.Total/float64(b.StoredWords()),
		}
		quarters.queries.selection = selection{lack: onDevice(s.Have), leftOut: 1 - s.Queries}
		j.fillByTiles(table, quarters, joinKind, shares[i])
	})
	j.writeSquares(0)
}

// writeSquares gives the device the word of each square, as a 16 × 16 table for each quarter. It returns
// the function that turns a word of the board into one of the device.
//
// The lists are sorted by the top bits of their words, so the longest diagonals go there. But those that define a slab
// tell none of its words apart. They are the settled ones, and go after all the others.
func (c *Counter) writeSquares(settled uint64) (onDevice func(word uint64) uint64) {
	onDevice = func(word uint64) (moved uint64) {
		next := uint64(1) << 63
		for _, diagonals := range []uint64{(1<<c.board.Diagonals - 1) &^ settled, settled} {
			for ; diagonals != 0; diagonals &= diagonals - 1 {
				moved |= next * (word >> bits.TrailingZeros64(diagonals) & 1)
				next >>= 1
			}
		}
		return moved
	}
	squares := make([]uint64, 4*256)
	for row := range c.board.N {
		for col := range c.board.N {
			squares[(row%2*2+col%2)*256+row/2*16+col/2] = onDevice(c.board.Words[col][row%2][row/2])
		}
	}
	write(c.queue, &c.squares, squares)
	return onDevice
}
