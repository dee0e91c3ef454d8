package checkerboard

import (
	"context"
	"math/bits"

	"github.com/nqueens/nqueens/internal/kernel"
)

// A color is one color's half of a pass.
type color struct {
	box
	index   index
	indexed bool
	// The table's places for its stored and its query column sets.
	storedPlaces, queryPlaces []uint32
}

// buildIndex lists and indexes the color's stored placements.
func (c *Counter) buildIndex(ctx context.Context, of *color) error {
	x, s := &of.index, of.shape()
	x.steps, x.leaves, x.owners = x.steps[:0], x.leaves[:0], x.owners[:0]
	empty(&x.words)
	x.words.Words = reserve(x.words.Words, int(s.stored())*3/2)
	c.sampleQueries(of.box)

	// Each tree is indexed by itself, so that the cells it touches stay in cache.
	trees := divideUp(s.storedRows, s.treeRows())
	var ends []int
	row := 0
	for tree := range trees {
		start := len(x.words.Words)
		for _, r := range c.generator.recipes(of.storedRows.piece(tree, trees)) {
			for col, cols := range of.storedCols.sets {
				if ctx.Err() != nil {
					return context.Cause(ctx)
				}
				x.words.Ends = append(x.words.Ends[:0], uint32(len(x.words.Words)))
				c.generator.place(&x.words, r, cols, of.storedCols.parity, 0, 0)
				x.owners = reserve(x.owners, cap(x.words.Words)-kernel.Slack-len(x.owners))[:len(x.words.Words)]
				for i, end := range x.words.Ends[1:] {
					fill(x.owners[x.words.Ends[i]:end], c.table.byRow[row+i]+of.storedPlaces[col])
				}
			}
			row += len(r.rows.sets)
		}
		ends = append(ends, start, len(x.words.Words))
		padding := -len(x.words.Words) & (kernel.Lanes - 1)
		x.words.Words = reserve(x.words.Words, padding)[:len(x.words.Words)+padding]
		x.owners = reserve(x.owners, padding)[:len(x.words.Words)]
	}
	all := kernel.Owned{Words: x.words.Words, Owners: x.owners}
	for ; len(ends) > 0; ends = ends[2:] {
		size := ends[1] - ends[0]
		spare := &c.indexer.spare
		spare.Words, spare.Owners = reserve(spare.Words[:0], size)[:size], reserve(spare.Owners[:0], size)[:size]
		c.indexer.add(ctx, x, all.Range(ends[0], ends[1]), 0, 0)
	}
	for i := range x.leaves {
		x.leaves[i].planes = s.planes()
	}
	of.indexed = true
	return context.Cause(ctx)
}

func fill(list []uint32, value uint32) {
	for i := range list {
		list[i] = value
	}
}

// sampleQueries gives the indexer the placements of a few query classes.
func (c *Counter) sampleQueries(b box) {
	const enough = 4000
	classes := min(len(b.queryRows.sets)*len(b.queryCols.sets), max(enough/int(b.shape().queryEach()), 4))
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

// join runs the color's index against one slice of its query rows.
func (c *Counter) join(p *pacer, of *color, rows block) error {
	if !of.indexed {
		if err := c.buildIndex(p.ctx, of); err != nil {
			return err
		}
	}
	recipes, each := c.generator.recipes(rows), of.shape().batchCols()
	return p.each(divideUp(len(of.queryCols.sets), each), func(i int) error {
		from, to := i*each, min((i+1)*each, len(of.queryCols.sets))
		c.joiner.batch.places = of.queryPlaces[from:to]
		if err := c.fillBatch(p.ctx, recipes, of.queryCols.with(of.queryCols.sets[from:to])); err != nil {
			return err
		}
		return c.joiner.run(p.ctx, &of.index)
	})
}

// fillBatch lists the queries of the recipes' row sets on cols.
func (c *Counter) fillBatch(ctx context.Context, recipes []recipe, cols block) error {
	b := &c.joiner.batch
	classes := len(cols.sets) * kernel.Group
	b.classBits = min(bits.Len(uint(classes-1)), c.generator.squares.spareBits)
	// A class's higher bits fall off the top of its tag.
	tagStep := uint64(1) << (64 - b.classBits)
	queries := &b.byDepth[0]
	empty(queries)
	for col, s := range cols.sets {
		for _, r := range recipes {
			if ctx.Err() != nil {
				return context.Cause(ctx)
			}
			c.generator.place(queries, r, s, cols.parity, uint64(len(queries.Ends)-1)*tagStep, tagStep)
		}
		for len(queries.Ends) <= (col+1)*kernel.Group { // the slice may be short
			queries.Ends = append(queries.Ends, uint32(len(queries.Words)))
		}
	}
	segments := divideUp(classes, 1<<b.classBits)
	for segment := 1; segment <= segments; segment++ {
		queries.Ends[segment] = queries.Ends[min(segment<<b.classBits, classes)]
	}
	queries.Ends = queries.Ends[:segments+1]
	return nil
}
