package nqueens

import (
	"iter"
	"slices"

	"github.com/nqueens/nqueens/internal/enumerate"
)

// Symmetries yields the distinct boards that turning and flipping b gives,
// starting with a copy of b. A solution has 8 of them, or 4 or 2 if it looks
// the same after a half or quarter turn, or 1 if n ≤ 1. Each board is the
// caller's to keep.
//
// If b leaves a column empty, the images that would leave a row empty are not
// Boards, and are left out.
func (b Board) Symmetries() iter.Seq[Board] {
	return func(yield func(Board) bool) {
		var seen []Board
		transposable := b.fillsEveryColumn()
		for symmetry := range enumerate.Symmetries {
			if symmetry&enumerate.Transpose != 0 && !transposable {
				continue
			}
			image := make(Board, len(b))
			for row, col := range b {
				r, c := enumerate.Move(symmetry, len(b), row, col)
				image[r] = c
			}
			if !slices.ContainsFunc(seen, func(other Board) bool { return slices.Equal(other, image) }) {
				seen = append(seen, image)
			}
		}
		slices.Values(seen)(yield)
	}
}

func (b Board) fillsEveryColumn() bool {
	filled := make([]bool, len(b))
	for _, col := range b {
		if col < 0 || col >= len(b) || filled[col] {
			return false
		}
		filled[col] = true
	}
	return true
}
