package checkerboard

import "github.com/nqueens/nqueens/internal/kernel"

// A table holds the heavy color's cells for one slice of query rows, until the
// other color has weighed them. The slice's cells share a cache line.
//
// Each color takes its queries a few column sets at a time, one along the
// stored columns and the other along the query columns. Square tiles of those
// keep what either touches close together.
type table struct {
	cells []uint16
	// A line's place is the sum of one of each.
	byRow, byStoredCol, byQueryCol []uint32
}

var tileSets = tune("TILE", 4)

func tableCells(rows, storedCols, queryCols int) int {
	return rows * divideUp(storedCols, tileSets) * divideUp(queryCols, tileSets) * tileSets * tileSets * kernel.Group
}

// layOut sizes the table for the heavy box b.
func (t *table) layOut(b box) {
	rows, storedCols, queryCols := len(b.storedRows.sets), len(b.storedCols.sets), len(b.queryCols.sets)
	size := tableCells(rows, storedCols, queryCols)
	t.cells = reserve(t.cells[:0], size)[:size]
	tile := tileSets * tileSets * kernel.Group
	places := func(sets, inTile, perTile int) []uint32 {
		list := make([]uint32, sets)
		for i := range list {
			list[i] = uint32(i%tileSets*inTile + i/tileSets*perTile)
		}
		return list
	}
	t.byRow = places(rows, tile, tileSets*tile)
	t.byStoredCol = places(storedCols, tileSets*kernel.Group, rows*tile)
	t.byQueryCol = places(queryCols, kernel.Group, divideUp(storedCols, tileSets)*rows*tile)
}
