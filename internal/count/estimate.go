package count

import (
	"context"
	"errors"
	"iter"
	"time"

	"github.com/nqueens/nqueens/internal/count/plan"
)

const (
	// From this size on a task takes a CPU many seconds, so only parts of each are timed.
	longTasksFrom = 26
	// Sampling ends after the usual time if it has enough tasks by then.
	enoughTasks = 100
	usualTime   = 10 * time.Second
	longestTime = 45 * time.Second
)

// Estimate projects the seconds that a count takes on b. It times a sample of
// tasks on all of b's workers, for about a minute at most.
//
// The plan's costs are frozen, and overstate the time of some splits many times over.
// So it samples each split, and scales each by its own sample.
func Estimate(ctx context.Context, p *plan.Plan, b Backend) (seconds float64, err error) {
	errEnough := errors.New("the sample is large enough")
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	runner := Runner{Plan: p, Backend: b}
	mode := Direct
	if p.N() >= longTasksFrom {
		mode = Sampled
	}
	groups := p.Groups()
	// The self-check takes none of a device's time, and next to none of a long count's.
	if b.HelperThreads() > 0 || mode == Sampled {
		groups = groups[:len(groups)-1]
	}
	timings := make([]timing, len(groups))
	tasks := 0
	start := time.Now()
	record := func(group int, r Result) error {
		tasks++
		timings[group].seconds += r.Took.Seconds()
		timings[group].cost += float64(p.Cost(r.Task))
		if tasks == 1 { // The time limit waits for one result, since no estimate is possible without it.
			time.AfterFunc(longestTime-time.Since(start), func() { cancel(errEnough) })
		}
		if tasks >= enoughTasks && time.Since(start) > usualTime {
			return errEnough
		}
		return nil
	}
	err = runner.Run(ctx, Queue(func(yield func(Job) bool) {
		for group, task := range sampleOrder(groups) {
			if !yield(Job{task, mode, func(r Result) error { return record(group, r) }}) {
				return
			}
		}
	}))
	switch {
	case err == nil && mode == Direct: // The sample was the whole count.
		return time.Since(start).Seconds(), nil
	case err == nil || errors.Is(err, errEnough):
		return project(groups, timings) / float64(runner.Workers()), nil
	}
	return 0, err
}

// A timing is the seconds that some tasks took, and their cost.
type timing struct{ seconds, cost float64 }

// project returns the seconds of all the groups. One that has no timing goes at the mean speed of the others.
func project(groups []plan.Group, timings []timing) float64 {
	var timed timing
	total := 0.0
	for i, g := range groups {
		total += float64(g.Cost)
		if t := timings[i]; t.cost > 0 {
			timed.seconds += t.seconds / t.cost * float64(g.Cost)
			timed.cost += float64(g.Cost)
		}
	}
	return timed.seconds / timed.cost * total
}

// sampleOrder yields every task once, with the index of its group. From the start, the
// groups take turns about in proportion to their costs, though a first turn comes early.
func sampleOrder(groups []plan.Group) iter.Seq2[int, int] {
	const firstTurn = 0.1 // A group with this part of the largest cost is sampled before any is sampled twice.
	return func(yield func(group, task int) bool) {
		taken := make([]int, len(groups))
		for {
			next, highest := -1, 0.0
			for i, g := range groups {
				if claim := float64(g.Cost) / (float64(taken[i]) + firstTurn); claim > highest && taken[i] < g.Len {
					next, highest = i, claim
				}
			}
			if next < 0 {
				return
			}
			// The first task of a split is of its rarest kind, so it comes last.
			taken[next]++
			g := groups[next]
			if !yield(next, g.First+int(int64(taken[next])*int64(goldenStride(g.Len))%int64(g.Len))) {
				return
			}
		}
	}
}
