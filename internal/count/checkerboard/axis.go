package checkerboard

import (
	"iter"
	"math/bits"
	"slices"
)

// The two colors, as indexes. Heavy has at least as many queens as Minor.
const (
	Heavy = 0
	Minor = 1
)

// An Axis holds the shapes and the links of a box's rows, or of its columns.
//
// Sliding all of a color's queens up or sideways changes no attack among them. So a cell
// depends only on the shape of its rows and the shape of its columns, and it is enough
// to count it once, slid against line 0.
//
// Now rotate a choice of lines by one, so that line 0 goes around to the far edge:
//
//	H L L H H L   →   L L H H L H
//
// One color gets a new shape, but the other color only slides. A task on a cyclic board
// has every rotation of its rows and of its columns, and so it gets about four products
// from each cell that it counts. On other boards nothing slides, and each choice of
// lines has shapes of its own.
type Axis struct {
	Pairs  [2][]BlockPair // the shapes of each color
	Shapes [2]int         // how many shapes each color has
	Links  [][2]uint16    // the heavy and the minor shape of each choice of lines

	// Doublings is how many times the sum over the links must be doubled. It is 1 for a
	// symmetric axis, and otherwise 0. A symmetric axis is its own mirror image, so it keeps
	// only one of each two shapes that mirror each other, and only half of the links.
	Doublings int

	// choices has the heavy color's blocks, once for each parity that they take.
	choices []BlockPair
	finders [2][]shapeFinder // one for each of Pairs
}

// A BlockPair stands for the shapes that each set of one block makes with each set of
// another block. The shapes are numbered from First.
type BlockPair struct {
	Stored, Query Block
	First         int
}

// Shape returns the number of the shape of two sets, given their indexes in the blocks.
func (p BlockPair) Shape(stored, query int) int { return p.First + stored*len(p.Query.Sets) + query }

// End returns the number that follows those of the pair's shapes.
func (p BlockPair) End() int { return p.Shape(len(p.Stored.Sets), 0) }

// lines yields the lines of each stored set with each query set, in the order of the shapes.
func (p BlockPair) lines() iter.Seq[uint32] {
	return func(yield func(uint32) bool) {
		queries := make([]uint32, len(p.Query.Sets))
		for i, s := range p.Query.Sets {
			queries[i] = s.Lines(p.Query.Parity)
		}
		for _, s := range p.Stored.Sets {
			stored := s.Lines(p.Stored.Parity)
			for _, query := range queries {
				if !yield(stored | query) {
					return
				}
			}
		}
	}
}

// Swapped returns the pair with the roles of its blocks exchanged.
func (p BlockPair) Swapped() BlockPair { return BlockPair{p.Query, p.Stored, p.First} }

// Box returns the box of the cells that p's shapes, as rows, make with those of cols.
func (p BlockPair) Box(cols BlockPair) Box { return Box{p.Stored, cols.Stored, p.Query, cols.Query} }

// NewAxes returns the axes of b, which must be a box of the heavy color. They leave out
// the sets that the bound rules out.
func NewAxes(b Box) (rows, cols *Axis) {
	other := b.OtherColor()
	rows = newAxis(b.StoredRows, b.QueryRows, other.StoredRows, other.QueryRows)
	cols = newAxis(b.StoredCols, b.QueryCols, other.StoredCols, other.QueryCols)
	rowSpread, colSpread := widestOf(rows.Pairs[Heavy]), widestOf(cols.Pairs[Heavy])
	for i := range rows.Pairs[Heavy] {
		rows.Pairs[Heavy][i] = rows.Pairs[Heavy][i].trimmed(colSpread)
		cols.Pairs[Heavy][i] = cols.Pairs[Heavy][i].trimmed(rowSpread)
	}
	rows.number()
	cols.number()
	return rows, cols
}

func newAxis(heavyStored, heavyQuery, minorStored, minorQuery Block) *Axis {
	a := new(Axis)
	if heavyStored.isSymmetric() && heavyQuery.isSymmetric() {
		a.Doublings = 1
	}
	lines := [2]BlockPair{{Stored: heavyStored, Query: heavyQuery}, {Stored: minorStored, Query: minorQuery}}
	a.add(lines)
	if heavyStored.Cyclic {
		for color, p := range lines {
			lines[color].Stored.Parity, lines[color].Query.Parity = p.Query.Parity, p.Stored.Parity
		}
		a.add(lines)
	}
	if a.Doublings > 0 {
		a.choices = a.choices[:1]
	}
	return a
}

// add adds the choices of lines that each color's blocks give, with their shapes.
func (a *Axis) add(lines [2]BlockPair) {
	a.choices = append(a.choices, lines[Heavy])
	for color, p := range lines {
		shapes := BlockPair{Stored: p.Stored.atEdge(), Query: p.Query.atEdge()}
		if a.Doublings > 0 {
			shapes.Query = shapes.Query.withoutMirrorImages()
		}
		a.Pairs[color] = append(a.Pairs[color], shapes)
	}
}

