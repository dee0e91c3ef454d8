package complete

import (
	"math/bits"

	"github.com/nqueens/nqueens/internal/bitset"
)

// dense is the exact search of a layout.
type dense struct {
	*search
	layout
	path []*node // by depth
	rest []queen // the queen of each row, once it has one

	forced    []guardSet // scratch space for propagate
	liveLines []int      // scratch space for sumsStayPossible; nil if that test is not worth its time

	// Scratch space for choose, valid until the search goes a level deeper.
	live    []uint16 // the live squares
	weights []int32  // by row or column
	loads   []int32  // by line: the total weight of the rows and columns that cross it at a live square
	scores  []uint32 // by square
	totals  []uint32 // by row or column
}

// A node is the search at one depth.
type node struct {
	state   bitset.Set
	left    int              // queens to place
	choices [maxField]choice // storage for the squares to try

	tried, branches int // how many of those squares are done, and how many there are
}

// A guardSet is some guard bits of one word of a state.
type guardSet struct {
	word   int
	guards uint64
}

func (s *search) newDense(l layout) *dense {
	d := &dense{
		search: s, layout: l,
		rest:    make([]queen, l.k),
		forced:  make([]guardSet, len(l.words)),
		weights: make([]int32, 2*l.k), totals: make([]uint32, 2*l.k),
		loads: make([]int32, len(l.values)), scores: make([]uint32, len(l.squares)),
	}
	if s.pos.n <= maxMomentsN && l.diagonalsAreScarce() {
		d.liveLines = make([]int, len(l.values))
	}
	return d
}

func (s *search) runDense(l layout, start bitset.Set) bool {
	d := s.newDense(l)
	d.path = []*node{{state: start, left: l.k}}
	return !d.propagate(d.path[0]) || d.explore(0)
}

// nodeAt returns the storage for a depth, which is at most one more than any before.
func (d *dense) nodeAt(depth int) *node {
	if depth == len(d.path) {
		d.path = append(d.path, &node{state: make(bitset.Set, len(d.words))})
	}
	return d.path[depth]
}

// explore visits the completions of a node that has no forced queen, by trying
// each square of one row or column.
func (d *dense) explore(depth int) bool {
	at := d.path[depth]
	child := d.nodeAt(depth + 1)
	if at.left == 0 {
		d.count++
		return d.visit == nil || d.visit(d.rest)
	}
	if !d.spend(len(d.squares) / 2) {
		return false
	}
	choices := d.choose(at)
	for i, choice := range choices {
		at.tried, at.branches = i, len(choices)
		d.nodes++
		child.left = at.left
		d.put(child, at.state, choice.square)
		if d.propagate(child) && !d.explore(depth+1) {
			return false
		}
	}
	return true
}

// put sets a node's state to a copy of from, with a queen added on a live square.
func (d *dense) put(at *node, from bitset.Set, square uint16) {
	d.rest[d.squares[square].row] = d.places[square]
	at.left--
	state, mask := at.state[:len(from)], d.masks[int(square)*len(from):][:len(from)]
	for w, live := range from {
		state[w] = live & mask[w]
	}
}

// propagate places queens for as long as some row or column has just one
// square. It returns false if one is left with none.
func (d *dense) propagate(at *node) bool {
	for at.left > 0 {
		forced, ok := findForced(at.state, d.words, d.forced)
		if !ok || len(forced) == 0 {
			return ok
		}
		for _, set := range forced {
			word := &d.words[set.word]
			live := &at.state[set.word]
			// A line drops out of the set if one of these queens lands on it.
			for guards := set.guards & *live; guards != 0; guards &= (guards - 1) & *live {
				last := *live & d.fields[word.lowest(guards)].squares
				if last == 0 {
					return false
				}
				d.put(at, at.state, word.lowest(last))
			}
		}
	}
	return true
}

// findForced lists the lines that have one square, using buffer for storage. It fails
// if any line has none. It has no branch that could be mispredicted.
func findForced(state bitset.Set, words []word, buffer []guardSet) (forced []guardSet, ok bool) {
	var empty uint64
	count := 0
	words = words[:len(state)]
	for w, live := range state {
		open := live & words[w].guards
		once := words[w].dropOne(live)
		empty |= open &^ once
		single := open &^ words[w].dropOne(once)
		buffer[count] = guardSet{w, single}
		count += int((single | -single) >> 63)
	}
	return buffer[:count], empty == 0
}

// lowest returns the square of the lowest bit in a set, or if that is a guard, its line.
func (w *word) lowest(set uint64) uint16 { return w.owners[bits.TrailingZeros64(set)&63] }

// dropOne clears the lowest square of every field, or its guard if it has none:
// subtracting 1 borrows from the lowest bit that is set.
func (w *word) dropOne(live uint64) uint64 { return live & ((live | w.guards) - w.lows) }
