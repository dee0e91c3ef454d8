package cluster

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"

	"github.com/nqueens/nqueens/internal/checkpoint"
)

// A report is a result that is well formed and in range.
type report struct {
	checkpoint.Record
	recheck bool
}

// A resultChecker records each task's first count, orders rechecks, and compares
// every later count with the first for as long as it remembers that.
type resultChecker struct {
	ckpt        *checkpoint.Checkpoint
	queue       *queue
	recheckRate float64 // the fraction of tasks to compute twice

	awaiting map[int]checkpoint.Record // first counts whose recheck is open
	// The other first counts are kept in two generations of up to maxWindow each, which bounds the memory.
	recent, older map[int]checkpoint.Record

	confirmed, repeats int
}

// check handles a result, and reports whether it was new or confirmed another.
func (c *resultChecker) check(r report) (useful bool, err error) {
	if !c.ckpt.Has(r.Task) {
		return true, c.record(r.Record)
	}
	first := cmp.Or(c.awaiting[r.Task], c.recent[r.Task], c.older[r.Task], r.Record)
	if first.Count != r.Count {
		// Both counts go into the file, so that a restart stops at the disagreement too.
		return false, errors.Join(
			fmt.Errorf("%w: task %d is %d by %s, but %d by %s",
				checkpoint.ErrDisagreement, r.Task, first.Count, first.Source(), r.Count, r.Source()),
			c.ckpt.Dispute(r.Record))
	}
	_, open := c.awaiting[r.Task]
	if !open || !r.recheck && r.Worker == first.Worker {
		c.repeats++
		return false, nil
	}
	c.confirmed++
	delete(c.awaiting, r.Task)
	c.finish(first)
	return true, nil
}

func (c *resultChecker) record(r checkpoint.Record) error {
	if err := c.ckpt.Add(r); err != nil {
		return err
	}
	// The choice is made only now, so a worker cannot know which of its counts will be checked.
	if rand.Float64() < c.recheckRate {
		c.awaiting[r.Task] = r
		c.queue.add(ticket{Task: r.Task, Rechecks: r.Worker})
		return nil
	}
	c.finish(r)
	return nil
}

func (c *resultChecker) finish(r checkpoint.Record) {
	delete(c.queue.open, r.Task)
	if c.recent == nil || len(c.recent) == maxWindow {
		c.recent, c.older = make(map[int]checkpoint.Record), c.recent
	}
	c.recent[r.Task] = r
}
