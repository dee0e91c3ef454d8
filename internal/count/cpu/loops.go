package cpu

import (
	"context"
	"math/rand/v2"
	"time"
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
}

// each runs count steps of about equal cost.
func (r *loopRunner) each(count int, step func(i int) error) error {
	if r.sampling && count > 0 {
		start := time.Now()
		skipped := r.skipped
		err := step(rand.IntN(count))
		r.skipped += time.Duration(count-1) * (time.Since(start) + r.skipped - skipped)
		return err
	}
	for i := range count {
		err := r.part(float64(i)/float64(count), float64(i+1)/float64(count), func() error { return step(i) })
		if err != nil {
			return err
		}
	}
	return nil
}

// eachAfterWarmUp is like each, for a loop whose first step is slower than the rest because
// it adapts the width of the counters. An estimate runs one step before it takes its sample.
func (r *loopRunner) eachAfterWarmUp(count int, step func(i int) error) error {
	if r.sampling && count > 1 {
		count--
		if err := step(count); err != nil {
			return err
		}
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
