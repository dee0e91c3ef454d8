// Package cpu computes the sum of a box on one thread of a CPU. Package checkerboard
// explains the method and its terms.
//
// These are the steps of a sum, in running order:
//
//  1. count.go cuts the box into passes whose two tables of cells fit in memory (memory.go).
//  2. fill.go cuts each color's stored words into slabs, if one index cannot hold them, and
//     joins each index with each batch of queries. The cells go into a table (table.go, part.go).
//  3. placements.go lists the words of some classes, or only those of a slab (selection.go).
//  4. stored.go and index.go sort the stored words into an index by their diagonals.
//  5. join.go sends a batch of queries (batch.go) down the index. At each leaf, package
//     kernel tests a query against 512 stored words at once.
//  6. images.go copies the cells that a symmetry makes equal to others.
//  7. product.go multiplies the two tables along the links.
//
// On the way to the kernel, the calls nest as Count, pass, fillTable, fillJoin, joinWhole or
// joinBySlabs, joinListed, joiner.run, walk, visit and Scanner.Scan. For a very crowded color
// on a large board, direction.go takes the place of steps 2, 4 and 5.
//
// Package tuning has the sizes that trade memory for speed, and tuning.go applies them.
package cpu

import (
	"context"
	"os"
	"time"

	"github.com/nqueens/nqueens/internal/count/checkerboard"
	"github.com/nqueens/nqueens/internal/count/cpu/kernel"
	"github.com/nqueens/nqueens/internal/count/tuning"
)

const heavy, minor = checkerboard.Heavy, checkerboard.Minor

// A Counter computes the sums of boxes of one board, one at a time. It reuses its memory.
type Counter struct {
	kernel             *kernel.Kernel
	unshifted, squares *checkerboard.Squares // The words of squares start at [kernel.FirstBit].
	limits             limits
	arena, free        kernel.Arena // Free is what the tables of this pass have left.
	generator          generator
	indexer            indexer
	index              index
	joiner             joiner
	byDirection        *directionJoiner // nil until it is needed
	tables             [2]table
	strips             [2][maxDigits][]uint8
	sum                uint64
}

// NewCounter returns a counter that runs k. It reserves memory for the largest boxes that it will be given, and
// grows if those turn out to be too small. It takes up to 1.5 GB, or up to spare bytes if that is more.
func NewCounter(k *kernel.Kernel, squares *checkerboard.Squares, largest []checkerboard.Box, spare uint64) *Counter {
	// Reserving is free until the pages are touched.
	arena, _ := needs(largest, arenaWithin(spare))
	return &Counter{
		kernel:    k,
		unshifted: squares,
		squares:   squares.Mapped(func(word uint64) uint64 { return word << kernel.FirstBit }),
		limits:    usualLimits,
		arena:     kernel.Aligned[uint8](arena),
		generator: generator{kernel: k},
		indexer:   indexer{kernel: k, samples: make([][]uint64, 1)},
		joiner:    joiner{kernel: k, scanner: k.NewScanner(), batch: batch{byDepth: make([]kernel.Lists, 1)}},
	}
}

// Count returns the sum of b. Unless progress is nil, it is called often with the fraction
// that is done.
func (c *Counter) Count(ctx context.Context, b checkerboard.Box, progress func(done float64)) (uint64, error) {
	return c.count(&loopRunner{ctx: ctx, progress: progress, span: 1}, b)
}

// Time projects how long Count takes, from a random sample of its steps.
func (c *Counter) Time(ctx context.Context, b checkerboard.Box) (time.Duration, error) {
	loops := &loopRunner{ctx: ctx, span: 1, sampling: true}
	// The first use of a page is slow, and a sample would count that many times over.
	for i := 0; i < len(c.arena) && ctx.Err() == nil; i += os.Getpagesize() {
		c.arena[i] = 0
	}
	start := time.Now()
	_, err := c.count(loops, b)
	return time.Since(start) + loops.skipped, err
}

// Close does nothing, since a counter holds only memory.
func (*Counter) Close() error { return nil }

func (c *Counter) count(loops *loopRunner, b checkerboard.Box) (uint64, error) {
	c.sum = 0
	b = withFasterQuarter(b)
	pieces := b.QueryRows.Pieces(passes(b))
	err := loops.each(len(pieces), func(i int) error {
		b.QueryRows = pieces[i]
		return c.pass(loops, b)
	})
	if err != nil {
		return 0, err
	}
	return c.sum, nil
}

// pass adds to c.sum the sum of a heavy box whose cells fit in memory.
func (c *Counter) pass(loops *loopRunner, b checkerboard.Box) error {
	rows, cols := checkerboard.NewAxes(b)
	c.free = c.arena
	done := 0.0
	colors := []checkerboard.Box{heavy: b, minor: b.OtherColor()}
	if checkerboard.ReuseHeavyTable(rows, cols) {
		colors = colors[:1]
	}
	for color, colorBox := range colors {
		c.joiner.planes = firstPlanes(colorBox)
		c.joiner.exact = b.Board().N > tuning.MaxByteCellsN
		fraction := float64(joinCycles(colorBox)) / float64(boxCycles(b))
		err := loops.part(done, done+fraction, func() error { return c.fillTable(loops, rows, cols, color) })
		// If no cell was touched, all products are 0, and the other color is not needed.
		if err != nil || !c.tables[color].touched {
			return err
		}
		done += fraction
	}
	tables := [2]*table{heavy: &c.tables[heavy], minor: &c.tables[len(colors)-1]}
	return loops.part(done, 1, func() error { return c.addProducts(loops, rows, cols, tables) })
}
