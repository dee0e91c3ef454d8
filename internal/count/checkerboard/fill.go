package checkerboard

import (
	"github.com/nqueens/nqueens/internal/count/cpu/kernel"
)

// fillTable counts the cells of one view of the rows with one of the columns.
func (c *Counter) fillTable(p *pacer, t *table, rows, cols view) error {
	b := box{rows.stored, cols.stored, rows.query, cols.query}
	if b.cells() == 0 {
		return nil
	}
	s, j := b.outline(), &c.joiner
	indexes, batches := s.indexes(), s.batches()
	width := divideUp(batches.largest(s.queryRows, s.queryCols), kernel.Group) * kernel.Group
	var recipes []recipe
	return p.each(indexes.count(), func(i int) error {
		stored := indexes.patch(i, b.storedRows, b.storedCols)
		if err := c.buildIndex(p.ctx, b, stored, width); err != nil {
			return err
		}
		j.cells = resized(j.cells, stored.classes()*width)
		return p.eachWarm(batches.count(), func(i int) error {
			queries := batches.patch(i, b.queryRows, b.queryCols)
			if recipes == nil || batches.rows > 1 {
				recipes = c.generator.recipes(queries.rows.block)
			}
			if err := j.batch.fill(p.ctx, &c.generator, recipes, queries); err != nil {
				return err
			}
			fits := true
			j.wrap = func(owner, class int) {
				storedRow, storedCol := stored.sets(owner / width)
				queryRow, queryCol := queries.sets(class)
				fits = t.carry(rows.shape(storedRow, queryRow), cols.shape(storedCol, queryCol)) && fits
			}
			if err := j.run(p.ctx, &c.index); err != nil {
				return err
			}
			if !fits {
				return errOverflow
			}
			c.copyOut(t, rows, cols, stored, queries, width)
			return nil
		})
	})
}

// copyOut puts the joiner's cells in their places in the table.
func (c *Counter) copyOut(t *table, rows, cols view, stored, queries patch, width int) {
	runs, length := len(stored.rows.sets), len(queries.rows.sets)
	for storedCol := range stored.cols.sets {
		for queryCol := range queries.cols.sets {
			plane := t.plane(0, cols.shape(stored.cols.start+storedCol, queries.cols.start+queryCol))
			to, from := plane[rows.shape(stored.rows.start, queries.rows.start):], c.joiner.cells[storedCol*runs*width+queryCol*length:]
			for i := range runs {
				copy(to[i*len(rows.query.sets):][:length], from[i*width:])
			}
		}
	}
}
