package textbook

// backtrack fills the board row by row, and tests each square before it places
// a queen there. One failed test rules out every board that starts this way.
func backtrack(b *board, row int) {
	if row == b.n {
		b.found()
		return
	}
	for col := range b.n {
		if b.try(row, col, safe(b, row, col)) {
			b.place(row, col)
			backtrack(b, row+1)
			b.undo(row, col)
		}
	}
}

// safe scans the queens above for one in the same column or on a diagonal.
func safe(b *board, row, col int) bool {
	for _, q := range b.queens[:row] {
		b.work++
		if q.Col == col || row-q.Row == abs(col-q.Col) {
			return false
		}
	}
	return true
}
