package complete

import (
	"slices"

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

	// At most one of these is in use, and neither until a square is blocked.
	blockedGrid bitset.Set
	blockedSet  map[queen]struct{}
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
	if p.n <= maxGridN {
		if p.blockedGrid == nil {
			p.blockedGrid = bitset.New(p.n * p.n)
		}
		p.blockedGrid.Add(row*p.n + col)
		return
	}
	if p.blockedSet == nil {
		p.blockedSet = make(map[queen]struct{})
	}
	p.blockedSet[queen{int32(row), int32(col)}] = struct{}{}
}

func (p *Position) unblock(row, col int) {
	if p.blockedGrid != nil {
		p.blockedGrid.Remove(row*p.n + col)
	}
	delete(p.blockedSet, queen{int32(row), int32(col)})
}

// ExcludeDiag forbids the squares where row − col is diag.
func (p *Position) ExcludeDiag(diag int) { p.diags.Add(diag + p.last) }

// ExcludeAnti forbids the squares where row + col is anti.
func (p *Position) ExcludeAnti(anti int) { p.antis.Add(anti) }

// Place adds a queen, and returns false if its square is attacked or already forbidden.
func (p *Position) Place(row, col int) bool {
	if p.rows.Has(row) || p.cols.Has(col) || !p.live(row, col) {
		return false
	}
	p.push(row, col)
	return true
}

// HasQueen reports whether a row has its queen.
func (p *Position) HasQueen(row int) bool { return p.rows.Has(row) }

// live reports whether a square in an empty row and column can take a queen.
func (p *Position) live(row, col int) bool {
	return p.open(row, col) && !p.blocked(row, col)
}

func (p *Position) blocked(row, col int) bool {
	if p.blockedSet != nil {
		_, found := p.blockedSet[queen{int32(row), int32(col)}]
		return found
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

// emptyLines returns the rows and the columns that have no queen, ascending.
func (p *Position) emptyLines() (rows, cols []int) {
	rows, cols = make([]int, 0, p.left()), make([]int, 0, p.left())
	return slices.AppendSeq(rows, p.rows.Missing(p.n)), slices.AppendSeq(cols, p.cols.Missing(p.n))
}

// board returns each row's column, for the position's queens together with rest.
func (p *Position) board(rest []queen) []int {
	board := make([]int, p.n)
	writeQueens(board, p.queens)
	writeQueens(board, rest)
	return board
}

func writeQueens(board []int, queens []queen) {
	for _, q := range queens {
		board[q.row] = int(q.col)
	}
}

// diagonals records which diagonals are taken, in both directions.
type diagonals struct {
	last         int        // n − 1
	diags, antis bitset.Set // by row − col + last, and by row + col
}

// open reports whether neither diagonal through a square is taken. It tests both
// in one branch, since the CPU could predict neither of two separate ones.
func (d *diagonals) open(row, col int) bool {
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
