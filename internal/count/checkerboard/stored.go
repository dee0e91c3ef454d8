package checkerboard

import (
	"context"

	"github.com/nqueens/nqueens/internal/count/cpu/kernel"
)

// buildIndex lists and indexes the stored placements. A placement's owner is its
// class's number times width.
func (c *Counter) buildIndex(ctx context.Context, b box, stored patch, width int) error {
	x := &c.index
	x.steps, x.leaves = x.steps[:0], x.leaves[:0]
	empty(&x.words)
	if err := c.generator.placeAll(ctx, &x.words, c.generator.recipes(stored.rows.block), stored.cols.block, 0); err != nil {
		return err
	}
	x.words.Words = reserve(x.words.Words, kernel.Lanes) // the last leaf needs room to be full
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

// sampleQueries gives the indexer the placements of a few query classes.
func (c *Counter) sampleQueries(b box) {
	const enough = 4000
	classes := min(len(b.queryRows.sets)*len(b.queryCols.sets), max(enough/int(b.outline().queryEach()), 4))
	colSets := min(len(b.queryCols.sets), classes, 4)
	sample := &c.joiner.batch.byDepth[0]
	empty(sample)
	for i := range colSets {
		rows := make([]set, min(classes/colSets, len(b.queryRows.sets)))
		for j := range rows {
			rows[j] = b.queryRows.sets[(j*colSets+i)*len(b.queryRows.sets)/(len(rows)*colSets)]
		}
		for _, r := range c.generator.recipes(b.queryRows.with(rows)) {
			c.generator.place(sample, r, b.queryCols.sets[(2*i+1)*len(b.queryCols.sets)/(2*colSets)], b.queryCols.parity, 0, 0)
		}
	}
	kept := reserve(c.indexer.samples[0][:0], 2*enough)
	for i := 0; i < len(sample.Words); i += len(sample.Words)/(2*enough) + 1 {
		kept = append(kept, sample.Words[i])
	}
	c.indexer.samples[0] = kept
}
