package checkerboard

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"github.com/nqueens/nqueens/internal/kernel"
)

// A Counter counts tasks of one plan, one at a time, and reuses its memory.
type Counter struct {
	generator    generator
	indexer      indexer
	joiner       joiner
	table        table
	heavy, light color
}

// NewCounter returns a counter that runs k.
func NewCounter(p *Plan, k *kernel.Kernel) *Counter {
	return &Counter{
		generator: generator{kernel: k, squares: p.squares},
		indexer:   indexer{kernel: k, samples: make([][]uint64, 1)},
		joiner:    joiner{kernel: k, scanner: k.NewScanner(), batch: batch{byDepth: make([]kernel.Lists, 1)}},
	}
}

// Count returns the number of solutions in the task, without its weight. Unless
// progress is nil, it is called often with the share that is done.
func (c *Counter) Count(ctx context.Context, t Task, progress func(share float64)) (uint64, error) {
	return c.count(&pacer{ctx: ctx, progress: progress, span: 1}, t.dark, box.arranged)
}

// Recount returns what Count does, from the task's image under a quarter turn.
// Its placements, indexes and tables are all different ones.
func (c *Counter) Recount(ctx context.Context, t Task) (uint64, error) {
	return c.count(&pacer{ctx: ctx, span: 1}, t.dark, func(b box) box { return b.arranged().transposed().flipped() })
}

// Time projects how long Count takes, from a random sample of the task's steps.
func (c *Counter) Time(ctx context.Context, t Task, random *rand.Rand) (time.Duration, error) {
	p, start := &pacer{ctx: ctx, span: 1, sampler: random}, time.Now()
	_, err := c.count(p, t.dark, box.arranged)
	return time.Since(start) + p.skipped, err
}

func (c *Counter) count(p *pacer, dark box, arrange func(box) box) (uint64, error) {
	heavy := dark.heavy().trimmed()
	if heavy.cells() == 0 {
		return 0, context.Cause(p.ctx)
	}
	return c.countBox(p, arrange(heavy))
}

// countBox returns the sum, over b's cells, of each times its other color's.
func (c *Counter) countBox(p *pacer, b box) (uint64, error) {
	c.joiner.sum, c.joiner.overflow = 0, false
	rowPieces, colPieces := b.shape().pieces()
	err := p.each(rowPieces*colPieces, func(i int) error {
		piece := b
		piece.storedRows, piece.storedCols = b.storedRows.piece(i/colPieces, rowPieces), b.storedCols.piece(i%colPieces, colPieces)
		return c.pass(p, piece)
	})
	if err != nil {
		return 0, err
	}
	return c.joiner.sum, nil
}

var errOverflow = errors.New("a counter overflowed, so this task cannot be counted exactly")

// pass adds the sum of a box that is small enough to index at once.
func (c *Counter) pass(p *pacer, b box) error {
	t, j := &c.table, &c.joiner
	t.layOut(b)
	c.heavy = color{box: b, index: c.heavy.index, storedPlaces: t.byStoredCol, queryPlaces: t.byQueryCol}
	c.light = color{box: b.otherColor(), index: c.light.index, storedPlaces: t.byQueryCol, queryPlaces: t.byStoredCol}
	j.cells, j.touched = t.cells, true
	heavyShare := float64(b.shape().joinCost()) / float64(b.shape().cost())
	slices := divideUp(len(b.queryRows.sets), sliceSets)
	return p.each(slices, func(i int) error {
		if j.touched {
			clear(t.cells)
		}
		j.weighing, j.touched = false, false
		err := p.part(0, heavyShare, func() error { return c.join(p, &c.heavy, c.heavy.queryRows.piece(i, slices)) })
		if err == nil && j.touched && !j.overflow {
			j.weighing = true
			err = p.part(heavyShare, 1, func() error { return c.join(p, &c.light, c.light.queryRows.piece(i, slices)) })
		}
		if err == nil && j.overflow {
			return errOverflow
		}
		return err
	})
}
