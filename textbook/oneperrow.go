package textbook

import "github.com/nqueens/nqueens"

// onePerRow tries every column in every row, nⁿ boards in all. It still looks
// for attacks only when all n queens are down, by comparing every pair of them
// as anySquares does.
func onePerRow(b *board, row int) {
	if row == b.n {
		if b.tryBoard(noPairAttacks(b)) {
			b.found()
		}
		return
	}
	for col := range b.n {
		b.queens[row] = nqueens.Square{Row: row, Col: col}
		onePerRow(b, row+1)
	}
}
