package cpu

import (
	"context"
	"math/bits"

	"github.com/nqueens/nqueens/internal/count/checkerboard"
	"github.com/nqueens/nqueens/internal/count/cpu/kernel"
)

// A batch is the queries of a few hundred classes.
//
// A query holds the number of its class in its top classBits bits. On a large board the
// diagonals leave too few bits for that. The batch is then cut into segments, and the
// number of the segment supplies the higher bits.
type batch struct {
	classes, classBits int
	// byDepth has the queries that reach each depth of the index, as one list for each segment.
	byDepth []kernel.Lists
}

// fill lists the words of a tile. The schedules must be those of the tile's row sets.
func (b *batch) fill(ctx context.Context, g *generator, schedules []schedule, queries checkerboard.Tile) error {
	b.classes = queries.Classes()
	b.classBits = min(bits.Len(uint(b.classes-1)), g.spareBits)
	all := &b.byDepth[0]
	empty(all)
	// The higher bits of a class's number overflow the word, and so are dropped.
	if err := g.placeAll(ctx, all, schedules, queries.Cols.Block, uint64(1)<<(64-b.classBits)); err != nil {
		return err
	}
	segments := checkerboard.DivideUp(b.classes, 1<<b.classBits)
	for segment := 1; segment <= segments; segment++ {
		all.Ends[segment] = all.Ends[min(segment<<b.classBits, b.classes)]
	}
	all.Ends = all.Ends[:segments+1]
	return nil
}
