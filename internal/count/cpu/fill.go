package cpu

import (
	"github.com/nqueens/nqueens/internal/count/checkerboard"
	"github.com/nqueens/nqueens/internal/count/cpu/kernel"
)

// fillTable fills the table of one color.
func (c *Counter) fillTable(loops *loopRunner, rows, cols *checkerboard.Axis, color int) error {
	t := &c.tables[color]
	t.layOut(rows.Pairs[color], cols.Pairs[color])
	joins, images := checkerboard.Joins(rows, cols, color)
	err := loops.each(len(joins), func(i int) error { return c.fillJoin(loops, t, joins[i]) })
	if err != nil {
		return err
	}
	// Copying is quick, so it gets no part of the progress.
	return loops.part(1, 1, func() error {
		return loops.each(len(images), func(i int) error { return t.copyImage(loops, images[i]) })
	})
}

// fillJoin counts the cells that one pair of t's rows makes with one pair of its columns.
func (c *Counter) fillJoin(loops *loopRunner, t *table, join checkerboard.Join) error {
	rows, cols := t.rows[join.Rows], t.cols[join.Cols]
	b := rows.Box(cols)
	switch {
	case b.Cells() == 0:
		return nil
	case t.swapped[join.Rows]:
		colShape := func(stored, query int) int { return cols.Shape(query, stored) }
		return c.join(loops, b.Swapped(), t, rows.Swapped().Shape, colShape)
	}
	return c.join(loops, b, t, rows.Shape, cols.Shape)
}

// A numbering gives the row or the column of a table, from the indexes of a stored and a query set.
type numbering func(stored, query int) int

// join counts the cells of a box, and puts them in t.
func (c *Counter) join(loops *loopRunner, b checkerboard.Box, t *table, rows, cols numbering) error {
	j := &c.joiner
	indexes := storedTiling(b)
	size := batchClasses(b)
	width := checkerboard.DivideUp(size, kernel.Group) * kernel.Group
	queryRows := c.generator.schedules(b.QueryRows)
	height := len(b.QueryRows.Sets)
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
				fits = t.carry(rows(storedRow, queryRow), cols(storedCol, queryCol)) && fits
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
			to := t.column(0, cols(stored.Cols.Start+storedCol, queryCol))[rows(stored.Rows.Start, queryRow):]
			from := j.cells[storedCol*runs*width+class:]
			for i := range runs {
				copy(to[i*height:], from[i*width:][:length])
			}
		}
	}
}
