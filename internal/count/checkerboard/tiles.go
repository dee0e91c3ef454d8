package checkerboard

// A Span is a run of a block's sets, with the index at which it starts in that block.
type Span struct {
	Block
	Start int
}

// span returns the i-th of count runs of about equal length.
func (s Span) span(i, count int) Span {
	start := len(s.Sets) * i / count
	return Span{s.With(s.Sets[start : len(s.Sets)*(i+1)/count]), s.Start + start}
}

// A Tile is as many of a quarter's classes as a back end takes at a time. They are
// numbered by their column set first, and then by their row set.
type Tile struct{ Rows, Cols Span }

// NewTile returns the tile of all the classes of a quarter.
func NewTile(rows, cols Block) Tile { return Tile{Span{Block: rows}, Span{Block: cols}} }

// Classes returns the number of classes in the tile.
func (t Tile) Classes() int { return len(t.Rows.Sets) * len(t.Cols.Sets) }

// Locate returns the indexes of a class's row set and column set in the whole blocks.
func (t Tile) Locate(class int) (row, col int) {
	return t.Rows.Start + class%len(t.Rows.Sets), t.Cols.Start + class/len(t.Rows.Sets)
}

// A Tiling cuts a tile into smaller ones.
type Tiling struct {
	rows, cols       Span
	rowRuns, colRuns int // into how many runs each span is cut
}

// Cut returns a tiling whose tiles have at most the given number of classes, but
// at least one. It keeps the row sets together if it can.
func (t Tile) Cut(classes int) Tiling {
	rowRuns := DivideUp(len(t.Rows.Sets), max(classes, 1))
	colRuns := DivideUp(len(t.Cols.Sets), max(classes/DivideUp(len(t.Rows.Sets), rowRuns), 1))
	return Tiling{t.Rows, t.Cols, rowRuns, colRuns}
}

// Len returns the number of tiles.
func (t Tiling) Len() int { return t.rowRuns * t.colRuns }

// Tile returns tile i, for i from 0 to Len-1.
func (t Tiling) Tile(i int) Tile {
	return Tile{t.rows.span(i%t.rowRuns, t.rowRuns), t.cols.span(i/t.rowRuns, t.colRuns)}
}

// DivideUp returns a / b, rounded up.
func DivideUp(a, b int) int { return (a + b - 1) / b }
