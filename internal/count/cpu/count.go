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
	"fmt"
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
	arenaLimit         int          // the size that the arena would have for the largest boards
	arenaErr           error        // why there is no arena; every count returns it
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
// grows if those turn out to be too small. Bytes is the most that it should take, or 0 for [UsualBytes].
func NewCounter(k *kernel.Kernel, squares *checkerboard.Squares, largest []checkerboard.Box, bytes uint64) *Counter {
	limit := arenaWithin(bytes)
	// Reserving is free until the pages are touched.
	size, _ := needs(largest, limit)
	arena, err := mapArena(size)
	return &Counter{
		kernel:     k,
		unshifted:  squares,
		squares:    squares.Mapped(func(word uint64) uint64 { return word << kernel.FirstBit }),
		limits:     limitsWithin(limit),
		arena:      arena,
		arenaLimit: limit,
		arenaErr:   err,
		generator:  generator{kernel: k},
		indexer:    indexer{kernel: k, samples: make([][]uint64, 1)},
		joiner:     joiner{kernel: k, scanner: k.NewScanner(), batch: batch{byDepth: make([]kernel.Lists, 1)}},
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

// Close gives back the arena. The counter must not be used again.
func (c *Counter) Close() error { return unmapArena(c.arena) }

func (c *Counter) count(loops *loopRunner, b checkerboard.Box) (uint64, error) {
	if c.arenaErr != nil {
		return 0, fmt.Errorf("a thread cannot get its memory (%w); allow the count more, or use fewer threads", c.arenaErr)
	}
	c.sum = 0
	b = withFasterQuarter(b)
	pieces := b.QueryRows.Pieces(passes(b, c.arenaLimit))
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
