package count

import (
	"context"
	"errors"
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

// Estimate projects the seconds that a count takes on b. It times a fair sample
// of tasks on all of b's workers, for about a minute at most.
func Estimate(ctx context.Context, p *plan.Plan, b Backend) (seconds float64, err error) {
	errEnough := errors.New("the sample is large enough")
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	runner := Runner{Plan: p, Backend: b}
	mode := Direct
	if p.N() >= longTasksFrom {
		mode = Sampled
	}
	var tasks int
	var busy, costs float64
	start := time.Now()
	record := func(r Result) error {
		tasks++
		busy += r.Took.Seconds()
		costs += float64(p.Cost(r.Task))
		if tasks == 1 { // The time limit waits for one result, since no estimate is possible without it.
			time.AfterFunc(longestTime-time.Since(start), func() { cancel(errEnough) })
		}
		if tasks >= enoughTasks && time.Since(start) > usualTime {
			return errEnough
		}
		return nil
	}
	err = runner.Run(ctx, Queue(func(yield func(Job) bool) {
		for task := range scattered(p.Len()) {
			// The self-check takes none of a device's time. A small sample would give too
			// much weight to it, and to the first task, which is always of the rarest kind.
			skip := p.IsCheck(task) && b.HelperThreads() > 0 || mode == Sampled && (p.IsCheck(task) || task == 0)
			if !skip && !yield(Job{task, mode, record}) {
				return
			}
		}
	}))
	switch {
	case err == nil && mode == Direct: // The sample was the whole count.
		return time.Since(start).Seconds(), nil
	case err == nil || errors.Is(err, errEnough):
		return busy / costs * float64(p.TotalCost()) / float64(runner.Workers()), nil
	}
	return 0, err
}
