package textbook

// arrays records which lines hold a queen, so a test is at most three lookups
// on a board of any size. A line holds one queen at most, so to undo is just
// to clear it.
type arrays struct {
	cols []bool // by col
	diag []bool // by row − col + n − 1, the same all along a ╲
	anti []bool // by row + col, the same all along a ╱
}

func (s *arrays) solve(b *board, row int) {
	if row == b.n {
		b.found()
		return
	}
	for col := range b.n {
		d, a := row-col+b.n-1, row+col
		attacked := b.read(s.cols[col]) || b.read(s.diag[d]) || b.read(s.anti[a])
		if b.try(row, col, !attacked) {
			s.cols[col], s.diag[d], s.anti[a] = true, true, true
			b.work += 3
			b.place(row, col)
			s.solve(b, row+1)
			s.cols[col], s.diag[d], s.anti[a] = false, false, false
			b.work += 3
			b.undo(row, col)
		}
	}
}
