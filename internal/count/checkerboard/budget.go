package checkerboard

import (
	"math"

	"github.com/nqueens/nqueens/internal/count/cpu/kernel"
)

// These limits trade memory and cache for speed. They change no result.
const (
	maxCells         = 192 << 20 // in the two tables of a pass
	maxStored        = 12 << 20  // placements in an index
	maxStoredClasses = 1 << 14
	maxQueries       = 1 << 20 // placements in a batch
	maxJoinCells     = 2 << 20 // of a batch and an index, if counters fill them
)

// Past this n, most tasks have cells that do not fit a byte.
const mostWithByteCells = 22

// planes returns the counter bits to start with. The more queens a color has,
// the fewer of its pairs are peaceful.
func (s outline) planes() int {
	switch {
	case s.isSparse():
		return 0
	case s.excess() >= 0:
		return 2
	case s.excess() >= -5:
		return 4
	}
	return 8
}

// indexes returns how to cut the stored classes.
func (s outline) indexes() grid {
	return gridOf(s.storedRows, s.storedCols, min(int(maxStored/s.storedEach()), maxStoredClasses))
}

// batches returns how to cut the query classes: so that few groups have a gap.
func (s outline) batches() (best grid) {
	most := kernel.MaxClasses
	if s.planes() > 0 { // then every leaf goes all over the cells, which must stay in cache
		most = min(max(maxJoinCells/s.indexes().largest(s.storedRows, s.storedCols), 2*kernel.Group), 4*kernel.Group)
	}
	most = min(int(maxQueries/s.queryEach()), most)
	leastCost := math.MaxInt
	for classes := most; classes >= most/2; classes -= kernel.Group {
		g := gridOf(s.queryRows, s.queryCols, classes)
		// Loading a leaf costs about as much as emptying a group.
		if cost := g.count() * (1 + divideUp(g.largest(s.queryRows, s.queryCols), kernel.Group)); cost < leastCost {
			best, leastCost = g, cost
		}
	}
	return best
}

// passes returns into how many pieces to cut a heavy box's query rows.
func (s outline) passes() int {
	return divideUp(2*s.storedRows*s.storedCols*s.queryRows*s.queryCols, maxCells)
}

// needs are about the most elements that a plan's tasks put in each large buffer.
type needs struct {
	cells           [2]int
	stored, queries int
}

func (p *Plan) needs() (n needs) {
	for _, split := range p.splits {
		b := split.typical()
		s := b.outline()
		for color, s := range []outline{s, s.otherColor()} {
			cells := b.cells() / b.outline().passes()
			if queens := s.storedQueens + s.queryQueens; s.torus {
				cells = cells / (s.n * s.n) * 4 * queens * queens
			}
			n.cells[color] = max(n.cells[color], cells)
		}
		n.stored = max(n.stored, s.indexes().largest(s.storedRows, s.storedCols)*int(s.storedEach()))
		n.queries = max(n.queries, s.batches().largest(s.queryRows, s.queryCols)*int(s.queryEach()))
	}
	return n
}

// Memory estimates the most bytes that a [Counter] of this plan comes to hold.
func (p *Plan) Memory() uint64 {
	n := p.needs()
	// A stored placement is a word and an owner, and splitting needs a spare. A batch
	// is copied at each depth, about halved. The rest is garbage that has yet to be collected.
	cells := (n.cells[heavy] + n.cells[light]) * (1 + oneIf(p.n > mostWithByteCells))
	return uint64(4<<20 + (cells+24*n.stored+24*n.queries)*3/2)
}
