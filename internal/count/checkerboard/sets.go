package checkerboard

import (
	"iter"
	"math/bits"
)

// MaxN is the largest board. The diagonals of one of its colors just fit in a word.
const MaxN = 32

// A Set is some of the even lines of a board, or some of its odd lines. Bit i stands
// for line 2i + parity, where the parity is 0 for even lines and 1 for odd ones.
type Set uint16

// Size returns the number of lines in the set.
func (s Set) Size() int { return bits.OnesCount16(uint16(s)) }

// Members yields the index of each bit that is 1.
func (s Set) Members() iter.Seq[int] {
	return func(yield func(int) bool) {
		for s != 0 && yield(bits.TrailingZeros16(uint16(s))) {
			s &= s - 1
		}
	}
}

// Lines returns a mask in which bit i is 1 if the set has line i.
func (s Set) Lines(parity int) (lines uint32) {
	for i := range s.Members() {
		lines |= 1 << (2*i + parity)
	}
	return lines
}

// setOf returns those of the lines that have the given parity. It undoes [Set.Lines] by closing
// the gaps between bits, then between pairs of bits, and so on.
func setOf(lines uint32, parity int) Set {
	x := lines >> parity & 0x5555_5555
	x = (x | x>>1) & 0x3333_3333
	x = (x | x>>2) & 0x0f0f_0f0f
	x = (x | x>>4) & 0x00ff_00ff
	return Set(x | x>>8)
}

// Moments returns the sum of the set's line numbers, and the sum of their squares.
func (s Set) Moments(parity int) (sum, squares int) {
	for i := range s.Members() {
		line := 2*i + parity
		sum, squares = sum+line, squares+line*line
	}
	return sum, squares
}

// A Board says how large the board is, and how its tasks are counted.
type Board struct {
	N int
	// Cyclic means that a task holds every rotation of its lines, so that sliding
	// can save cells; see [Axis]. It needs an even N. Attacks never wrap around.
	Cyclic bool
}

// A Block is a list of sets of one size and parity.
type Block struct {
	Board
	Parity int
	Sets   []Set
	Taken  Set // the lines that a puzzle's given queens hold, which belong to neither color
}

// NumLines returns how many lines of the block's parity the board has.
func (b Block) NumLines() int { return (b.N + 1 - b.Parity) / 2 }

// Queens returns the size of the sets. The block must not be empty.
func (b Block) Queens() int { return b.Sets[0].Size() }

// With returns a block like b that has the given sets.
func (b Block) With(sets []Set) Block {
	b.Sets = sets
	return b
}

// ComplementOf returns the free lines of the block's parity that s lacks.
func (b Block) ComplementOf(s Set) Set { return Set(1<<b.NumLines()-1) &^ s &^ b.Taken }

// MirrorOf returns s as it is seen from the opposite edge of the board.
func (b Block) MirrorOf(s Set) Set { return Set(bits.Reverse16(uint16(s)) >> (16 - b.NumLines())) }

func (b Block) complement() Block { return b.mapped(b.ComplementOf) }

func (b Block) mirror() Block {
	image := b.mapped(b.MirrorOf)
	image.Parity = (b.N - 1 - b.Parity) & 1
	return image
}

// mapped returns the block of the images of b's sets, in the same order.
func (b Block) mapped(image func(Set) Set) Block {
	sets := make([]Set, len(b.Sets))
	for i, s := range b.Sets {
		sets[i] = image(s)
	}
	return b.With(sets)
}

// where returns the block of the sets for whose index keep is true.
func (b Block) where(keep func(i int) bool) Block {
	var kept []Set
	for i, s := range b.Sets {
		if keep(i) {
			kept = append(kept, s)
		}
	}
	return b.With(kept)
}

// RotationOrbit returns the sets that must share a block with s, starting with s. On a
// cyclic board these are all the rotations of s, and otherwise s is alone. A block
// lists its sets one orbit after another.
func (b Block) RotationOrbit(s Set) []Set {
	orbit := []Set{s}
	for b.Cyclic {
		last := orbit[len(orbit)-1]
		next := last>>1 | last&1<<(b.NumLines()-1)
		if next == s {
			break
		}
		orbit = append(orbit, next)
	}
	return orbit
}

// Pieces cuts b into at most count blocks of about equal length. No orbit is cut.
func (b Block) Pieces(count int) (pieces []Block) {
	start := 0
	for end := 0; end < len(b.Sets); {
		end += len(b.RotationOrbit(b.Sets[end]))
		if end >= len(b.Sets)*(len(pieces)+1)/count {
			pieces = append(pieces, b.With(b.Sets[start:end]))
			start = end
		}
	}
	return pieces
}

// ClassSize estimates how many placements a class has, if its rows are a set of b.
// Back ends size their work by it, so it changes no result and may be tuned.
func (b Block) ClassSize() int {
	// A class of k queens has k! ways to place rooks. The estimate supposes that each
	// two of them share a diagonal independently of all the others.
	lines := float64(max(b.N, 8))
	pairIsSafe := 1 - 8*(lines-1)/(3*lines*(lines-2))
	size, queenIsSafe := 1.0, 1.0
	for k := range b.Queens() {
		size *= float64(k+1) * queenIsSafe
		queenIsSafe *= pairIsSafe
	}
	return max(int(size), 1)
}
