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
	sample := func(yield func(int) bool) {
		for task := range scattered(p.Len()) {
			// A small sample would give too much weight to the self-check, and to the
			// first task, which is always of the rarest kind.
			skip := LeavesToCPU(b, p, task) || p.N() >= longTasksFrom && (p.IsCheck(task) || task == 0)
			if !skip && !yield(task) {
				return
			}
		}
	}
	var tasks int
	var busy, costs float64
	workers, start := b.Workers(p), time.Now()
	err = Pool[Worker, int, time.Duration]{
		Workers: workers,
		Open:    func(ctx context.Context, i int) (Worker, error) { return b.NewWorker(ctx, p, i) },
		Tasks:   Share(sample),
		Do: func(ctx context.Context, w Worker, task int, progress func(float64)) (time.Duration, error) {
			if p.N() >= longTasksFrom {
				return w.Time(ctx, task)
			}
			began := time.Now()
			_, err := w.Count(ctx, task, progress)
			return time.Since(began), err
		},
		Record: func(task int, took time.Duration) error {
			tasks, busy, costs = tasks+1, busy+took.Seconds(), costs+float64(p.Cost(task))
			if tasks == 1 { // a slow machine must get this far, however long that takes
				time.AfterFunc(longestTime-time.Since(start), func() { cancel(errEnough) })
			}
			if tasks >= enoughTasks && time.Since(start) > usualTime {
				return errEnough
			}
			return nil
		},
	}.Run(ctx)
	switch {
	case err == nil && p.N() < longTasksFrom: // the sample was the whole count
		return time.Since(start).Seconds(), nil
	case err == nil || errors.Is(err, errEnough):
		return busy / costs * float64(p.TotalCost()) / float64(workers), nil
	}
	return 0, err
}
