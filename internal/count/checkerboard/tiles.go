package checkerboard

// A Span is a run of a block's sets, with the index at which it starts in that block.
type Span struct {
	Block
	Start int
}

// span returns the i-th of count runs of about equal length.
func (b Block) span(i, count int) Span {
	start := len(b.Sets) * i / count
	return Span{b.With(b.Sets[start : len(b.Sets)*(i+1)/count]), start}
}

// A Tile is as many of a quarter's classes as a back end takes at a time. They are
// numbered by their column set first, and then by their row set.
type Tile struct{ Rows, Cols Span }

// Classes returns the number of classes in the tile.
func (t Tile) Classes() int { return len(t.Rows.Sets) * len(t.Cols.Sets) }

// Locate returns the indexes of a class's row set and column set in the whole blocks.
func (t Tile) Locate(class int) (row, col int) {
	return t.Rows.Start + class%len(t.Rows.Sets), t.Cols.Start + class/len(t.Rows.Sets)
}

// A Tiling cuts the classes of a quarter into tiles.
type Tiling struct {
	rows, cols       Block
	rowRuns, colRuns int // into how many runs each block is cut
}

// NewTiling returns a tiling whose tiles have at most the given number of classes, but
// at least one. It keeps the row sets together if it can.
func NewTiling(rows, cols Block, classes int) Tiling {
	rowRuns := DivideUp(len(rows.Sets), max(classes, 1))
	colRuns := DivideUp(len(cols.Sets), max(classes/DivideUp(len(rows.Sets), rowRuns), 1))
	return Tiling{rows, cols, rowRuns, colRuns}
}

// Len returns the number of tiles.
func (t Tiling) Len() int { return t.rowRuns * t.colRuns }

// Tile returns tile i, for i from 0 to Len-1.
func (t Tiling) Tile(i int) Tile {
	return Tile{t.rows.span(i%t.rowRuns, t.rowRuns), t.cols.span(i/t.rowRuns, t.colRuns)}
}

// Largest returns the most classes that any tile has.
func (t Tiling) Largest() int {
	return DivideUp(len(t.rows.Sets), t.rowRuns) * DivideUp(len(t.cols.Sets), t.colRuns)
}

// DivideUp returns a / b, rounded up.
func DivideUp(a, b int) int { return (a + b - 1) / b }
