package complete

import (
	"context"
	"iter"

	"github.com/nqueens/nqueens/internal/bitset"
)

// A Position is a board with queens that do not attack each other, and with
// squares and diagonals where no further queen may go. It takes about a byte a
// row, and is not safe for concurrent use.
type Position struct {
	n          int
	queens     []queen
	rows, cols bitset.Set // those with a queen
	diagonals             // those with a queen, or excluded

	// At most one of these is in use, and neither until a square is blocked. The map has
	// a word for each tile of 8 × 8 squares, so that blocked lines need few entries.
	blockedGrid  bitset.Set
	blockedTiles map[tile]uint64

	blocks, exclusions int // how many squares were blocked and diagonals excluded, with any repeats
}

type tile struct{ row, col int32 }

// tileOf returns a square's tile, and its bit there.
func tileOf(row, col int) (tile, uint64) {
	return tile{int32(row >> 3), int32(col >> 3)}, 1 << (row&7<<3 | col&7)
}

type queen struct{ row, col int32 }

// maxGridN is the largest board whose blocked squares get a bit each (8 MiB).
const maxGridN = 8192

// NewPosition returns an empty board of size n.
func NewPosition(n int) *Position {
	return &Position{
		n: n, rows: bitset.New(n), cols: bitset.New(n),
		diagonals: diagonals{last: n - 1, diags: bitset.New(2 * n), antis: bitset.New(2 * n)},
	}
}

// Block forbids a square.
func (p *Position) Block(row, col int) {
	p.blocks++
	if p.n <= maxGridN {
		if p.blockedGrid == nil {
			p.blockedGrid = bitset.New(p.n * p.n)
		}
		p.blockedGrid.Add(row*p.n + col)
		return
	}
	if p.blockedTiles == nil {
		p.blockedTiles = make(map[tile]uint64)
	}
	at, bit := tileOf(row, col)
	p.blockedTiles[at] |= bit
}

func (p *Position) unblock(row, col int) {
	p.blocks--
	if p.blockedGrid != nil {
		p.blockedGrid.Remove(row*p.n + col)
		return
	}
	at, bit := tileOf(row, col)
	p.blockedTiles[at] &^= bit
}

// ExcludeDiag forbids the squares where row − col is diag.
func (p *Position) ExcludeDiag(diag int) {
	p.diags.Add(diag + p.last)
	p.exclusions++
}

// ExcludeAnti forbids the squares where row + col is anti.
func (p *Position) ExcludeAnti(anti int) {
	p.antis.Add(anti)
	p.exclusions++
}

// Reserve makes room for more queens, since copying a huge list cannot be interrupted.
func (p *Position) Reserve(queens int) {
	p.queens = append(make([]queen, 0, len(p.queens)+queens), p.queens...)
}

// Place adds a queen, and returns false if its square is attacked or already forbidden.
func (p *Position) Place(row, col int) bool {
	if p.rows.Has(row) || p.cols.Has(col) || !p.live(row, col) {
		return false
	}
	p.push(row, col)
	return true
}

// Masks returns the free rows and columns of a position of size at most 32 as masks,
// and for each free row the columns of its live squares.
func (p *Position) Masks() (rows, cols uint32, live [32]uint32) {
	for row := range p.rows.Missing(p.n) {
		rows |= 1 << row
		for col := range p.cols.Missing(p.n) {
			cols |= 1 << col
			if p.live(row, col) {
				live[row] |= 1 << col
			}
		}
	}
	return rows, cols, live
}

// LiveRows yields each empty row from the top down, with the columns of its live squares.
func (p *Position) LiveRows() iter.Seq2[int, []int] {
	return func(yield func(int, []int) bool) {
		for row := range p.rows.Missing(p.n) {
			var cols []int
			for col := range p.cols.Missing(p.n) {
				if p.live(row, col) {
					cols = append(cols, col)
				}
			}
			if !yield(row, cols) {
				return
			}
		}
	}
}

// live reports whether a square in an empty row and column can take a queen.
func (p *Position) live(row, col int) bool {
	return p.bothFree(row, col) && !p.blocked(row, col)
}

func (p *Position) blocked(row, col int) bool {
	if p.blockedTiles != nil {
		at, bit := tileOf(row, col)
		return p.blockedTiles[at]&bit != 0
	}
	return p.blockedGrid != nil && p.blockedGrid.Has(row*p.n+col)
}

func (p *Position) push(row, col int) {
	p.queens = append(p.queens, queen{int32(row), int32(col)})
	p.rows.Add(row)
	p.cols.Add(col)
	p.take(row, col)
}

// pop removes the newest queen.
func (p *Position) pop() (row, col int) {
	newest := p.queens[len(p.queens)-1]
	p.queens = p.queens[:len(p.queens)-1]
	row, col = int(newest.row), int(newest.col)
	p.rows.Remove(row)
	p.cols.Remove(col)
	p.release(row, col)
	return row, col
}

// left returns the number of queens still to be placed.
func (p *Position) left() int { return p.n - len(p.queens) }

// maxForbiddenPerLine bounds how many squares an empty row or column has lost among the
// empty lines across it. A diagonal crosses it only once.
func (p *Position) maxForbiddenPerLine() int { return p.blocks + p.exclusions + 2*len(p.queens) }

// board returns each row's column, for the position's queens together with rest.
// It is incomplete if ctx has ended.
func (p *Position) board(ctx context.Context, rest []queen) []int {
	board := make([]int, p.n)
	writeQueens(ctx, board, p.queens)
	writeQueens(ctx, board, rest)
	return board
}

func writeQueens(ctx context.Context, board []int, queens []queen) {
	for i := range UntilDone(ctx, len(queens)) {
		board[queens[i].row] = int(queens[i].col)
	}
}

// diagonals records which diagonals are taken, in both directions.
type diagonals struct {
	last         int        // n − 1
	diags, antis bitset.Set // by row − col + last, and by row + col
}

// bothFree reports whether neither diagonal through a square is taken. It tests both
// in one branch, since the CPU could predict neither of two separate ones.
func (d *diagonals) bothFree(row, col int) bool {
	diag, anti := row-col+d.last, row+col
	return (d.diags[diag>>6]>>(diag&63)|d.antis[anti>>6]>>(anti&63))&1 == 0
}

func (d *diagonals) take(row, col int) {
	d.diags.Add(row - col + d.last)
	d.antis.Add(row + col)
}

func (d *diagonals) release(row, col int) {
	d.diags.Remove(row - col + d.last)
	d.antis.Remove(row + col)
}
