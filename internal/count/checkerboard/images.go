package checkerboard

import "slices"

// A box that is its own image under a symmetry has many equal cells. The plan cannot leave
// those out, since it drops only whole tasks. By the plan's costs, such boxes are half
// of the work at n = 20 and a quarter at n = 24. This file finds the joins of a cyclic board whose
// cells are all among those of other joins. Copying those makes n = 20 a tenth faster on Zen 3.

// A Join is the cells that a pair of row blocks makes with a pair of column blocks. It has
// their indexes in [Axis.Pairs].
type Join struct{ Rows, Cols int }

// An Image is a join whose cells can be copied. The cell of its i-th row shape and its j-th
// column shape equals the cell of the shapes RowShapes[i] and ColShapes[j].
type Image struct {
	Join
	RowShapes, ColShapes []uint16
	// Transposed means that RowShapes are shapes of the columns, and ColShapes of the rows.
	Transposed bool
}

// Joins returns the joins of a color that must be counted. The others are images, each of
// those joins or of the images before it.
func Joins(rows, cols *Axis, color int) (counted []Join, images []Image) {
	for i := range rows.Pairs[color] {
		for j := range cols.Pairs[color] {
			counted = append(counted, Join{i, j})
		}
	}
	for i := len(counted) - 1; i >= 0 && len(counted) > 1; i-- {
		others := slices.Delete(slices.Clone(counted), i, i+1)
		if image, found := imageAmong(others, counted[i], rows, cols, color); found {
			counted = others
			images = slices.Insert(images, 0, image)
		}
	}
	return counted, images
}

// imageAmong looks for a symmetry that sends every cell of a join into the others. A symmetry
// exchanges the two quarters, or the rows and the columns, or both. Shapes already stand for
// their mirror images.
func imageAmong(others []Join, join Join, rows, cols *Axis, color int) (image Image, found bool) {
	for _, symmetry := range []struct{ swapped, transposed bool }{{true, false}, {false, true}, {true, true}} {
		image = Image{Join: join, Transposed: symmetry.transposed}
		rowsTo, colsTo := rows, cols
		if image.Transposed {
			rowsTo, colsTo = cols, rows
		}
		image.RowShapes = rowsTo.findAll(color, rows.Pairs[color][join.Rows], symmetry.swapped)
		if image.RowShapes == nil {
			continue
		}
		image.ColShapes = colsTo.findAll(color, cols.Pairs[color][join.Cols], symmetry.swapped)
		if image.ColShapes == nil {
			continue
		}
		rowPairs, colPairs := rowsTo.pairsOf(color, image.RowShapes), colsTo.pairsOf(color, image.ColShapes)
		if image.Transposed {
			rowPairs, colPairs = colPairs, rowPairs
		}
		if hasAll(others, rowPairs, colPairs) {
			return image, true
		}
	}
	return Image{}, false
}

// hasAll reports whether joins has each of the row pairs with each of the column pairs.
func hasAll(joins []Join, rowPairs, colPairs []int) bool {
	for _, i := range rowPairs {
		for _, j := range colPairs {
			if !slices.Contains(joins, Join{i, j}) {
				return false
			}
		}
	}
	return true
}

// findAll returns the number that each shape of p has on a, or nil if one is not there. If swapped
// is true, it looks for the shapes with their stored and their query lines exchanged.
func (a *Axis) findAll(color int, p BlockPair, swapped bool) (shapes []uint16) {
	parity := p.Stored.Parity // of the lines that are to be the stored ones
	if swapped {
		parity = p.Query.Parity
	}
	pair := parity ^ a.Pairs[color][0].Stored.Parity
	for lines := range p.lines() {
		shape, found := a.find(color, pair, lines)
		if !found {
			return nil
		}
		shapes = append(shapes, uint16(shape))
	}
	return shapes
}

// pairsOf returns the indexes of the pairs that have some of the shapes.
func (a *Axis) pairsOf(color int, shapes []uint16) (pairs []int) {
	for i, p := range a.Pairs[color] {
		if slices.ContainsFunc(shapes, func(shape uint16) bool { return p.First <= int(shape) && int(shape) < p.End() }) {
			pairs = append(pairs, i)
		}
	}
	return pairs
}
