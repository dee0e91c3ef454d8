package checkerboard

import (
	"context"
	"math/rand/v2"
	"time"

	"github.com/nqueens/nqueens/internal/count/cpu/kernel"
)

// A Counter counts tasks of one plan, one at a time, and reuses its memory.
type Counter struct {
	kernel    *kernel.Kernel
	generator generator
	indexer   indexer
	index     index
	joiner    joiner
	tables    [2]table
	sums      [2]planeSums
	sum       uint64
}

// NewCounter returns a counter that runs k.
func NewCounter(p *Plan, k *kernel.Kernel) *Counter {
	c := &Counter{
		kernel:    k,
		generator: generator{kernel: k, squares: p.squares},
		indexer:   indexer{kernel: k, samples: make([][]uint64, 1)},
		joiner:    joiner{kernel: k, scanner: k.NewScanner(), batch: batch{byDepth: make([]kernel.Lists, 1)}},
	}
	// Room that is never used costs no memory, but a buffer that was outgrown does.
	needs := p.needs()
	for color, cells := range needs.cells {
		c.tables[color].digits[0] = reserve([]uint8(nil), cells)
	}
	for _, words := range []*[]uint64{&c.index.words.Words, &c.indexer.spare.Words} {
		*words = reserve(*words, needs.stored)
	}
	c.index.owners, c.indexer.spare.Owners = reserve([]uint32(nil), needs.stored), reserve([]uint32(nil), needs.stored)
	return c
}

// Count returns the number of solutions in the task, without its weight. Unless
// progress is nil, it is called often with the share that is done.
func (c *Counter) Count(ctx context.Context, t Task, progress func(share float64)) (uint64, error) {
	return c.count(&pacer{ctx: ctx, progress: progress, span: 1}, t.box.arranged())
}

// Recount returns what Count does, from the task's image under a quarter turn.
// Its placements, indexes and tables are all different ones.
func (c *Counter) Recount(ctx context.Context, t Task) (uint64, error) {
	return c.count(&pacer{ctx: ctx, span: 1}, t.box.arranged().transposed().flipped())
}

// Time projects how long Count takes, from a random sample of the task's steps.
func (c *Counter) Time(ctx context.Context, t Task, random *rand.Rand) (time.Duration, error) {
	p, start := &pacer{ctx: ctx, span: 1, sampler: random}, time.Now()
	_, err := c.count(p, t.box.arranged())
	return time.Since(start) + p.skipped, err
}

// count returns the sum, over the box's cells, of each times its other color's.
func (c *Counter) count(p *pacer, b box) (uint64, error) {
	c.sum = 0
	pieces := b.queryRows.inPieces(b.outline().passes())
	err := p.each(len(pieces), func(i int) error {
		b.queryRows = pieces[i]
		return c.pass(p, b)
	})
	if err != nil {
		return 0, err
	}
	return c.sum, nil
}

// pass adds the sum of a heavy box whose cells fit in memory.
func (c *Counter) pass(p *pacer, b box) error {
	rows, cols := newAxes(b)
	outlines := [2]outline{heavy: b.outline(), light: b.outline().otherColor()}
	cost := float64(b.outline().cost())
	shares := []float64{0, float64(outlines[heavy].joinCost()) / cost, float64(outlines[heavy].joinCost()+outlines[light].joinCost()) / cost}
	c.joiner.touched = false
	for color := range c.tables {
		t, views := &c.tables[color], len(rows.views[color])
		t.layOut(rows.shapes[color], cols.shapes[color])
		c.joiner.planes, c.joiner.exact = outlines[color].planes(), outlines[color].n > mostWithByteCells
		err := p.part(shares[color], shares[color+1], func() error {
			return p.each(views*views, func(i int) error {
				return c.fillTable(p, t, rows.views[color][i/views], cols.views[color][i%views])
			})
		})
		if err != nil || !c.joiner.touched { // then every product is 0
			return err
		}
	}
	return p.part(shares[2], 1, func() error { return c.addProducts(p, rows, cols) })
}
