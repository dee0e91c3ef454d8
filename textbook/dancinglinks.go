package textbook

import "github.com/nqueens/nqueens"

// dancingLinks is Knuth's algorithm for exact cover ("Dancing Links", 2000). The
// items to cover are the lines of the board, and each square is an option that
// covers four of them. Rows and columns are primary: each needs exactly one queen.
// Diagonals are secondary: each may have one, so the search never chooses them.
type dancingLinks struct {
	root  item   // the head of the list of primary items that are still uncovered
	items []item // n rows, n columns, then the diagonals and the anti-diagonals
}

type item struct {
	line       nqueens.Line
	prev, next *item
	head       node // of the list of its options
	size       int  // the length of that list
}

// A node is one of the four entries of an option.
type node struct {
	up, down *node // in its item's list
	right    *node // around the option's four nodes
	item     *item
	row, col int
}

func (s *dancingLinks) solve(b *board) {
	if s.root.next == &s.root {
		b.found()
		return
	}
	fewest := s.root.next
	for it := s.root.next; it != &s.root; it = it.next {
		b.work++
		if it.size < fewest.size {
			fewest = it
		}
	}
	b.branchOn(fewest.line)
	fewest.cover(b)
	for x := fewest.head.down; x != &fewest.head; x = x.down {
		b.try(x.row, x.col, true) // an option still in a list is always safe
		others := [3]*item{x.right.item, x.right.right.item, x.right.right.right.item}
		for _, it := range others {
			it.cover(b)
		}
		b.place(x.row, x.col)
		s.solve(b)
		for i := range others {
			others[2-i].uncover(b)
		}
		b.undo(x.row, x.col)
	}
	fewest.uncover(b)
}

// cover unlinks an item, and unlinks each of its options from the other items' lists.
func (it *item) cover(b *board) {
	it.prev.next, it.next.prev = it.next, it.prev
	for x := it.head.down; x != &it.head; x = x.down {
		for y := x.right; y != x; y = y.right {
			y.up.down, y.down.up = y.down, y.up
			y.item.size--
			b.work++
		}
	}
}

// uncover reverses cover. An unlinked node still points to its old neighbors,
// so it can put itself back, as long as the options return in reverse order.
func (it *item) uncover(b *board) {
	for x := it.head.up; x != &it.head; x = x.up {
		for y := x.right; y != x; y = y.right {
			y.up.down, y.down.up = y, y
			y.item.size++
			b.work++
		}
	}
	it.prev.next, it.next.prev = it, it
}

// newDancingLinks builds the lists of an empty n × n board.
func newDancingLinks(n int) *dancingLinks {
	s := &dancingLinks{items: make([]item, 6*n)}
	s.root.prev, s.root.next = &s.root, &s.root
	for i := range s.items {
		it := &s.items[i]
		it.head.up, it.head.down = &it.head, &it.head
		it.prev, it.next = it, it // a secondary item stays out of the root's list
		if i < 2*n {
			it.line = [2]nqueens.Line{nqueens.Row, nqueens.Column}[i/n]
			it.prev, it.next = s.root.prev, &s.root
			it.prev.next, it.next.prev = it, it
		}
	}
	for square := range n * n {
		row, col := square/n, square%n
		option := new([4]node)
		for k, i := range [4]int{row, n + col, 2*n + (row - col + n - 1), 4*n + (row + col)} {
			it := &s.items[i]
			x := &option[k]
			*x = node{up: it.head.up, down: &it.head, right: &option[(k+1)%4], item: it, row: row, col: col}
			x.up.down, x.down.up = x, x
			it.size++
		}
	}
	return s
}
