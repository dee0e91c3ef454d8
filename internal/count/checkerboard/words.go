package checkerboard

import (
	"cmp"
	"slices"
)

// Squares gives, for each square of a board, the word of a lone queen on it. The word
// of a placement is the OR of its queens' words.
type Squares struct {
	N         int
	Words     [MaxN][2][MaxN / 2]uint64 // by column, row%2 and row/2
	Diagonals int                       // how many bits a word can use, from bit 0 up
	Falling   [2]uint64                 // by color, with dark as 0: the bits of the diagonals that have one row − col
	Forbidden [MaxN][2]Set              // by column and row%2: the rows where a puzzle allows no queen
}

// NewSquares numbers the diagonals of each color. The longest get the lowest bits, since
// they rule out the most pairs. A diagonal with only one square needs no bit.
func NewSquares(n int) *Squares {
	s := &Squares{N: n}
	for color := range 2 {
		diagonals := make([][][2]int, 4*n) // the row and column of each of their squares
		for row := range n {
			for col := (row + color) % 2; col < n; col += 2 {
				for _, d := range []int{2 * (row - col + n - 1), 2*(row+col) + 1} {
					diagonals[d] = append(diagonals[d], [2]int{row, col})
				}
			}
		}
		diagonals = slices.DeleteFunc(diagonals, func(d [][2]int) bool { return len(d) < 2 })
		slices.SortStableFunc(diagonals, func(a, b [][2]int) int { return cmp.Compare(len(b), len(a)) })
		for bit, diagonal := range diagonals {
			if diagonal[1][1] > diagonal[0][1] {
				s.Falling[color] |= 1 << bit
			}
			for _, square := range diagonal {
				s.Words[square[1]][square[0]%2][square[0]/2] |= 1 << bit
			}
		}
		s.Diagonals = max(s.Diagonals, len(diagonals))
	}
	return s
}

// Mapped returns the squares with the bits of their words moved.
func (s Squares) Mapped(move func(word uint64) uint64) *Squares {
	for row := range s.N {
		for col := range s.N {
			word := &s.Words[col][row%2][row/2]
			*word = move(*word)
		}
	}
	s.Falling = [2]uint64{move(s.Falling[0]), move(s.Falling[1])}
	return &s
}

// ByDirection returns the squares with the diagonals of each direction apart. The falling ones have
// the bits from 63 down, and the rising ones those from 31 down, each with the longest first.
func (s Squares) ByDirection() *Squares {
	// The diagonals of a color are at every other offset from the middle one, to either side.
	bit := func(offset int) uint64 {
		if max(offset, -offset) == s.N-1 {
			return 0
		}
		return 1 << 31 >> max(offset-1, -offset)
	}
	for row := range s.N {
		for col := range s.N {
			s.Words[col][row%2][row/2] = bit(row-col)<<32 | bit(row+col-(s.N-1))
		}
	}
	s.Falling = [2]uint64{HighHalf, HighHalf}
	return &s
}

// HighHalf is the bits that [Squares.ByDirection] gives to the falling diagonals.
const HighHalf = 0xffff_ffff_0000_0000

// OfColor returns the bits that the words of a color can have.
func (s *Squares) OfColor(color int) (all uint64) {
	for col := range s.N {
		for _, word := range s.Words[col][(col+color)%2] {
			all |= word
		}
	}
	return all
}
