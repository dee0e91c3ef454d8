package nqueens

// MaxN is the largest empty board whose solutions can be counted or listed.
const MaxN = 32

// A Board places one queen in each row: b[row] is that queen's column, and
// len(b) is the board's size.
type Board []int

// Puzzle returns the position that has b's queens and nothing else.
func (b Board) Puzzle() Puzzle {
	queens := make([]Square, len(b))
	for row, col := range b {
		queens[row] = Square{row, col}
	}
	return Puzzle{N: len(b), Queens: queens}
}
