package count

import (
	"context"
	"iter"
	"math"
	"math/big"
	"sync"
)

// Schedule yields the tasks that are wanted when their turn comes, the long ones first.
// It ends early if ctx does.
//
// Tasks that cost more than the mean come before the others, so that no worker
// starts one while the rest run out of work. By the plan's costs, 256 threads then
// finish n = 26 in 1.03 times the ideal time, instead of 1.25. A full sort would
// gain little, and takes seconds for the ten million tasks of n = 32.
func Schedule(ctx context.Context, p Plan, wanted func(task int) bool) iter.Seq[int] {
	mean := p.TotalCost() / uint64(max(p.Len(), 1))
	return func(yield func(int) bool) {
		for _, long := range []bool{true, false} {
			for task := range scattered(p.Len()) {
				if ctx.Err() != nil || wanted(task) && (p.Cost(task) > mean) == long && !yield(task) {
					return
				}
			}
		}
	}
}

// goldenStride returns a stride that reaches each number below count once. It is near
// count divided by the golden ratio, so that any stretch of its order is a fair sample of the whole.
func goldenStride(count int) int {
	stride := int(float64(count) / math.Phi)
	for new(big.Int).GCD(nil, nil, big.NewInt(int64(stride)), big.NewInt(int64(count))).Int64() != 1 {
		stride++
	}
	return stride
}

// scattered yields each number below count once, by its golden stride.
func scattered(count int) iter.Seq[int] {
	stride := goldenStride(count)
	return func(yield func(int) bool) {
		for i, task := 0, 0; i < count && yield(task); i++ {
			task = (task + stride) % count
		}
	}
}

// Queue returns a source, good for one run, that gives each job to the first thread that is free.
func Queue(jobs iter.Seq[Job]) Source {
	queue := make(chan Job)
	fill := func(ctx context.Context) {
		defer close(queue)
		for job := range jobs {
			select {
			case queue <- job:
			case <-ctx.Done():
				return
			}
		}
	}
	var start sync.Once
	return func(ctx context.Context) iter.Seq[Job] {
		start.Do(func() { go fill(ctx) })
		return func(yield func(Job) bool) {
			for job := range queue {
				if ctx.Err() != nil || !yield(job) {
					return
				}
			}
		}
	}
}
