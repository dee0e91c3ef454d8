package cpu

import (
	"github.com/nqueens/nqueens/internal/count/checkerboard"
	"github.com/nqueens/nqueens/internal/count/cpu/kernel"
)

// fillTable counts the cells that some row shapes make with some column shapes.
func (c *Counter) fillTable(loops *loopRunner, t *table, rows, cols checkerboard.BlockPair) error {
	b := checkerboard.Box{StoredRows: rows.Stored, StoredCols: cols.Stored, QueryRows: rows.Query, QueryCols: cols.Query}
	if b.Cells() == 0 {
		return nil
	}
	j, indexes, batches := &c.joiner, storedTiling(b), queryTiling(b)
	width := checkerboard.DivideUp(batches.Largest(), kernel.Group) * kernel.Group
	var schedules []schedule
	return loops.each(indexes.Len(), func(i int) error {
		stored := indexes.Tile(i)
		if err := c.buildIndex(loops.ctx, b, stored, width); err != nil {
			return err
		}
		j.cells = resized(j.cells, stored.Classes()*width)
		return loops.eachAfterWarmUp(batches.Len(), func(i int) error {
			queries := batches.Tile(i)
			if schedules == nil || batches.RowRuns > 1 {
				schedules = c.generator.schedules(queries.Rows.Block)
			}
			if err := j.batch.fill(loops.ctx, &c.generator, schedules, queries); err != nil {
				return err
			}
			fits := true
			j.wrap = func(owner, class int) {
				storedRow, storedCol := stored.Locate(owner / width)
				queryRow, queryCol := queries.Locate(class)
				fits = t.carry(rows.Shape(storedRow, queryRow), cols.Shape(storedCol, queryCol)) && fits
			}
			if err := j.run(loops.ctx, &c.index); err != nil {
				return err
			}
			if !fits {
				return checkerboard.ErrOverflow
			}
			c.copyOut(t, rows, cols, stored, queries, width)
			return nil
		})
	})
}

// copyOut copies the joiner's cells to their places in the table.
func (c *Counter) copyOut(t *table, rows, cols checkerboard.BlockPair, stored, queries checkerboard.Tile, width int) {
	runs, length := len(stored.Rows.Sets), len(queries.Rows.Sets)
	for storedCol := range stored.Cols.Sets {
		for queryCol := range queries.Cols.Sets {
			column := t.column(0, cols.Shape(stored.Cols.Start+storedCol, queries.Cols.Start+queryCol))
			to := column[rows.Shape(stored.Rows.Start, queries.Rows.Start):]
			from := c.joiner.cells[storedCol*runs*width+queryCol*length:]
			for i := range runs {
				copy(to[i*len(rows.Query.Sets):][:length], from[i*width:])
			}
		}
	}
}
