package opencl

import (
	"cmp"
	"context"
	"math/bits"
	"slices"

	"github.com/nqueens/nqueens/internal/count/checkerboard"
)

// A Counter computes the sums of boxes, one at a time, on one queue of a device. It
// reuses its memory. After an error other than a cancellation, it can only be closed.
type Counter struct {
	program *Program
	tuning  tuning
	queue   *queue
	board   *checkerboard.Squares

	tables                             [2]buffer // by color
	stored, queries                    wordList
	squares, sets, vectors, leads      buffer
	rowLinks, colLinks, sums, tooLarge buffer
}

// NewCounter returns a counter for the program's board.
func (p *Program) NewCounter() (*Counter, error) { return p.newCounter(p.n, p.predictor) }

func (p *Program) newCounter(n int, predictor *predictor) (*Counter, error) {
	c := &Counter{program: p, tuning: p.tuning, queue: newQueue(p, predictor), board: checkerboard.NewSquares(n)}
	c.writeSquares(0)
	write(c.queue, &c.tooLarge, []uint32{0})
	if c.queue.err != nil {
		return nil, c.Close()
	}
	return c, nil
}

// Close releases the counter's memory.
func (c *Counter) Close() error { return c.program.device.explain(c.queue.close()) }

// A job is one call of Count or Time. Once it has stopped it launches nothing more, and
// its lists come out empty. So its steps return no errors, and sum checks for them at the end.
type job struct {
	*Counter
	ctx     context.Context
	sampler *sampler // nil unless the job only measures its time

	progress         func(done float64)
	pairsDone, pairs float64
}

func (j *job) stopped() bool { return j.queue.err != nil || j.ctx.Err() != nil }

// Count returns the sum of the box that the passes were cut from. Unless progress is nil,
// it is called now and then with the fraction that is done.
func (c *Counter) Count(ctx context.Context, passes []Pass, progress func(done float64)) (uint64, error) {
	return (&job{Counter: c, ctx: ctx, progress: progress}).sum(passes)
}

func (j *job) sum(passes []Pass) (uint64, error) {
	j.queue.predictor.busy.Add(1)
	defer j.queue.predictor.busy.Add(-1)
	for _, p := range passes {
		for _, quarters := range slices.Concat(p.joins[:]...) {
			j.pairs += quarters.pairs()
		}
	}
	var sum, overflow uint64
	j.each(len(passes), func(i int) {
		doublings := passes[i].rows.Doublings + passes[i].cols.Doublings
		for _, part := range j.pass(passes[i]) {
			high, low := bits.Mul64(part, 1<<doublings)
			var carry uint64
			sum, carry = bits.Add64(sum, low, 0)
			overflow |= high | carry
		}
	})
	overflow |= uint64(read[uint32](j.queue, &j.tooLarge, 1)[0])
	if err := cmp.Or(j.program.device.explain(j.queue.err), context.Cause(j.ctx)); err != nil {
		return 0, err
	}
	if overflow != 0 {
		return 0, checkerboard.ErrOverflow
	}
	return sum, nil
}

// pass returns, for each column link, the sum of its products.
func (j *job) pass(p Pass) []uint64 {
	rows, cols := p.rows, p.cols
	write(j.queue, &j.sets, p.sets)
	write(j.queue, &j.rowLinks, rows.Links)
	write(j.queue, &j.colLinks, cols.Links)
	for color, joins := range p.joins {
		j.queue.zero(&j.tables[color], 4*rows.Shapes[color]*cols.Shapes[color])
		j.each(len(joins), func(i int) { j.fill(&j.tables[color], joins[i].stored, joins[i].queries) })
	}
	j.queue.reserve(&j.sums, 8*len(cols.Links))
	j.runLong(longRun{kind{kernel: multiply}, len(cols.Links), 4 * len(rows.Links)},
		&j.tables[heavy], rows.Shapes[heavy], &j.tables[minor], rows.Shapes[minor],
		&j.rowLinks, len(rows.Links), &j.colLinks, &j.sums, &j.tooLarge)
	return read[uint64](j.queue, &j.sums, len(cols.Links))
}
