package checkerboard

import (
	"cmp"
	"slices"

	"github.com/nqueens/nqueens/internal/count/cpu/kernel"
)

// MaxN is the largest board: its diagonals just fit a word.
const MaxN = 32

// squares give each square of a board the word of a lone queen on it.
type squares struct {
	words     [MaxN][2][MaxN / 2]uint64 // by column, row%2 and row/2
	spareBits int                       // at the top of a word, above every diagonal
}

// newSquares gives each color's diagonals their bits. The longest come first,
// since they settle the most, and one with a single square needs none.
func newSquares(n int) *squares {
	s := &squares{spareBits: 64 - kernel.FirstBit}
	for color := range 2 {
		diagonals := make([][][2]int, 4*n)
		for row := range n {
			for col := (row + color) % 2; col < n; col += 2 {
				for _, d := range []int{2 * (row - col + n - 1), 2*(row+col) + 1} {
					diagonals[d] = append(diagonals[d], [2]int{row, col})
				}
			}
		}
		diagonals = slices.DeleteFunc(diagonals, func(d [][2]int) bool { return len(d) < 2 })
		slices.SortStableFunc(diagonals, func(a, b [][2]int) int { return cmp.Compare(len(b), len(a)) })
		for i, diagonal := range diagonals {
			for _, square := range diagonal {
				s.words[square[1]][square[0]%2][square[0]/2] |= 1 << (kernel.FirstBit + i)
			}
		}
		s.spareBits = min(s.spareBits, 64-kernel.FirstBit-len(diagonals))
	}
	return s
}
