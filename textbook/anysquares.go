package textbook

import "github.com/nqueens/nqueens"

// anySquares tries every choice of n of the n² squares, numbered row by row.
// It puts queen i on each square from first on, and looks for attacks only
// when all n queens are down.
func anySquares(b *board, i, first int) {
	if i == b.n {
		if b.tryBoard(noPairAttacks(b)) {
			b.found()
		}
		return
	}
	for square := first; square < b.n*b.n; square++ {
		b.queens[i] = nqueens.Square{Row: square / b.n, Col: square % b.n}
		anySquares(b, i+1, square+1)
	}
}

// noPairAttacks compares each queen with those before it.
func noPairAttacks(b *board) bool {
	for i, q := range b.queens {
		for _, p := range b.queens[:i] {
			b.work++
			if p.Row == q.Row || p.Col == q.Col || abs(p.Row-q.Row) == abs(p.Col-q.Col) {
				return false
			}
		}
	}
	return true
}
