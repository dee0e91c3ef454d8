package solver

import (
	"math/bits"
	"slices"
)

// mostDense is the most live squares that the dense search takes on.
const mostDense = 4096

// dense is the exact search over a short list of squares. It sees only which
// squares share a line, so the size of the board does not matter to it.
//
// With k queens left, lines 0 to k − 1 are the empty rows and lines k to 2k − 1
// the empty columns; each of these needs a queen. The diags follow and then the
// antis, each of which takes at most one.
type dense struct {
	*search
	k         int
	firstAnti int
	places    []queen  // where each square is on the board
	squares   []square // and on which lines
	values    []int    // each line's row, col, row − col or row + col
	words     int      // in a set of squares
	members   []uint64 // each line's set of squares

	nodes  []*node  // by depth
	forced []uint16 // rows and columns that have come down to one square
	rest   []queen  // the queen of each row, once it has one

	// Scratch space, good until the search goes a level deeper.
	listed  []uint16 // the live squares
	weights []int32  // by row or column
	loads   []int32  // by line
	totals  []float32
	scores  []float32 // by square
	moments moments
	endgame endgame
}

type square struct{ row, col, diag, anti uint16 }

// A node is the state of the search at one depth.
type node struct {
	live   bitset
	counts []int16 // the live squares of each row and column, or about filled
	left   int     // queens to place
}

// filled is the count of a line with a queen. It stays above mostDense however
// many squares the line then loses.
const filled = 1 << 14

func (d *dense) run(rows, cols []int, places []queen) bool {
	if len(places) < len(rows) {
		return true
	}
	d.load(rows, cols, places)
	root := d.node(0)
	root.left = d.k
	clear(root.live)
	clear(root.counts)
	for i, sq := range d.squares {
		root.live.add(i)
		root.counts[sq.row]++
		root.counts[sq.col]++
	}
	d.forced = d.forced[:0]
	for line, count := range root.counts {
		if count == 0 {
			return true
		}
		if count == 1 {
			d.forced = append(d.forced, uint16(line))
		}
	}
	return !d.propagate(root) || d.explore(0)
}

// load numbers the squares and their lines.
func (d *dense) load(rows, cols []int, places []queen) {
	diags, antis := make([]int, len(places)), make([]int, len(places))
	for i, q := range places {
		diags[i], antis[i] = int(q.row-q.col), int(q.row+q.col)
	}
	slices.Sort(diags)
	slices.Sort(antis)
	diags, antis = slices.Compact(diags), slices.Compact(antis)

	d.k, d.places, d.words = len(rows), places, (len(places)+63)/64
	d.firstAnti = 2*d.k + len(diags)
	d.values = slices.Concat(rows, cols, diags, antis)
	d.members = make([]uint64, len(d.values)*d.words)
	d.squares = make([]square, len(places))
	for i, q := range places {
		join := func(first int, values []int, value int32) uint16 {
			index, _ := slices.BinarySearch(values, int(value))
			d.line(uint16(first + index)).add(i)
			return uint16(first + index)
		}
		d.squares[i] = square{
			join(0, rows, q.row), join(d.k, cols, q.col),
			join(2*d.k, diags, q.row-q.col), join(d.firstAnti, antis, q.row+q.col),
		}
	}
	d.nodes = d.nodes[:0]
	d.rest = make([]queen, d.k)
	d.listed = make([]uint16, len(places))
	d.scores = make([]float32, len(places))
	d.weights = make([]int32, 2*d.k)
	d.loads = make([]int32, len(d.values))
	d.totals = make([]float32, len(d.values))
	d.endgame.lines = make([]uint64, len(d.values))
	d.moments.load(d)
}

func (d *dense) line(line uint16) bitset {
	return d.members[int(line)*d.words:][:d.words]
}

func (d *dense) node(depth int) *node {
	if depth == len(d.nodes) {
		d.nodes = append(d.nodes, &node{live: make(bitset, d.words), counts: make([]int16, 2*d.k)})
	}
	return d.nodes[depth]
}

var Nodes int

// explore visits the completions of a node that has no forced queen. It splits
// them by one square at a time: those with a queen there, and then the others.
func (d *dense) explore(depth int) bool {
	at, child := d.node(depth), d.node(depth+1)
	for at.left > 0 {
		Nodes++
		listed := d.list(at)
		if !d.spend(len(listed)) {
			return false
		}
		if at.left <= endgameRows && len(listed) <= 64 {
			return d.finish(at, listed)
		}
		d.forced = d.forced[:0]
		d.weigh(at, listed)
		if d.moments.useful {
			possible, changed := d.tighten(at, listed)
			if !possible || !d.propagate(at) {
				return true
			}
			if changed {
				continue
			}
		}
		choice := d.choose(at, listed)

		copy(child.live, at.live)
		copy(child.counts, at.counts)
		child.left = at.left
		if d.place(child, choice) && d.propagate(child) && !d.explore(depth+1) {
			return false
		}
		d.forced = d.forced[:0]
		if !d.discard(at, choice) || !d.propagate(at) {
			return true
		}
	}
	return d.found()
}

// found reports the completion in d.rest.
func (d *dense) found() bool {
	d.count++
	return d.visit == nil || d.visit(d.rest)
}

// list returns the live squares.
func (d *dense) list(at *node) []uint16 {
	listed, count := d.listed, 0
	for w, word := range at.live {
		for ; word != 0; word &= word - 1 {
			listed[count] = uint16(w*64 + bits.TrailingZeros64(word))
			count++
		}
	}
	return listed[:count]
}

// place puts a queen on a square. Like discard and propagate, it returns false
// if that leaves some row or column with no square.
func (d *dense) place(at *node, i int) bool {
	sq := d.squares[i]
	d.rest[sq.row] = d.places[i]
	at.left--
	at.counts[sq.row], at.counts[sq.col] = filled, filled
	row, col, diag, anti := d.line(sq.row), d.line(sq.col), d.line(sq.diag), d.line(sq.anti)
	for w, word := range at.live {
		attacked := word & (row[w] | col[w] | diag[w] | anti[w])
		at.live[w] = word &^ attacked
		for ; attacked != 0; attacked &= attacked - 1 {
			lost := d.squares[w*64+bits.TrailingZeros64(attacked)]
			if !d.shrink(at, lost.row) || !d.shrink(at, lost.col) {
				return false
			}
		}
	}
	return true
}

// discard rules out a live square.
func (d *dense) discard(at *node, i int) bool {
	at.live.remove(i)
	return d.shrink(at, d.squares[i].row) && d.shrink(at, d.squares[i].col)
}

func (d *dense) shrink(at *node, line uint16) bool {
	at.counts[line]--
	if at.counts[line] > 1 {
		return true
	}
	d.forced = append(d.forced, line)
	return at.counts[line] == 1
}

// propagate places queens for as long as some row or column has just one square.
func (d *dense) propagate(at *node) bool {
	for next := 0; next < len(d.forced); next++ {
		if line := d.forced[next]; at.counts[line] == 1 && !d.place(at, d.firstLive(at, line)) {
			return false
		}
	}
	return true
}

func (d *dense) firstLive(at *node, line uint16) int {
	for w, word := range d.line(line) {
		if word &= at.live[w]; word != 0 {
			return w*64 + bits.TrailingZeros64(word)
		}
	}
	panic("solver: a line has a count but no square")
}
