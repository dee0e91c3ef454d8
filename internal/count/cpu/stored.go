package cpu

import (
	"context"

	"github.com/nqueens/nqueens/internal/count/checkerboard"
	"github.com/nqueens/nqueens/internal/count/cpu/kernel"
)

// buildIndex lists the words of a stored tile, and builds their index. It gives each word
// an owner, which is the offset in the joiner's cells at which its class starts. Each class has width cells.
func (c *Counter) buildIndex(ctx context.Context, b checkerboard.Box, stored checkerboard.Tile, width int) error {
	x := &c.index
	x.steps, x.leaves = x.steps[:0], x.leaves[:0]
	empty(&x.words)
	rows := c.generator.schedules(stored.Rows.Block)
	if _, err := c.generator.placeRange(ctx, &x.words, rows, stored.Cols.Block, 0, stored.Classes(), 0); err != nil {
		return err
	}
	x.words.Words = reserve(x.words.Words, kernel.Lanes) // The last leaf takes up as much room as a full one.
	size := len(x.words.Words)
	x.owners = resized(x.owners, size+kernel.Lanes)[:size]
	for class, end := range x.words.Ends[1:] {
		owners := x.owners[x.words.Ends[class]:end]
		for i := range owners {
			owners[i] = uint32(class * width)
		}
	}
	c.sampleQueries(b)
	spare := &c.indexer.spare
	spare.Words, spare.Owners = resized(spare.Words, size), resized(spare.Owners, size)
	c.indexer.add(ctx, x, kernel.Owned{Words: x.words.Words, Owners: x.owners}, 0, 0)
	return context.Cause(ctx)
}

// sampleQueries gives the indexer the words of a few query classes, from which it learns
// which diagonals are common among the queries.
func (c *Counter) sampleQueries(b checkerboard.Box) {
	const enough = 4000
	classes := min(b.QueryClasses(), max(enough/b.QueryRows.ClassSize(), 4))
	colSets := min(len(b.QueryCols.Sets), classes, 4)
	sample := &c.joiner.batch.byDepth[0]
	empty(sample)
	for i := range colSets {
		rows := make([]checkerboard.Set, min(classes/colSets, len(b.QueryRows.Sets)))
		for j := range rows {
			rows[j] = b.QueryRows.Sets[(j*colSets+i)*len(b.QueryRows.Sets)/(len(rows)*colSets)]
		}
		cols := b.QueryCols.Sets[(2*i+1)*len(b.QueryCols.Sets)/(2*colSets)]
		for _, r := range c.generator.schedules(b.QueryRows.With(rows)) {
			c.generator.place(sample, r, cols, b.QueryCols.Parity, 0, 0)
		}
	}
	kept := reserve(c.indexer.samples[0][:0], 2*enough)
	for i := 0; i < len(sample.Words); i += len(sample.Words)/(2*enough) + 1 {
		kept = append(kept, sample.Words[i])
	}
	c.indexer.samples[0] = kept
}
