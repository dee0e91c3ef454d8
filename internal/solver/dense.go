package solver

import "math/bits"

// dense is the exact search of a layout.
type dense struct {
	*search
	layout
	nodes []*node // by depth
	rest  []queen // the queen of each row, once it has one

	// Scratch space, good until the search goes a level deeper.
	listed  []uint16 // the live squares
	forced  []field
	impacts impacts
	moments moments
	endgame endgame
}

// A node is the search at one depth.
type node struct {
	state   bitset
	left    int // queens to place
	choices []choice
}

func (s *search) runDense(l layout, start bitset) bool {
	d := &dense{
		search: s, layout: l,
		rest:    make([]queen, l.k),
		listed:  make([]uint16, len(l.squares)),
		forced:  make([]field, len(l.words)),
		impacts: newImpacts(&l),
		moments: newMoments(&l, s.pos.n),
		endgame: endgame{lines: make([]uint64, len(l.values))},
	}
	root := d.node(0)
	root.state, root.left = start, l.k
	return !d.propagate(root) || d.explore(0)
}

func (d *dense) node(depth int) *node {
	if depth == len(d.nodes) {
		d.nodes = append(d.nodes, &node{state: make(bitset, len(d.words))})
	}
	return d.nodes[depth]
}

var Nodes int

// explore visits the completions of a node that has no forced queen, by trying
// each square of one row or column.
func (d *dense) explore(depth int) bool {
	at, child := d.nodes[depth], d.node(depth+1)
	if at.left == 0 {
		return d.found()
	}
	Nodes++
	if at.left <= int(P[8]) {
		for w, live := range at.state {
			guards, lows := d.words[w].guards, d.words[w].lows
			x := live & ((live | guards) - lows)
			x &= (x | guards) - lows
			if two := live & guards &^ ((x | guards) - lows); two != 0 {
				below := live & (two&-two - 1)
				for range 2 {
					bit := bits.Len64(below) - 1
					below &^= 1 << bit
					if d.place(child, at, int(d.words[w].squareAt[bit&63])) && !d.explore(depth+1) {
						return false
					}
				}
				return true
			}
		}
	}
	listed := d.list(at)
	if !d.spend(len(listed)) {
		return false
	}
	if at.left <= endgameRows && len(listed) <= 64 {
		return d.finish(listed)
	}
	d.weigh(at, listed)
	if d.moments.useful && at.left >= int(P[4]) && !d.affordable(at) {
		return true
	}
	for _, choice := range d.choose(at, listed) {
		if d.place(child, at, choice.square) && !d.explore(depth+1) {
			return false
		}
	}
	return true
}

// found reports the completion in d.rest.
func (d *dense) found() bool {
	d.count++
	return d.visit == nil || d.visit(d.rest)
}

// list returns the live squares, row by row.
func (d *dense) list(at *node) []uint16 {
	listed, count := d.listed, 0
	for w, word := range d.words[:d.rowWords] {
		for live := at.state[w] &^ word.guards; live != 0; live &= live - 1 {
			listed[count] = word.squareAt[bits.TrailingZeros64(live)&63]
			count++
		}
	}
	return listed[:count]
}

// place makes to the node from with a queen on a square, and with every queen
// that is then forced. It returns false if some row or column has no square left.
func (d *dense) place(to, from *node, square int) bool {
	to.left = from.left
	d.put(to, from.state, square)
	return d.propagate(to)
}

func (d *dense) put(to *node, from bitset, square int) {
	d.rest[d.squares[square].row] = d.places[square]
	to.left--
	state, mask := to.state[:len(from)], d.masks[square*len(from):][:len(from)]
	for w, live := range from {
		state[w] = live & mask[w]
	}
}

// propagate places queens for as long as some row or column has just one
// square, and fails as place does.
func (d *dense) propagate(at *node) bool {
	for {
		Scans++
		forced, ok := scan(at.state, d.words, d.forced)
		if !ok || forced == 0 {
			return ok
		}
		for _, f := range d.forced[:forced] {
			for guards := f.squares; guards != 0; guards &= guards - 1 {
				guard := guards & -guards
				state := at.state[f.word]
				if state&guard == 0 {
					continue // the row and the column forced the same queen
				}
				bit := (bits.Len64(state&(guard-1)) - 1) & 63
				word := &d.words[f.word]
				if state&(guard-1) == 0 || (guard-1)&word.guards>>bit != 0 {
					return false
				}
				Puts++
				d.put(at, at.state, int(word.squareAt[bit]))
			}
		}
	}
}

var Scans, Puts int

func scan(state bitset, words []word, forced []field) (count int, ok bool) {
	var empty uint64
	words = words[:len(state)]
	for w, live := range state {
		guards, lows := words[w].guards, words[w].lows
		less := (live | guards) - lows
		empty |= live & guards &^ less
		single := live & guards &^ ((live&less | guards) - lows)
		forced[count] = field{w, single}
		count += int((single | -single) >> 63)
	}
	return count, empty == 0
}
