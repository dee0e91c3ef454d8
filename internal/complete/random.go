package complete

import (
	"context"
	"math"
	"math/bits"

	"github.com/nqueens/nqueens/internal/bitset"
)

// Random makes a position with the given number of non-attacking queens, which must fit
// the board, and blocks each other square with probability density. It passes the queens
// to addQueen and then the blocked squares to addBlock, each in reading order.
func (g *Generator) Random(
	ctx context.Context, count int, density float64, addQueen, addBlock func(row, col int),
) error {
	queens := g.queens(ctx, count).sortedQueens(ctx)
	for i := range UntilDone(ctx, len(queens)) {
		addQueen(int(queens[i].row), int(queens[i].col))
	}
	// The gaps between blocked squares have a geometric distribution. Drawing those keeps
	// the time in proportion to the blocked squares, however large the board is.
	n := int64(g.n)
	logOpen := math.Log1p(-density)
	for square := int64(0); density > 0 && ctx.Err() == nil; square++ {
		square += int64(min(math.Log(g.rng.fraction())/logOpen, 1<<62))
		if square >= n*n {
			break
		}
		next := queen{int32(square / n), int32(square % n)}
		for len(queens) > 0 && queens[0].row < next.row {
			queens = queens[1:]
		}
		if len(queens) == 0 || queens[0] != next {
			addBlock(int(next.row), int(next.col))
		}
	}
	return context.Cause(ctx)
}

// queens draws each queen uniformly from the squares that the earlier ones leave free.
// On a nearly full board those run out, and local search then makes room for the rest.
func (g *Generator) queens(ctx context.Context, count int) *Position {
	const maxMisses = 1000 // in a row, after which the board counts as full
	p := NewPosition(g.n)
	p.Reserve(count)
	for misses := 0; len(p.queens) < count && ctx.Err() == nil; misses++ {
		if misses == maxMisses {
			return g.fillBySwaps(ctx, p, count)
		}
		if p.Place(g.emptyLine(p.rows), g.emptyLine(p.cols)) {
			misses = 0
		}
	}
	return p
}

func (g *Generator) emptyLine(taken bitset.Set) int {
	for {
		if line := g.rng.below(g.n); !taken.Has(line) {
			return line
		}
	}
}

// fillBySwaps returns a position with count queens, by a local search that starts from p.
func (g *Generator) fillBySwaps(ctx context.Context, p *Position, count int) *Position {
	full := NewPosition(g.n)
	full.Reserve(count)
	s := newLocalSearch(ctx, full, g.rng)
	s.diagonals = p.diagonals
	s.target = g.n - count
	writeQueens(ctx, s.cols, p.queens)
	col := 0
	for row := range UntilDone(ctx, g.n) {
		if !p.rows.Has(row) {
			for !p.cols.Add(col) {
				col++
			}
			s.cols[row] = col
			s.markUnplaced(row)
		}
	}
	for done := false; !done && ctx.Err() == nil; {
		done = s.repair(stepsPerCheck)
	}
	for row := range UntilDone(ctx, g.n) {
		if !s.unplaced.Has(row) && len(full.queens) < count {
			full.push(row, s.cols[row])
		}
	}
	return full
}

// sortedQueens returns the queens from the top row down, unless ctx ends. It is a counting
// sort, since a comparison sort of a huge list is slow and cannot be interrupted.
func (p *Position) sortedQueens(ctx context.Context) []queen {
	above := make([]int32, len(p.rows)+1) // the number of queens above each word of rows
	for w := range UntilDone(ctx, len(p.rows)) {
		above[w+1] = above[w] + int32(bits.OnesCount64(p.rows[w]))
	}
	sorted := make([]queen, len(p.queens))
	for i := range UntilDone(ctx, len(p.queens)) {
		q := p.queens[i]
		w := q.row / 64
		earlier := uint64(1)<<(q.row%64) - 1
		sorted[int(above[w])+bits.OnesCount64(p.rows[w]&earlier)] = q
	}
	return sorted
}
