package cpu

import (
	"context"
	"math/rand/v2"
	"time"

	"github.com/nqueens/nqueens/internal/count/checkerboard"
)

// A loopRunner runs the nested loops of a sum. It checks for cancellation and reports
// progress. For an estimate, it runs only one random step of each loop.
type loopRunner struct {
	ctx      context.Context
	progress func(done float64)
	done     float64 // the fraction of the sum that comes before the current step
	span     float64 // the fraction of the sum that the current step is

	sampling bool          // this is an estimate
	skipped  time.Duration // the projected time of the steps that were left out
	stretch  int           // which of every few stretches oneOfMany runs
}

// each runs count steps of about equal cost.
func (r *loopRunner) each(count int, step func(i int) error) error {
	if r.sampling && count > 0 {
		return r.sample(float64(count), func() error { return step(rand.IntN(count)) })
	}
	for i := range count {
		err := r.part(float64(i)/float64(count), float64(i+1)/float64(count), func() error { return step(i) })
		if err != nil {
			return err
		}
	}
	return nil
}

// eachShare runs steps that each take the given share of the time. An estimate picks one by its share.
func (r *loopRunner) eachShare(shares []float64, step func(i int) error) error {
	if r.sampling {
		i := 0
		for left := rand.Float64(); left > shares[i] && i+1 < len(shares); i++ {
			left -= shares[i]
		}
		return r.sample(1/shares[i], func() error { return step(i) })
	}
	before := 0.0
	for i, share := range shares {
		if err := r.part(before, before+share, func() error { return step(i) }); err != nil {
			return err
		}
		before += share
	}
	return nil
}

// eachTile cuts whole into tiles of at most so many classes, and calls use for each.
// If use finds that a tile has too many words after all, it is given the halves of that tile.
func (r *loopRunner) eachTile(
	whole checkerboard.Tile, classes int, use func(checkerboard.Tile) (fits bool, err error),
) error {
	tiles := whole.Cut(classes)
	return r.each(tiles.Len(), func(i int) error {
		tile := tiles.Tile(i)
		if fits, err := use(tile); fits || err != nil {
			return err
		}
		return r.eachTile(tile, checkerboard.DivideUp(tile.Classes(), 2), use)
	})
}

// oneOfMany runs step i of a loop of many short steps, which its caller goes through in order.
// An estimate runs only some long stretches of them, since a step finds the cache as its neighbors left it.
func (r *loopRunner) oneOfMany(i, count int, step func()) error {
	const checkEvery, stretches, sampledOneIn = 16, 16, 32
	work := func() error {
		step()
		return nil
	}
	if r.sampling && count >= 8*stretches*sampledOneIn {
		if i == 0 { // The last steps are often the longest, so each step must have the same chance.
			r.stretch = rand.IntN(sampledOneIn)
		}
		if i*stretches*sampledOneIn/count%sampledOneIn != r.stretch {
			return context.Cause(r.ctx)
		}
		return r.sample(sampledOneIn, work)
	}
	if i%checkEvery != 0 {
		return work()
	}
	return r.part(float64(i)/float64(count), float64(i+1)/float64(count), work)
}

// sample runs a step that stands for so many times its own time.
func (r *loopRunner) sample(times float64, step func() error) error {
	start := time.Now()
	skipped := r.skipped
	err := step()
	r.skipped += time.Duration((times - 1) * float64(time.Since(start)+r.skipped-skipped))
	return err
}

// eachAfterWarmUp is like each, for a loop whose first steps are slower than the rest because they
// adapt the width of the counters, which can double twice. An estimate runs those before it takes its sample.
func (r *loopRunner) eachAfterWarmUp(count int, step func(i int) error) error {
	const warmUps = 2
	for i := 0; r.sampling && i < warmUps && count > 1; i++ {
		if err := step(rand.IntN(count)); err != nil {
			return err
		}
		count--
	}
	return r.each(count, step)
}

// part runs the work that lies between two fractions of the current step.
func (r *loopRunner) part(from, to float64, work func() error) error {
	if r.ctx.Err() != nil {
		return context.Cause(r.ctx)
	}
	done, span := r.done, r.span
	r.done, r.span = done+from*span, (to-from)*span
	if r.progress != nil {
		r.progress(r.done)
	}
	err := work()
	r.done, r.span = done, span
	return err
}
