package bugs

// marks is what a search remembers about attacks, as three masks or as a map. A mask stands
// for an array or a set just as well. It is signed, because Java's bytes and shorts are.
type marks struct {
	cols, diag, anti int64       // a bit for each line in use
	attacked         [maxN]int64 // the map: for each row, a bit for each column
}

func (s *search) isSafe(row, col int) bool {
	if s.has(usesMap) {
		return s.attacked[row]&bit(col) == 0
	}
	inCol := s.cols&bit(col) != 0
	onDiag := s.diag&s.diagBit(row, col) != 0
	onAnti := s.anti&bit(row+col) != 0
	if s.has(shiftsMasks) {
		onDiag = s.shiftedDiag[row]&bit(col) != 0
		onAnti = s.shiftedAnti[row]&bit(col) != 0
	}
	if s.has(nearCols) {
		inCol = row > 0 && s.queens[row-1] == col
	}
	if s.has(nearDiags) {
		onDiag = row > 0 && s.queens[row-1] == col-1
		onAnti = row > 0 && s.queens[row-1] == col+1
	}
	return (!inCol || s.has(skipsCols)) && (!onDiag || s.has(skipsDiags)) && (!onAnti || s.has(skipsAntis))
}

func (s *search) diagBit(row, col int) int64 {
	index := row - col
	if s.has(absIndex) {
		return bit(max(index, -index))
	}
	if s.has(diagReversed) {
		index = -index
	}
	if s.has(diagFromOne) {
		index++
	}
	return bit(index + s.n - 1)
}

func (s *search) mark(row, col int) {
	if s.has(usesMap) {
		for other := s.firstPainted(row); other < s.n; other++ {
			s.attacked[other] |= s.squaresAttacked(row, col, other)
		}
		return
	}
	if s.has(shiftsMasks) {
		s.shiftedDiag[row+1] = s.asByte((s.shiftedDiag[row] | bit(col)) << 1)
		s.shiftedAnti[row+1] = s.asByte((s.shiftedAnti[row] | bit(col)) >> 1)
	}
	if !s.has(nearCols) {
		s.cols |= bit(col)
	}
	if !s.has(nearDiags) {
		s.diag |= s.diagBit(row, col)
		s.anti |= bit(row + col)
	}
	s.narrow()
}

func (s *search) unmark(row, col int) {
	if s.has(usesMap) {
		for other := s.firstPainted(row); other < s.n && !s.has(keepsMap); other++ {
			s.attacked[other] &^= s.squaresAttacked(row, col, other)
		}
		return
	}
	if !s.has(keepsCols) {
		s.cols &^= bit(col)
	}
	if !s.has(keepsDiags) {
		s.diag &^= s.diagBit(row, col)
	}
	if !s.has(keepsAntis) {
		s.anti &^= bit(row + col)
	}
	s.narrow()
}

// firstPainted returns the highest row of the map that a queen in this row changes.
func (m model) firstPainted(row int) int {
	switch {
	case m.has(paintsUpward):
		return 0
	case m.has(paintsRow):
		return row
	}
	return row + 1
}

// squaresAttacked returns the squares of some row that a queen paints on the map.
func (s *search) squaresAttacked(row, col, other int) (squares int64) {
	down := other - row
	if down == 0 && s.has(paintsRow) {
		return bit(s.n) - 1
	}
	if !s.has(skipsCols) {
		squares |= bit(col)
	}
	if !s.has(skipsDiags) && col+down >= 0 {
		squares |= bit(col + down)
	}
	if !s.has(skipsAntis) && col-down >= 0 {
		squares |= bit(col - down)
	}
	return squares
}

// narrow drops the bits that the masks have no room for. A signed mask fills them with copies of its top bit.
func (s *search) narrow() {
	if s.has(byteCols) {
		s.cols = s.asByte(s.cols)
	}
	if s.has(byteDiags) {
		s.diag, s.anti = s.asByte(s.diag), s.asByte(s.anti)
	}
	if s.has(shortDiags) {
		s.diag, s.anti = s.asShort(s.diag), s.asShort(s.anti)
	}
}

func (m model) asByte(mask int64) int64 {
	if m.has(signedMasks) {
		return int64(int8(mask))
	}
	return int64(uint8(mask))
}

func (m model) asShort(mask int64) int64 {
	if m.has(signedMasks) {
		return int64(int16(mask))
	}
	return int64(uint16(mask))
}

// bit takes an index from 0 to 63. The remainder spares the compiler its own tests of that range.
func bit(index int) int64 { return 1 << (uint(index) % 64) }