// isSymmetric reports whether b is on a cyclic board and has each set's mirror image.
func (b Block) isSymmetric() bool {
	return b.Cyclic && !slices.ContainsFunc(b.Sets, func(s Set) bool { return !slices.Contains(b.Sets, b.MirrorOf(s)) })
}

// withoutMirrorImages keeps, of each set and its mirror image, the one that is smaller
// once both are slid to line 0.
func (b Block) withoutMirrorImages() Block {
	slid := func(s Set) Set { return s >> bits.TrailingZeros16(uint16(s)) }
	return b.where(func(i int) bool { return slid(b.Sets[i]) <= slid(b.MirrorOf(b.Sets[i])) })
}

// atEdge keeps the sets that can be part of a shape. A shape starts at line 0, so on a
// cyclic board its even lines must include that line.
func (b Block) atEdge() Block {
	if !b.Cyclic || b.Parity == 1 {
		return b
	}
	return b.where(func(i int) bool { return b.Sets[i]&1 != 0 })
}

// number numbers the shapes of each color, and then finds the links.
func (a *Axis) number() {
	for color, pairs := range a.Pairs {
		for i := range pairs {
			pairs[i].First = a.Shapes[color]
			a.Shapes[color] = pairs[i].End()
			a.finders[color] = append(a.finders[color], newShapeFinder(pairs[i]))
		}
	}
	a.Links = a.link(Minor, 0)
}

// ReuseHeavyTable reports whether every minor cell is also a heavy cell. That happens in a box of
// the balanced split that is its own image when the colors are exchanged. It then makes
// the links name heavy shapes for both colors, so that only the heavy table needs to be filled.
func ReuseHeavyTable(rows, cols *Axis) bool {
	// The minor color's stored columns have the parity of the heavy color's query columns. So to
	// match the quarters, either the rows or the columns must exchange their roles.
	for exchange := 0; exchange < 2 && len(rows.Pairs[Heavy]) == 2; exchange++ {
		rowLinks, colLinks := rows.link(Heavy, exchange), cols.link(Heavy, 1-exchange)
		if rowLinks != nil && colLinks != nil {
			rows.Links, cols.Links = rowLinks, colLinks
			return true
		}
	}
	return false
}

// link returns the two shapes of each choice of lines that the bound allows. It looks for the
// second among the shapes of the given color, and returns nil if one is not there. If exchange
// is 1, it does so with the roles of the even and the odd lines exchanged.
func (a *Axis) link(color, exchange int) [][2]uint16 {
	links := [][2]uint16{}
	for i, p := range a.choices {
		all := p.Stored.ComplementOf(0).Lines(p.Stored.Parity) | p.Query.ComplementOf(0).Lines(p.Query.Parity)
		for lines := range p.lines() {
			heavy, allowed := a.find(Heavy, i, lines)
			if !allowed {
				continue
			}
			minor, found := a.find(color, i+exchange, all&^lines)
			if !found {
				return nil
			}
			links = append(links, [2]uint16{uint16(heavy), uint16(minor)})
		}
	}
	return links
}

// find returns the shape of some lines, which have the parities of a color's i-th pair. A shape
// has the same cells as its mirror image, so on a cyclic board either will do.
func (a *Axis) find(color, i int, lines uint32) (shape int, found bool) {
	finders := a.finders[color]
	if len(finders) == 1 {
		return finders[0].find(lines)
	}
	// Sliding by an odd distance exchanges the parities, and so leads to the other pair.
	first, last := bits.TrailingZeros32(lines), bits.Len32(lines)-1
	shape, found = finders[(i+first)%2].find(lines >> first)
	if !found {
		return finders[(i+last)%2].find(bits.Reverse32(lines) >> (31 - last))
	}
	return shape, true
}

// A shapeFinder looks up the number of a shape in a pair of blocks.
type shapeFinder struct {
	BlockPair
	stored, query []uint16 // for each set, its index in the block plus 1, or 0 if it is not there
}

func newShapeFinder(p BlockPair) shapeFinder {
	indexes := func(b Block) []uint16 {
		indexes := make([]uint16, 1<<b.NumLines())
		for i, s := range b.Sets {
			indexes[s] = uint16(i + 1)
		}
		return indexes
	}
	return shapeFinder{p, indexes(p.Stored), indexes(p.Query)}
}

func (f *shapeFinder) find(lines uint32) (shape int, found bool) {
	stored, query := f.stored[setOf(lines, f.Stored.Parity)], f.query[setOf(lines, f.Query.Parity)]
	return f.Shape(int(stored)-1, int(query)-1), stored != 0 && query != 0
}
