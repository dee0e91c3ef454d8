package checkerboard

// A box is the cells of one color that come from four blocks. The placements of
// one quarter are stored in an index, and those of the other are the queries.
type box struct {
	storedRows, storedCols, queryRows, queryCols block
}

func (b box) cells() int {
	return len(b.storedRows.sets) * len(b.storedCols.sets) * len(b.queryRows.sets) * len(b.queryCols.sets)
}

func (b box) queens() int { return b.storedRows.queens() + b.queryRows.queens() }

// otherColor returns the cells that complete b's, set for set. Rows keep their
// roles, and so columns trade theirs.
func (b box) otherColor() box {
	return box{b.storedRows.complement(), b.queryCols.complement(), b.queryRows.complement(), b.storedCols.complement()}
}

// These three have the same sum as b.

func (b box) swapped() box    { return box{b.queryRows, b.queryCols, b.storedRows, b.storedCols} }
func (b box) transposed() box { return box{b.storedCols, b.storedRows, b.queryCols, b.queryRows} }
func (b box) flipped() box {
	return box{b.storedRows.mirror(), b.storedCols, b.queryRows.mirror(), b.queryCols}
}

// arranged returns the way of counting b's sum that should be the fastest. It
// starts with the color that has more queens, whose cells are often all 0.
func (b box) arranged() box {
	if 2*b.queens() < b.storedRows.n {
		b = b.otherColor()
	}
	best := b
	for _, other := range []box{b.swapped(), b.transposed(), b.swapped().transposed()} {
		if other.outline().cost() < best.outline().cost() {
			best = other
		}
	}
	return best
}
