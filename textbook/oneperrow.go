package textbook

import "github.com/nqueens/nqueens"

// onePerRow tries every column in every row, nⁿ boards in all. It still looks
// for attacks only when all n queens are down.
func onePerRow(b *board, row int) {
	if row == b.n {
		if b.tryBoard(noRowsAttack(b)) {
			b.found()
		}
		return
	}
	for col := range b.n {
		b.queens[row] = nqueens.Square{Row: row, Col: col}
		onePerRow(b, row+1)
	}
}

// noRowsAttack compares each row's queen with those above it.
func noRowsAttack(b *board) bool {
	for row, q := range b.queens {
		for _, p := range b.queens[:row] {
			b.work++
			if p.Col == q.Col || row-p.Row == abs(p.Col-q.Col) {
				return false
			}
		}
	}
	return true
}
