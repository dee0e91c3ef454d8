package complete

import (
	"context"
	"slices"
)

// If queens were rooks, a completion would be a perfect matching of the empty rows and
// the empty columns. Branching alone takes factorial time to see that 20 rows cannot
// share 19 columns, so exact search first looks for such a matching.
//
// The graph has an edge for every live square, which is far too many to list. So each
// row goes through a list of columns, and removes those that it can reach. Every step
// then either shortens the list or meets a forbidden square. One pass over the graph
// thus takes time in proportion to the board's side plus the forbidden squares.

// A matching pairs empty rows with empty columns. Columns are indexes into cols.
type matching struct {
	*search
	cols  []int
	rowOf []int   // for each column that is matched
	spare []int32 // the columns that are not

	// Scratch space for augment. A column's parent is the one whose row reached it.
	unvisited, queue, parent []int32
}

const noColumn = -1

// matchable reports whether each empty row can have a column of its own. It also
// returns false if the search is stopped.
func (s *search) matchable() bool {
	// By Hall's theorem, a board without a matching has a rows and b columns with no live
	// square in common, where a + b exceeds the queens left. One of a and b is then over half
	// of the queens left, so some line must have lost more than half of its squares.
	if 2*s.pos.maxForbiddenPerLine() <= s.pos.left() {
		return true
	}
	rows, cols, ok := s.emptyLines()
	if !ok {
		return false
	}
	m := &matching{search: s, cols: cols, rowOf: make([]int, len(cols)), spare: make([]int32, 0, len(cols))}
	for col := range cols {
		if !s.spend(1) {
			return false
		}
		m.spare = append(m.spare, int32(col))
	}
	all := slices.Clone(m.spare)
	rows = slices.DeleteFunc(rows, func(row int) bool { return m.takeSpare(row) != noColumn })
	for _, row := range rows {
		if !m.augment(row, all) {
			return false
		}
	}
	return true
}

// takeSpare matches a row with a spare column and returns that, or noColumn.
func (m *matching) takeSpare(row int) int32 {
	for i := 0; i < len(m.spare) && m.spend(1); i++ {
		if col := m.spare[i]; m.pos.live(row, m.cols[col]) {
			m.spare[i] = m.spare[len(m.spare)-1]
			m.spare = m.spare[:len(m.spare)-1]
			m.rowOf[col] = row
			return col
		}
	}
	return noColumn
}

// augment matches a row for which no spare column is live. It searches breadth first for
// a chain of rows that can each move to the next one's column, and the last to a spare one.
func (m *matching) augment(row int, all []int32) bool {
	m.unvisited = append(m.unvisited[:0], all...)
	m.queue = m.queue[:0]
	if m.parent == nil {
		m.parent = make([]int32, len(m.cols))
	}
	m.visitColumns(row, noColumn)
	for i := 0; i < len(m.queue) && !m.stopped; i++ {
		col := m.queue[i]
		if m.takeSpare(m.rowOf[col]) == noColumn {
			m.visitColumns(m.rowOf[col], col)
			continue
		}
		for ; m.parent[col] != noColumn; col = m.parent[col] {
			m.rowOf[col] = m.rowOf[m.parent[col]]
		}
		m.rowOf[col] = row
		return true
	}
	return false
}

// visitColumns queues the unvisited columns that are live in a row, whose own column is from.
func (m *matching) visitColumns(row int, from int32) {
	kept := m.unvisited[:0]
	for _, col := range m.unvisited {
		switch {
		case !m.spend(1):
			return
		case m.pos.live(row, m.cols[col]):
			m.queue = append(m.queue, col)
			m.parent[col] = from
		default:
			kept = append(kept, col)
		}
	}
	m.unvisited = kept
}

// failsMatching reports whether a brief search proves that there is no matching. It takes
// about as long as it took to set the position up, and far less than a failing local search.
func (p *Position) failsMatching(ctx context.Context) bool {
	turns := 1 + 32*(p.left()+p.blocks)/workPerTurn
	s := &search{ctx: ctx, pos: p, afterTurn: func() bool {
		turns--
		return turns >= 0
	}}
	return !s.matchable() && !s.stopped
}
