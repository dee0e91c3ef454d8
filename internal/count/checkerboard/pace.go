package checkerboard

import (
	"context"
	"math/rand/v2"
	"time"
)

// A pacer runs a task's nested loops. It polls for cancellation, reports
// progress, and for an estimate runs only a sample of each loop.
type pacer struct {
	ctx        context.Context
	progress   func(share float64)
	done, span float64 // shares of the task: before the current step, and of it

	sampler *rand.Rand    // nil when counting
	skipped time.Duration // what the steps that the sampler left out would take
}

// each runs count steps of about equal cost.
func (p *pacer) each(count int, step func(i int) error) error {
	if p.sampler != nil && count > 0 {
		start, skipped := time.Now(), p.skipped
		err := step(p.sampler.IntN(count))
		p.skipped += time.Duration(count-1) * (time.Since(start) + p.skipped - skipped)
		return err
	}
	for i := range count {
		if err := p.part(float64(i)/float64(count), float64(i+1)/float64(count), func() error { return step(i) }); err != nil {
			return err
		}
	}
	return nil
}

// eachWarm is each for steps whose first few are slower, as they settle on the
// counters to use.
func (p *pacer) eachWarm(count int, step func(i int) error) error {
	if p.sampler != nil && count > 1 {
		count--
		if err := step(count); err != nil {
			return err
		}
	}
	return p.each(count, step)
}

// part runs the work that lies between two shares of the current step.
func (p *pacer) part(from, to float64, work func() error) error {
	if p.ctx.Err() != nil {
		return context.Cause(p.ctx)
	}
	done, span := p.done, p.span
	p.done, p.span = done+from*span, (to-from)*span
	if p.progress != nil {
		p.progress(p.done)
	}
	err := work()
	p.done, p.span = done, span
	return err
}
