package count

import (
	"context"

	"github.com/nqueens/nqueens/internal/count/checkerboard"
	"github.com/nqueens/nqueens/internal/count/cpu"
	"github.com/nqueens/nqueens/internal/count/cpu/kernel"
)

// A Worker computes tasks on one thread, and reuses its memory.
type Worker struct {
	plan    *Plan
	counter *cpu.Counter
}

// NewWorker returns a worker for the tasks of p.
func NewWorker(p *Plan, k *kernel.Kernel) *Worker {
	return &Worker{p, cpu.NewCounter(k, checkerboard.NewSquares(p.N()), p.LargestBoxes())}
}

// Count computes a task. Unless progress is nil, it is called now and then with
// the share of the task that is done.
func (w *Worker) Count(ctx context.Context, task int, progress func(share float64)) (uint64, error) {
	if w.plan.IsCheck(task) {
		return w.check(ctx, task, false)
	}
	return w.counter.Count(ctx, w.plan.Task(task).Box(), progress)
}

// Recount computes the same number as Count, from a symmetric image of the task.
func (w *Worker) Recount(ctx context.Context, task int) (uint64, error) {
	if w.plan.IsCheck(task) {
		return w.check(ctx, task, true)
	}
	return w.counter.Recount(ctx, w.plan.Task(task).Box())
}

func (w *Worker) check(ctx context.Context, task int, mirrored bool) (uint64, error) {
	n := w.plan.N()
	if w.plan.IsQuarterTurn(task) {
		return countTurned(ctx, n, true, ^uint64(0))
	}
	col := w.plan.CheckColumn(task)
	if mirrored {
		col = n - 1 - col
	}
	return countTurned(ctx, n, false, 1<<col)
}
