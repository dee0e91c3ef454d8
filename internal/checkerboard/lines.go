package checkerboard

import (
	"iter"
	"math/bits"
)

// A set is some of the even lines of a board, or some of its odd lines, where a
// line is a row or a column. Bit i stands for line 2i + parity.
type set uint16

func (s set) size() int { return bits.OnesCount16(uint16(s)) }

// members yields the index of each bit.
func (s set) members() iter.Seq[int] {
	return func(yield func(int) bool) {
		for ; s != 0 && yield(bits.TrailingZeros16(uint16(s))); s &= s - 1 {
		}
	}
}

// moments returns the sum of the set's line numbers, and that of their squares.
func (s set) moments(parity int) (sum, squares int) {
	for i := range s.members() {
		line := 2*i + parity
		sum, squares = sum+line, squares+line*line
	}
	return sum, squares
}

// A block is a list of sets of one size and parity, on a board of size n.
type block struct {
	n, parity int
	sets      []set
}

// lines returns how many lines of its parity the block's board has.
func (b block) lines() int { return (b.n + 1 - b.parity) / 2 }

// queens returns the size of the sets.
func (b block) queens() int { return b.sets[0].size() }

func (b block) with(sets []set) block { return block{b.n, b.parity, sets} }

func (b block) mapped(image func(set) set) block {
	sets := make([]set, len(b.sets))
	for i, s := range b.sets {
		sets[i] = image(s)
	}
	return b.with(sets)
}

func (b block) complementOf(s set) set { return s ^ set(1<<b.lines()-1) }
func (b block) mirrorOf(s set) set     { return set(bits.Reverse16(uint16(s)) >> (16 - b.lines())) }

// complement returns, for each set, the other lines of its parity.
func (b block) complement() block { return b.mapped(b.complementOf) }

// mirror returns the block as seen from the opposite edge of the board.
func (b block) mirror() block {
	image := b.mapped(b.mirrorOf)
	image.parity = (b.n - 1 - b.parity) & 1
	return image
}

// piece returns the i-th of count pieces of about equal length.
func (b block) piece(i, count int) block {
	return b.with(b.sets[len(b.sets)*i/count : len(b.sets)*(i+1)/count])
}

func divideUp(a, b int) int { return (a + b - 1) / b }
