package count

import (
	"context"

	"github.com/nqueens/nqueens/internal/count/checkerboard"
	"github.com/nqueens/nqueens/internal/count/cpu/kernel"
)

// A Worker computes tasks on one thread, and reuses its memory.
type Worker struct {
	plan    *Plan
	counter *checkerboard.Counter
}

// NewWorker returns a worker for the tasks of p.
func NewWorker(p *Plan, k *kernel.Kernel) *Worker {
	return &Worker{p, checkerboard.NewCounter(p.board, k)}
}

// Count computes a task. Unless progress is nil, it is called now and then with
// the share of the task that is done.
func (w *Worker) Count(ctx context.Context, task int, progress func(share float64)) (uint64, error) {
	if w.plan.isCheck(task) {
		return w.check(ctx, task, false)
	}
	return w.counter.Count(ctx, w.plan.board.Task(task), progress)
}

// Recount computes the same number as Count, from a symmetric image of the task.
func (w *Worker) Recount(ctx context.Context, task int) (uint64, error) {
	if w.plan.isCheck(task) {
		return w.check(ctx, task, true)
	}
	return w.counter.Recount(ctx, w.plan.board.Task(task))
}

func (w *Worker) check(ctx context.Context, task int, mirrored bool) (uint64, error) {
	n := w.plan.n
	if w.plan.isQuarterTurn(task) {
		return countTurned(ctx, n, true, ^uint64(0))
	}
	col := task - w.plan.board.Len()
	if mirrored {
		col = n - 1 - col
	}
	return countTurned(ctx, n, false, 1<<col)
}
