package opencl

import (
	"cmp"
	"slices"

	"github.com/nqueens/nqueens/internal/count/checkerboard"
)

const heavy, minor = checkerboard.Heavy, checkerboard.Minor

// A Pass is a part of a box whose cells fit the device, ready to be counted.
type Pass struct {
	rows, cols *checkerboard.Axis
	sets       []checkerboard.Set // of all its quarters
	joins      [2][]join          // by color
}

// A join is two quarters whose non-attacking pairs fill a part of a table.
type join struct{ stored, queries quarter }

// pairs estimates how many pairs of words the join has, which is the measure of progress.
// It disregards their selections.
func (j join) pairs() float64 {
	b := j.box()
	return float64(b.StoredWords()) * float64(b.Swapped().StoredWords())
}

func (j join) box() checkerboard.Box {
	return checkerboard.Box{
		StoredRows: j.stored.rows.Block, StoredCols: j.stored.cols.Block,
		QueryRows: j.queries.rows.Block, QueryCols: j.queries.cols.Block,
	}
}

// Passes does the host's part of the work on a box of the heavy color. That takes up to
// about 5 ms, so it is best done while the device counts another box.
func (p *Program) Passes(b checkerboard.Box) []Pass { return p.tuning.passes(b) }

func (t tuning) passes(b checkerboard.Box) (passes []Pass) {
	for _, b.QueryRows = range b.QueryRows.Pieces(checkerboard.DivideUp(2*b.Cells(), passCells)) {
		passes = appendPasses(passes, b, t.tableCells)
	}
	return passes
}

// appendPasses cuts b, as far as it can be cut, until no table has more than so many cells.
func appendPasses(passes []Pass, b checkerboard.Box, tableCells int) []Pass {
	rows, cols := checkerboard.NewAxes(b)
	if len(rows.Links) == 0 || len(cols.Links) == 0 {
		return passes
	}
	cells := max(rows.Shapes[heavy]*cols.Shapes[heavy], rows.Shapes[minor]*cols.Shapes[minor])
	for _, block := range []*checkerboard.Block{&b.QueryRows, &b.QueryCols, &b.StoredRows, &b.StoredCols} {
		if pieces := block.Pieces(checkerboard.DivideUp(cells, tableCells)); len(pieces) > 1 {
			for _, *block = range pieces {
				passes = appendPasses(passes, b, tableCells)
			}
			return passes
		}
	}
	return append(passes, newPass(rows, cols))
}

func newPass(rows, cols *checkerboard.Axis) Pass {
	// Neighboring groups of multiply then read the same heavy cells.
	slices.SortFunc(cols.Links, func(a, b [2]uint16) int { return cmp.Compare(a[heavy], b[heavy]) })
	p := Pass{rows: rows, cols: cols}
	add := func(b checkerboard.Block) checkerboard.Span {
		p.sets = append(p.sets, b.Sets...)
		return checkerboard.Span{Block: b, Start: len(p.sets) - len(b.Sets)}
	}
	// A table is stored column by column, with a row for each row shape.
	for color, height := range rows.Shapes {
		for _, r := range rows.Pairs[color] {
			for _, c := range cols.Pairs[color] {
				stored := quarter{
					rows: add(r.Stored), cols: add(c.Stored), first: c.First*height + r.First,
					rowStride: len(r.Query.Sets), colStride: len(c.Query.Sets) * height,
				}
				queries := quarter{rows: add(r.Query), cols: add(c.Query), rowStride: 1, colStride: height}
				if stored.classes() > 0 && queries.classes() > 0 {
					p.joins[color] = append(p.joins[color], join{stored, queries})
				}
			}
		}
	}
	return p
}
