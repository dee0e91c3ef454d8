package cpu

import (
	"github.com/nqueens/nqueens/internal/count/checkerboard"
	"github.com/nqueens/nqueens/internal/count/cpu/kernel"
)

// A numbering gives the shape that a stored set makes with a query set, from their indexes.
type numbering struct{ first, storedStep, queryStep int }

func (n numbering) shape(stored, query int) int {
	return n.first + stored*n.storedStep + query*n.queryStep
}

func (n numbering) swapped() numbering { return numbering{n.first, n.queryStep, n.storedStep} }

// fillTable counts the cells that some row shapes make with some column shapes.
func (c *Counter) fillTable(loops *loopRunner, t *table, rows, cols checkerboard.BlockPair) error {
	b := checkerboard.Box{StoredRows: rows.Stored, StoredCols: cols.Stored, QueryRows: rows.Query, QueryCols: cols.Query}
	if b.Cells() == 0 {
		return nil
	}
	rowShapes, colShapes := numbering{rows.First, len(rows.Query.Sets), 1}, numbering{cols.First, len(cols.Query.Sets), 1}
	if isBetterSwapped(b) {
		return c.join(loops, b.Swapped(), t, rowShapes.swapped(), colShapes.swapped())
	}
	return c.join(loops, b, t, rowShapes, colShapes)
}

// join counts the cells of a box, and puts them in t.
func (c *Counter) join(loops *loopRunner, b checkerboard.Box, t *table, rows, cols numbering) error {
	j, indexes, size := &c.joiner, storedTiling(b), batchClasses(b)
	width := checkerboard.DivideUp(size, kernel.Group) * kernel.Group
	queryRows, height := c.generator.schedules(b.QueryRows), len(b.QueryRows.Sets)
	return loops.each(indexes.Len(), func(i int) error {
		stored := indexes.Tile(i)
		if err := c.buildIndex(loops.ctx, b, stored, width); err != nil {
			return err
		}
		j.cells = resized(j.cells, stored.Classes()*width)
		return loops.eachAfterWarmUp(checkerboard.DivideUp(b.QueryClasses(), size), func(i int) error {
			first := i * size
			j.batch.first, j.batch.classes = first, min(size, b.QueryClasses()-first)
			if err := j.batch.fill(loops.ctx, &c.generator, queryRows, b.QueryCols); err != nil {
				return err
			}
			fits := true
			j.wrap = func(owner, class int) {
				storedRow, storedCol := stored.Locate(owner / width)
				queryRow, queryCol := (first+class)%height, (first+class)/height
				fits = t.carry(rows.shape(storedRow, queryRow), cols.shape(storedCol, queryCol)) && fits
			}
			if err := j.run(loops.ctx, &c.index); err != nil {
				return err
			}
			if !fits {
				return checkerboard.ErrOverflow
			}
			j.copyOut(t, rows, cols, stored, height, width)
			return nil
		})
	})
}

// copyOut copies the joiner's cells to their places in the table. Height is the number of
// row sets that the queries have, and width is the distance from one owner to the next.
func (j *joiner) copyOut(t *table, rows, cols numbering, stored checkerboard.Tile, height, width int) {
	runs := len(stored.Rows.Sets)
	for storedCol := range stored.Cols.Sets {
		// The query classes of one column set are a run of one column of the table.
		for class, length := 0, 0; class < j.batch.classes; class += length {
			queryRow, queryCol := (j.batch.first+class)%height, (j.batch.first+class)/height
			length = min(height-queryRow, j.batch.classes-class)
			to := t.column(0, cols.shape(stored.Cols.Start+storedCol, queryCol))[rows.shape(stored.Rows.Start, queryRow):]
			from := j.cells[storedCol*runs*width+class:]
			for i := range runs {
				copyStrided(to[i*rows.storedStep:], from[i*width:][:length], rows.queryStep)
			}
		}
	}
}

// copyStrided copies from[i] to to[i*stride].
func copyStrided(to, from []uint8, stride int) {
	if stride == 1 {
		copy(to, from)
		return
	}
	for i, cell := range from {
		to[i*stride] = cell
	}
}
