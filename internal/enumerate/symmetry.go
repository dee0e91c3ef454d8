package enumerate

import "slices"

// Symmetries is the number of ways to turn and flip a square board. In a
// symmetry's number, from 0 to 7, each bit stands for one reflection.
const Symmetries = 8

// The reflections. Transpose is applied first.
const (
	FlipCols  = 1 << iota // left to right
	FlipRows              // top to bottom
	Transpose             // across the main diagonal
)

// Move returns where a symmetry takes a square of an n × n board.
func Move(symmetry, n, row, col int) (int, int) {
	if symmetry&Transpose != 0 {
		row, col = col, row
	}
	if symmetry&FlipRows != 0 {
		row = n - 1 - row
	}
	if symmetry&FlipCols != 0 {
		col = n - 1 - col
	}
	return row, col
}

// IsSmallest reports whether a solution of up to 32 rows comes first in its
// symmetry class.
func IsSmallest[Col uint8 | int](queens []Col) bool {
	n := len(queens)
	var image [maxN]Col
	for symmetry := 1; symmetry < Symmetries; symmetry++ {
		for row, col := range queens {
			r, c := Move(symmetry, n, row, int(col))
			image[r] = Col(c)
		}
		if slices.Compare(image[:n], queens) < 0 {
			return false
		}
	}
	return true
}
