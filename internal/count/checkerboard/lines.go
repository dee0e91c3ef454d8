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
		for s != 0 && yield(bits.TrailingZeros16(uint16(s))) {
			s &= s - 1
		}
	}
}

// lines returns a bit for each of the set's lines.
func (s set) lines(parity int) (lines uint32) {
	for i := range s.members() {
		lines |= 1 << (2*i + parity)
	}
	return lines
}

// moments returns the sum of the set's line numbers, and that of their squares.
func (s set) moments(parity int) (sum, squares int) {
	for i := range s.members() {
		line := 2*i + parity
		sum, squares = sum+line, squares+line*line
	}
	return sum, squares
}

type board struct {
	n int
	// A torus is counted with its lines rolled around from one edge to the other;
	// see axis.go. Only if n is even does that keep the lines' parities apart.
	torus bool
}

// A block is a list of sets of one size and parity.
type block struct {
	board
	parity int
	sets   []set
}

// lines returns how many lines of its parity the block's board has.
func (b block) lines() int { return (b.n + 1 - b.parity) / 2 }

// queens returns the size of the sets.
func (b block) queens() int { return b.sets[0].size() }

func (b block) with(sets []set) block { return block{b.board, b.parity, sets} }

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

// where returns the sets whose places pass keep.
func (b block) where(keep func(i int) bool) block {
	var kept []set
	for i, s := range b.sets {
		if keep(i) {
			kept = append(kept, s)
		}
	}
	return b.with(kept)
}

func divideUp(a, b int) int { return (a + b - 1) / b }

// rolled returns s with each line moved two nearer to line 0, around the edge.
func (b block) rolled(s set) set { return s>>1 | s&1<<(b.lines()-1) }

// ring returns the sets that must share a block with s: on a torus, all that
// rolling makes of it. A block lists its sets ring by ring.
func (b block) ring(s set) []set {
	ring := []set{s}
	for b.torus && b.rolled(ring[len(ring)-1]) != s {
		ring = append(ring, b.rolled(ring[len(ring)-1]))
	}
	return ring
}

// inPieces cuts b into at most count pieces of about equal length, between rings.
func (b block) inPieces(count int) (pieces []block) {
	start := 0
	for end := 0; end < len(b.sets); {
		end += len(b.ring(b.sets[end]))
		if end >= len(b.sets)*(len(pieces)+1)/count {
			pieces, start = append(pieces, b.with(b.sets[start:end])), end
		}
	}
	return pieces
}
