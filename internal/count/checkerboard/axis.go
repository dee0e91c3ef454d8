package checkerboard

import (
	"math/bits"
	"slices"
)

// Sliding all of a color's queens along the rows, or along the columns, keeps
// them as peaceful as they were. So a cell depends only on the shape of its rows
// and the shape of its columns, and we count it once, slid against line 0.
//
// Now roll a choice of lines by one, so that line 0 goes around to the far edge:
//
//	H L L H H L   →   L L H H L H
//
// One color's shape changes, but the other's only slides. A task on a torus has
// every roll of its rows and of its columns, and so about four products for each
// cell that it counts.

// The two colors. Heavy has at least as many queens as light.
const heavy, light = 0, 1

// An axis is the rows of a pass, or its columns.
type axis struct {
	// lines has the heavy color's stored and query blocks, with each parity that
	// they take: one, or on a torus both. Views has the shapes that go with those.
	lines []view
	views [2][]view

	// An axis that is its own mirror image needs only one of each two shapes that
	// are each other's, and the links of one parity, which then count double.
	symmetric bool

	shapes [2]int // how many each color has
	// links has the heavy and the light shape of each choice of lines.
	links [][2]uint16
}

// A view is the shapes that each stored set makes with each query set. They are
// numbered from first.
type view struct {
	stored, query block
	first         int
}

func (v view) shape(stored, query int) int { return v.first + stored*len(v.query.sets) + query }

// newAxes returns the axes of the heavy box b.
func newAxes(b box) (rows, cols *axis) {
	other := b.otherColor()
	rows = newAxis(view{stored: b.storedRows, query: b.queryRows}, view{stored: other.storedRows, query: other.queryRows})
	cols = newAxis(view{stored: b.storedCols, query: b.queryCols}, view{stored: other.storedCols, query: other.queryCols})
	rowSpread, colSpread := widestOf(rows.views[heavy]), widestOf(cols.views[heavy])
	for i := range rows.views[heavy] {
		rows.views[heavy][i] = rows.views[heavy][i].trimmed(colSpread)
		cols.views[heavy][i] = cols.views[heavy][i].trimmed(rowSpread)
	}
	rows.link()
	cols.link()
	return rows, cols
}

func newAxis(heavyLines, lightLines view) *axis {
	a := &axis{symmetric: heavyLines.stored.isSymmetric() && heavyLines.query.isSymmetric()}
	for range 1 + oneIf(heavyLines.stored.torus) {
		a.lines = append(a.lines, heavyLines)
		for color, v := range []*view{heavy: &heavyLines, light: &lightLines} {
			shapes := view{stored: v.stored.atEdge(), query: v.query.atEdge()}
			if a.symmetric {
				shapes.query = shapes.query.facingOneWay()
			}
			a.views[color] = append(a.views[color], shapes)
			v.stored.parity, v.query.parity = v.query.parity, v.stored.parity
		}
	}
	if a.symmetric {
		a.lines = a.lines[:1]
	}
	return a
}

// isSymmetric reports whether b is on a torus and has each set's mirror image.
func (b block) isSymmetric() bool {
	return b.torus && !slices.ContainsFunc(b.sets, func(s set) bool { return !slices.Contains(b.sets, b.mirrorOf(s)) })
}

// facingOneWay returns the sets that, slid to line 0, are no greater than their
// mirror images.
func (b block) facingOneWay() block {
	slid := func(s set) set { return s >> bits.TrailingZeros16(uint16(s)) }
	return b.where(func(i int) bool { return slid(b.sets[i]) <= slid(b.mirrorOf(b.sets[i])) })
}

// atEdge returns the sets that a shape can have once it is slid against line 0.
func (b block) atEdge() block {
	if !b.torus || b.parity == 1 {
		return b
	}
	return b.where(func(i int) bool { return b.sets[i]&1 != 0 })
}

// link numbers the shapes, and finds those of each choice of lines.
func (a *axis) link() {
	var finders [2][]finder
	for color, views := range a.views {
		for i := range views {
			views[i].first = a.shapes[color]
			a.shapes[color] += len(views[i].stored.sets) * len(views[i].query.sets)
			finders[color] = append(finders[color], newFinder(views[i]))
		}
	}
	a.links = make([][2]uint16, 0, len(a.lines)*len(a.lines[0].stored.sets)*len(a.lines[0].query.sets))
	for i, v := range a.lines {
		find := func(color int, lines uint32) (shape int, found bool) {
			slide := 0
			if v.stored.torus {
				slide = bits.TrailingZeros32(lines)
			}
			shape, found = finders[color][(i+slide)%2].find(lines >> slide)
			if !found && a.symmetric {
				last := bits.Len32(lines) - 1
				return finders[color][(i+last)%2].find(bits.Reverse32(lines) >> (31 - last))
			}
			return shape, found
		}
		queries := make([]uint32, len(v.query.sets))
		for j, s := range v.query.sets {
			queries[j] = s.lines(v.query.parity)
		}
		for _, s := range v.stored.sets {
			stored := s.lines(v.stored.parity)
			for _, query := range queries {
				if heavyShape, kept := find(heavy, stored|query); kept {
					lightShape, _ := find(light, (stored|query)^uint32(uint64(1)<<v.stored.n-1))
					a.links = append(a.links, [2]uint16{uint16(heavyShape), uint16(lightShape)})
				}
			}
		}
	}
}

// A finder looks up the number of a shape in a view.
type finder struct {
	view
	storedLines     uint32
	stored, queries map[uint32]int
}

func newFinder(v view) finder {
	places := func(b block) map[uint32]int {
		places := make(map[uint32]int, len(b.sets))
		for i, s := range b.sets {
			places[s.lines(b.parity)] = i
		}
		return places
	}
	return finder{v, 0x5555_5555 << v.stored.parity, places(v.stored), places(v.query)}
}

func (f *finder) find(lines uint32) (shape int, found bool) {
	stored, hasStored := f.stored[lines&f.storedLines]
	query, hasQuery := f.queries[lines&^f.storedLines]
	return f.shape(stored, query), hasStored && hasQuery
}
