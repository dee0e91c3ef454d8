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
			for _, square := range diagonal {
				s.Words[square[1]][square[0]%2][square[0]/2] |= 1 << bit
			}
		}
		s.Diagonals = max(s.Diagonals, len(diagonals))
	}
	return s
}
