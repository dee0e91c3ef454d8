package cluster

import (
	"cmp"
	"math/rand/v2"

	"github.com/nqueens/nqueens/internal/checkpoint"
	"github.com/nqueens/nqueens/internal/count"
)

// A resultChecker records results, closes their tickets, and orders rechecks.
// The checkpoint compares every later count of a task with the first.
type resultChecker struct {
	ckpt        *checkpoint.Checkpoint
	queue       *queue
	recheckRate float64 // the fraction of tasks to compute twice
	log         func(format string, args ...any)

	confirmed, repeats int
}

// order opens the ticket for a task that the checkpoint lacks. In an audit, that is a recheck.
func (c *resultChecker) order(task int) {
	if first, ok := c.ckpt.Audit.Record(task); ok {
		c.queue.add(recheckOf(first.Record))
	} else {
		c.queue.add(ticket{Task: task})
	}
}

func recheckOf(first checkpoint.Record) ticket {
	if first.Route == count.Turned {
		return ticket{Task: first.Task}
	}
	return ticket{Task: first.Task, Rechecks: cmp.Or(first.Worker, "nobody")}
}

// check handles a result, and reports whether it was new or confirmed another.
func (c *resultChecker) check(r checkpoint.Record) (useful bool, err error) {
	lacked := c.ckpt.Lacks(r.Task)
	useful, err = c.ckpt.Add(r)
	if err != nil {
		return false, err
	}
	if t, open := c.queue.open[r.Task]; open && t.route() == r.Route {
		delete(c.queue.open, r.Task)
	}
	audited, isAudit := c.ckpt.Audit.Record(r.Task)
	switch {
	case !useful:
		c.repeats++
	case isAudit && r.Count != audited.Count:
		// An audit goes on, to find every wrong task.
		c.log("task %d differs: %v, but %d by %s", r.Task, audited, r.Count, r.Source())
	case isAudit && lacked, c.ckpt.Audit == nil && !lacked:
		c.confirmed++
	case r.Route == count.Direct && rand.Float64() < c.recheckRate:
		// The choice is made only now, so a worker cannot know which of its counts will be checked.
		c.queue.add(recheckOf(r))
	}
	return useful, nil
}
