package cpu

import (
	"context"

	"github.com/nqueens/nqueens/internal/count/checkerboard"
)

// buildIndex sorts the words that were just listed into an index, for queries that lack the absent diagonals.
// It gives each word an owner, which is the offset in the joiner's cells at which its class starts.
// Each class has width cells.
func (c *Counter) buildIndex(ctx context.Context, width int, absent uint64) error {
	x := &c.index
	stored := x.resize(len(x.words.Words))
	for class, end := range x.words.Ends[1:] {
		owners := stored.Owners[x.words.Ends[class]:end]
		for i := range owners {
			owners[i] = uint32(class * width)
		}
	}
	spare, size := &c.indexer.spare, min(len(stored.Words), c.limits.splitWords)
	spare.Words, spare.Owners = resized(spare.Words, size), resized(spare.Owners, size)
	c.indexer.add(ctx, x, stored, 0, absent)
	return context.Cause(ctx)
}

// setSample gives the indexer some queries, from which it learns which diagonals are common
// among them. It leaves out those that have any of the absent diagonals.
func (x *indexer) setSample(queries []uint64, absent uint64) {
	x.samples[0] = x.kernel.Filter(reserve(x.samples[0][:0], len(queries)), reserve(queries, 0), absent)
}

// sampleQueries gives the indexer the words of a few query classes. That is quicker than a fair sample,
// which would be a good part of the time of a small box.
func (c *Counter) sampleQueries(b checkerboard.Box) {
	const enough = 4000
	classes := min(b.QueryClasses(), max(enough/b.QueryRows.ClassSize(), 4))
	colSets := min(len(b.QueryCols.Sets), classes, 4)
	sample := &c.generator.listed
	empty(sample)
	for i := range colSets {
		rows := make([]checkerboard.Set, min(classes/colSets, len(b.QueryRows.Sets)))
		for j := range rows {
			rows[j] = b.QueryRows.Sets[(j*colSets+i)*len(b.QueryRows.Sets)/(len(rows)*colSets)]
		}
		cols := b.QueryCols.Sets[(2*i+1)*len(b.QueryCols.Sets)/(2*colSets)]
		for _, r := range c.generator.schedules(b.QueryRows.With(rows), selection{squares: c.squares}) {
			c.generator.place(sample, r, cols, b.QueryCols.Parity, 0, 0)
		}
	}
	kept := sample.Words[:0]
	for i := 0; i < len(sample.Words); i += len(sample.Words)/(2*enough) + 1 {
		kept = append(kept, sample.Words[i])
	}
	c.indexer.setSample(kept, 0)
}
