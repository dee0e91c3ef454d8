package cpu

import (
	"github.com/nqueens/nqueens/internal/count/checkerboard"
	"github.com/nqueens/nqueens/internal/count/cpu/kernel"
)

// fillTable fills the table of one color.
func (c *Counter) fillTable(loops *loopRunner, rows, cols *checkerboard.Axis, color int) error {
	t := &c.tables[color]
	t.layOut(rows.Pairs[color], cols.Pairs[color], &c.free, usualDigits(c.squares.N))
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
	p := t.part(join)
	switch {
	case p.Cells() == 0:
		return nil
	case c.limits.joinsByDirection(p.Box):
		return c.joinByDirection(loops, p)
	case c.limits.usesSlabs(p.Box):
		return c.joinBySlabs(loops, p)
	}
	return c.joinWhole(loops, p)
}

// joinWhole puts all the stored words in one index.
func (c *Counter) joinWhole(loops *loopRunner, p tablePart) error {
	c.reserveIndex(perStored)
	all, words := selection{squares: c.squares}, &c.index.words
	empty(words)
	rows := c.generator.schedules(p.StoredRows, all)
	if _, err := c.generator.placeRange(loops.ctx, words, rows, p.StoredCols, 0, p.StoredClasses(), 0); err != nil {
		return err
	}
	c.sampleQueries(p.Box)
	queries := queryBatches{c.generator.schedules(p.QueryRows, all), batchClasses(p.Box)}
	return c.joinListed(loops, p, checkerboard.NewTile(p.StoredRows, p.StoredCols), queries, 0, copyRuns)
}

// joinBySlabs joins one slab of the stored words after another, and adds up their cells.
func (c *Counter) joinBySlabs(loops *loopRunner, p tablePart) error {
	room, _ := c.reserveIndex(perStored)
	storedSample, querySample := c.squares.Samples(p.Box, room)
	slabs := checkerboard.CutIntoSlabs(storedSample, querySample, c.squares.OfColor(p.Color()), room)
	p.clear()
	return loops.eachShare(checkerboard.Shares(slabs), func(i int) error {
		s := slabs[i]
		rows := c.generator.schedules(p.QueryRows, selection{squares: c.squares, lack: s.Have})
		queries := queryBatches{rows, slabBatchClasses(p.Box, s.Queries)}
		c.indexer.setSample(querySample.Words, s.Have)
		all := checkerboard.NewTile(p.StoredRows, p.StoredCols)
		return loops.eachTile(all, all.Classes(), func(stored checkerboard.Tile) (fits bool, err error) {
			classes := c.generator.classes(loops.ctx, stored, selection{c.squares, s.Have, s.Lack})
			if !collect(&c.index.words, classes, room, appendWithout(s.Lack)) {
				return false, nil
			}
			return true, c.joinListed(loops, p, stored, queries, s.Have, addRuns)
		})
	})
}

// queryBatches say how the queries of a join are listed.
type queryBatches struct {
	rows    []schedule
	classes int // in a batch
}

// joinListed builds the index of the stored words that were just listed. It joins that with each
// batch of queries, which lack the absent diagonals, and puts the cells in the table.
func (c *Counter) joinListed(
	loops *loopRunner, p tablePart, stored checkerboard.Tile, queries queryBatches, absent uint64, put putRuns,
) error {
	width := checkerboard.DivideUp(queries.classes, kernel.Group) * kernel.Group
	if err := c.buildIndex(loops.ctx, width, absent); err != nil {
		return err
	}
	j := &c.joiner
	j.cells = resized(j.cells, stored.Classes()*width)
	queryTile := checkerboard.NewTile(p.QueryRows, p.QueryCols)
	return loops.eachAfterWarmUp(checkerboard.DivideUp(p.QueryClasses(), queries.classes), func(i int) error {
		first := i * queries.classes
		j.batch.first, j.batch.classes = first, min(queries.classes, p.QueryClasses()-first)
		if err := j.batch.fill(loops.ctx, &c.generator, queries.rows, p.QueryCols); err != nil {
			return err
		}
		j.wrap = func(owner, class int) {
			p.table.carryAt(p.storedOffset(stored.Locate(owner/width)) + p.queryOffset(queryTile.Locate(first+class)))
		}
		if err := j.run(loops, &c.index); err != nil {
			return err
		}
		p.table.touched = p.table.touched || j.planes > 0 || j.carries > 0
		j.putCells(p, stored, width, put)
		return p.table.err
	})
}
