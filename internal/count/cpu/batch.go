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
	first, classes int // the range of classes, which are numbered as in a [checkerboard.Tile]
	classBits      int
	// byDepth has the queries that reach each depth of the index, as one list for each segment.
	byDepth []kernel.Lists
}

// fill lists the words of the batch's classes. Rows must be the schedules of all the row sets.
func (b *batch) fill(ctx context.Context, g *generator, rows []schedule, cols checkerboard.Block) error {
	b.classBits = min(bits.Len(uint(b.classes-1)), 64-kernel.FirstBit-rows[0].squares.Diagonals)
	all := &b.byDepth[0]
	empty(all)
	// The higher bits of a class's number overflow the word, and so are dropped.
	skip, err := g.placeRange(ctx, all, rows, cols, b.first, b.classes, uint64(1)<<(64-b.classBits))
	if err != nil {
		return err
	}
	segments := checkerboard.DivideUp(b.classes, 1<<b.classBits)
	for segment := range segments + 1 {
		all.Ends[segment] = all.Ends[skip+min(segment<<b.classBits, b.classes)]
	}
	all.Ends = all.Ends[:segments+1]
	return nil
}
