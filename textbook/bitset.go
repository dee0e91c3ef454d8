package textbook

// bitset keeps the three arrays as the bits of three integers. A board has
// 2n − 1 diagonals each way, so 64 bits are enough up to n = 32.
type bitset struct {
	cols uint64 // bit col
	diag uint64 // bit row − col + n − 1
	anti uint64 // bit row + col
}

func (s *bitset) solve(b *board, row int) {
	if row == b.n {
		b.found()
		return
	}
	for col := range b.n {
		c, d, a := bit(col), bit(row-col+b.n-1), bit(row+col)
		attacked := b.read(s.cols&c != 0) || b.read(s.diag&d != 0) || b.read(s.anti&a != 0)
		if b.try(row, col, !attacked) {
			s.cols, s.diag, s.anti = s.cols|c, s.diag|d, s.anti|a // set
			b.work += 3
			b.place(row, col)
			s.solve(b, row+1)
			s.cols, s.diag, s.anti = s.cols&^c, s.diag&^d, s.anti&^a // clear
			b.work += 3
			b.undo(row, col)
		}
	}
}

// bit returns the integer that has only bit i set.
func bit(i int) uint64 { return 1 << uint(i) }
