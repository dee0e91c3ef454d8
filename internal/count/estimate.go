package count

import (
	"context"
	"errors"
	"math/rand/v2"
	"sync"
	"time"

	"github.com/nqueens/nqueens/internal/count/cpu/kernel"
)

const (
	// From this size on a task takes many seconds, so only parts of each are timed.
	sampleInsideFrom = 26
	// Sampling ends after the usual time if it has enough tasks by then.
	enoughTasks = 100
	usualTime   = 10 * time.Second
	longestTime = 45 * time.Second
)

// Estimate projects the seconds that a count takes on the given number of
// threads. It times a fair sample of tasks on that many, for about a minute at most.
func Estimate(ctx context.Context, p *Plan, k *kernel.Kernel, threads int) (seconds float64, err error) {
	errEnough := errors.New("the sample is large enough")
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	var (
		mutex       sync.Mutex
		tasks       int
		busy, costs float64
	)
	start := time.Now()
	err = onThreads(ctx, p, k, threads, p.Tasks(), func(ctx context.Context, w *Worker, task int) error {
		took, err := w.time(ctx, task)
		if err != nil || took == 0 {
			return err
		}
		mutex.Lock()
		defer mutex.Unlock()
		tasks, busy, costs = tasks+1, busy+took.Seconds(), costs+float64(p.Cost(task))
		if tasks == 1 { // a slow machine must get this far, however long that takes
			time.AfterFunc(longestTime-time.Since(start), func() { cancel(errEnough) })
		}
		if tasks >= enoughTasks && time.Since(start) > usualTime {
			return errEnough
		}
		return nil
	})
	switch {
	case err == nil: // the sample was the whole count
		return time.Since(start).Seconds(), nil
	case errors.Is(err, errEnough):
		return busy / costs * float64(p.TotalCost()) / float64(threads), nil
	}
	return 0, err
}

// time returns how long a task takes, or 0 if it is no use as a sample.
func (w *Worker) time(ctx context.Context, task int) (time.Duration, error) {
	switch {
	case w.plan.N() < sampleInsideFrom:
		start := time.Now()
		_, err := w.Count(ctx, task, nil)
		return time.Since(start), err
	case w.plan.IsCheck(task) || task == 0: // the first task is always of the rarest kind
		return 0, nil
	}
	return w.counter.Time(ctx, w.plan.Task(task).Box(), rand.New(rand.NewPCG(uint64(task), 0)))
}
