package cluster

import (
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

// A referee records each task's first count, orders rechecks, and compares
// every later count with the first for as long as it remembers that.
type referee struct {
	book  *checkpoint.Ledger
	queue *queue
	share float64

	awaiting      map[int]checkpoint.Record // first counts whose recheck is open
	recent, older map[int]checkpoint.Record // the last maxWindow others, at least

	confirmed, repeats int
}

// judge reports whether r was useful, and not a mere repeat.
func (f *referee) judge(r report) (useful bool, err error) {
	if !f.book.Has(r.Task) {
		return true, f.record(r.Record)
	}
	if first, known := f.first(r.Task); known && first.Count != r.Count {
		// With both counts on file, a restart cannot carry on as if nothing had happened.
		return false, errors.Join(
			fmt.Errorf("%w: task %d is %d by %s, but %d by %s", checkpoint.ErrDisagreement, r.Task, first.Count, first.Source(), r.Count, r.Source()),
			f.book.Dispute(r.Record))
	}
	first, open := f.awaiting[r.Task]
	if !open || !r.recheck && r.Worker == first.Worker {
		f.repeats++
		return false, nil
	}
	f.confirmed++
	delete(f.awaiting, r.Task)
	f.settle(first)
	return true, nil
}

func (f *referee) record(r checkpoint.Record) error {
	if err := f.book.Add(r); err != nil {
		return err
	}
	// Chosen only now, so a worker cannot know which of its counts will be checked.
	if rand.Float64() < f.share {
		f.awaiting[r.Task] = r
		f.queue.add(ticket{Task: r.Task, Rechecks: r.Worker})
		return nil
	}
	f.settle(r)
	return nil
}

func (f *referee) settle(r checkpoint.Record) {
	delete(f.queue.open, r.Task)
	if f.recent == nil || len(f.recent) == maxWindow {
		f.recent, f.older = make(map[int]checkpoint.Record), f.recent
	}
	f.recent[r.Task] = r
}

func (f *referee) first(task int) (checkpoint.Record, bool) {
	for _, records := range []map[int]checkpoint.Record{f.awaiting, f.recent, f.older} {
		if r, ok := records[task]; ok {
			return r, true
		}
	}
	return checkpoint.Record{}, false
}
