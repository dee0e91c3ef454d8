// Package enumerate lists the solutions of an empty board in ascending order, on
// several threads.
//
// Queens are placed row by row. Three masks hold the attacked squares of the
// current row; on the way down, the two diagonal masks shift. The placements of
// the top rows are tasks, handed out in order, and their solutions are read back
// in the same order.
package enumerate

import "math/bits"

const (
	maxN  = 32 // the width of the masks
	batch = 64 // nodes in a row that are extended together
)

// A node is a placement of some top rows that leaves the next row a free square.
type node struct {
	cols, diag, anti uint32 // attacked squares of the next row, bit col for column col
	free             uint32 // its other squares, less those already visited
	parent           uint32 // index in the batch of the row above
}

// A prefix is a node together with the columns of all its queens, so it needs no parent.
type prefix struct {
	node
	rows   int
	queens [maxN]uint8 // the column in each row
}

func allColumns(n int) uint32 { return uint32(uint64(1)<<n - 1) }

// A walker extends prefixes. Plain backtracking spends most of its time on
// mispredicted branches, so a walker takes a batch of nodes at a time and
// fills the next row's batch without branching on the board. Children keep
// their parents' order, so the order is still that of backtracking. This is
// twice as fast at n = 14 (AMD Zen 5).
type walker struct {
	all      uint32
	from, to int // rows filled at the start and at a visit
	visit    func(*prefix) bool
	visited  prefix
	batches  [maxN][batch]node // by the number of rows filled
}

// walk visits, in ascending order, the ways to extend p to the given number of
// rows, less than n, that leave the next row a free square. It stops and
// returns false when visit does.
func (w *walker) walk(n int, p prefix, rows int, visit func(*prefix) bool) bool {
	w.all = allColumns(n)
	w.from, w.to = p.rows, rows
	w.visit = visit
	w.visited = prefix{rows: rows, queens: p.queens}
	w.batches[p.rows][0] = p.node
	return w.extend(p.rows, 1)
}

// extend goes on from the first count nodes in a row's batch.
func (w *walker) extend(row int, count uint32) bool {
	if row == w.to {
		return w.visitBatch(count)
	}
	for next := uint32(0); next < count; {
		var children uint32
		next, children = fill(&w.batches[row+1], &w.batches[row], next, count, w.all)
		if children > 0 && !w.extend(row+1, children) {
			return false
		}
	}
	return true
}

// fill writes the children of parents[i:count] until they or the room run out.
// It returns the parent to go on from, and the number of children.
func fill(children, parents *[batch]node, i, count, all uint32) (next, filled uint32) {
	for i < count && filled < batch {
		p := &parents[i%batch]
		queen := p.free & -p.free
		p.free -= queen
		child := &children[filled]
		cols, diag, anti := p.cols|queen, (p.diag|queen)<<1, (p.anti|queen)>>1
		free := all &^ (cols | diag | anti)
		child.parent = i
		i += isZero(p.free) // Go on to the next parent once this one has no square left.
		child.cols, child.diag, child.anti, child.free = cols, diag, anti, free
		filled += 1 - isZero(free) // A child without a free square is overwritten by the next.
	}
	return i, filled
}

// isZero returns 1 for 0, and 0 for anything else.
func isZero(x uint32) uint32 { return uint32((uint64(x) - 1) >> 63) }

// visitBatch reads each node's queens off its chain of parents.
func (w *walker) visitBatch(count uint32) bool {
	for i := range count {
		at := &w.batches[w.to][i]
		w.visited.node = *at
		for row := w.to - 1; row >= w.from; row-- {
			parent := &w.batches[row][at.parent]
			w.visited.queens[row] = column(at.cols ^ parent.cols)
			at = parent
		}
		if !w.visit(&w.visited) {
			return false
		}
	}
	return true
}

func column(queen uint32) uint8 { return uint8(bits.TrailingZeros32(queen)) }
