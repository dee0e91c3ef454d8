package cpu

import (
	"slices"

	"github.com/nqueens/nqueens/internal/count/checkerboard"
	"github.com/nqueens/nqueens/internal/count/tuning"
)

// copyImage fills a join of t with copies of the cells that it equals.
func (t *table) copyImage(loops *loopRunner, image checkerboard.Image) error {
	firstRow, firstCol := t.rows[image.Rows].First, t.cols[image.Cols].First
	// The cell at rowSources[i] + colSources[j] goes to the join's i-th row and j-th column.
	rowSources, colSources := make([]int, len(image.RowShapes)), make([]int, len(image.ColShapes))
	for i, shape := range image.RowShapes {
		rowSources[int(t.rowOf[firstRow+i])-firstRow] = t.offset(shape, image.Transposed)
	}
	for j, shape := range image.ColShapes {
		colSources[j] = t.offset(shape, !image.Transposed)
	}
	// A column may take its cells from many others, so all of them need the same digits.
	depth := int(slices.Max(t.depths))
	for col := range t.depths {
		t.deepen(col, depth)
	}
	return loops.each(checkerboard.DivideUp(len(rowSources), tuning.CopiedRows), func(step int) error {
		first := step * tuning.CopiedRows
		sources := rowSources[first:min(first+tuning.CopiedRows, len(rowSources))]
		for digit := range depth {
			for j, colSource := range colSources {
				gather(t.column(digit, firstCol+j)[firstRow+first:], t.digits[digit][colSource:], sources)
			}
		}
		return nil
	})
}

// offset returns how far into the table the row or the column of a shape starts.
func (t *table) offset(shape uint16, isColumn bool) int {
	if isColumn {
		return int(shape) * t.height
	}
	return int(t.rowOf[shape])
}

// gather sets to[i] to from[sources[i]].
func gather(to, from []uint8, sources []int) {
	to = to[:len(sources)]
	for i, source := range sources {
		to[i] = from[source]
	}
}
