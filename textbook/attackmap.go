package textbook

import "slices"

// An attackMap says for each square, at row*n + col, whether a queen attacks
// it. A test is one lookup, but marks cannot be erased, since two queens may
// attack one square. To undo, each row restores its own copy of the map.
type attackMap []bool

func (attacked attackMap) solve(b *board, row int) {
	if row == b.n {
		b.found()
		return
	}
	saved := slices.Clone(attacked) // a real copy, and this row's own
	b.work += uint64(len(saved))
	for col := range b.n { // the whole row, whatever each square gives
		if b.try(row, col, !b.read(attacked[row*b.n+col])) {
			attacked.mark(b, row, col)
			b.place(row, col)
			attacked.solve(b, row+1)
			copy(attacked, saved)
			b.work += uint64(len(saved))
			b.undo(row, col)
		}
	}
}

var directions = [8]struct{ row, col int }{{-1, -1}, {-1, 0}, {-1, 1}, {0, -1}, {0, 1}, {1, -1}, {1, 0}, {1, 1}}

// mark walks from a queen to the edge in all eight directions.
func (attacked attackMap) mark(b *board, row, col int) {
	for _, d := range directions {
		for r, c := row+d.row, col+d.col; 0 <= r && r < b.n && 0 <= c && c < b.n; r, c = r+d.row, c+d.col {
			attacked[r*b.n+c] = true
			b.work++
		}
	}
}
