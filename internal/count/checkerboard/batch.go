package checkerboard

import (
	"context"
	"math/bits"

	"github.com/nqueens/nqueens/internal/count/cpu/kernel"
)

// A batch is the queries of a few hundred classes.
//
// A word holds its class in its top classBits bits. Where those are too few,
// the batch is in segments, and the segment gives the rest.
type batch struct {
	classes, classBits int
	byDepth            []kernel.Lists // each has a list for each segment
}

// fill lists the queries, whose row sets the recipes are for.
func (b *batch) fill(ctx context.Context, g *generator, recipes []recipe, queries patch) error {
	b.classes = queries.classes()
	b.classBits = min(bits.Len(uint(b.classes-1)), g.squares.spareBits)
	all := &b.byDepth[0]
	empty(all)
	// A class's higher bits fall off the top of its tag.
	if err := g.placeAll(ctx, all, recipes, queries.cols.block, uint64(1)<<(64-b.classBits)); err != nil {
		return err
	}
	segments := divideUp(b.classes, 1<<b.classBits)
	for segment := 1; segment <= segments; segment++ {
		all.Ends[segment] = all.Ends[min(segment<<b.classBits, b.classes)]
	}
	all.Ends = all.Ends[:segments+1]
	return nil
}
