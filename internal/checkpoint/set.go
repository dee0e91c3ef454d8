package checkpoint

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"os"
	"time"

	"github.com/nqueens/nqueens/internal/bitset"
	"github.com/nqueens/nqueens/internal/count"
	"github.com/nqueens/nqueens/internal/count/plan"
)

// A Set is the finished tasks that one or more checkpoints of a count hold. It
// keeps each task's count, and reads the files again for anything more.
type Set struct {
	Identity Identity
	Plan     *plan.Plan
	Files    []*File

	tally    *plan.Tally
	progress Progress
	counts   []uint64     // from the first record of each task
	routes   routeSet     // by which the tasks were computed
	disputed map[int]bool // the tasks that have two different counts
	parts    [][]int      // the tasks of each part, for the number of parts last asked about
}

// A routeSet holds the tasks that have a direct record, and those that have a turned one.
type routeSet [2]bitset.Set

func newRouteSet(tasks int) routeSet { return routeSet{bitset.New(tasks), bitset.New(tasks)} }

// A File describes one of the checkpoints in a set.
type File struct {
	Path     string
	Run                // its last
	Progress Progress  // through that run's part
	Rate     float64   // cost per second, in the last run that shows any work; 0 if unknown
	Saved    time.Time // the last time that it mentions; zero if none
	Torn     bool      // its last record was torn, and is ignored

	locked       *os.File // the descriptor to read through, if this process is writing it
	size         int64    // without a torn record
	unterminated bool     // its last line lacks a newline
	encoded      bool     // its bytes are not its text, because of a byte order mark
}

func newSet(p *plan.Plan) *Set {
	return &Set{
		Identity: Identify(p), Plan: p, tally: plan.NewTally(p),
		progress: noProgress(p), counts: make([]uint64, p.Len()),
		routes: newRouteSet(p.Len()), disputed: make(map[int]bool),
	}
}

// Read reads checkpoints that belong to one count. Call Compare before trusting the result.
func Read(ctx context.Context, paths ...string) (*Set, error) {
	set := new(Set)
	for _, path := range paths {
		if err := set.add(ctx, &File{Path: path}); err != nil {
			return nil, err
		}
	}
	return set, nil
}

// add reads one more checkpoint. The first one says which count s belongs to.
// If it fails, s may hold some of the file's sound records.
func (s *Set) add(ctx context.Context, file *File) error {
	return file.scan(func(in *scanner) error {
		switch {
		case s.Plan == nil:
			p, err := in.id.Plan()
			if err != nil {
				return err
			}
			*s = *newSet(p)
		case in.id.N != s.Identity.N:
			return fmt.Errorf("it is for n=%d, but the files before it are for n=%d; name the files of one count",
				in.id.N, s.Identity.N)
		case in.id != s.Identity:
			return fmt.Errorf("it follows plan %d with fingerprint %s, "+
				"but the files before it follow plan %d with fingerprint %s, so their tasks differ",
				in.id.PlanVersion, in.id.Fingerprint, s.Identity.PlanVersion, s.Identity.Fingerprint)
		}
		return s.load(ctx, file, in)
	})
}

func (s *Set) load(ctx context.Context, file *File, in *scanner) error {
	file.Run = unknownRun
	whole := noProgress(s.Plan)
	held := bitset.New(s.Plan.Len())
	var runCost uint64
	err := in.each(ctx, func(e *entry) error {
		switch e.kind {
		case runEntry:
			file.Run = *e.run
			file.Saved = e.when
			runCost = 0
		case timeEntry:
			file.Saved = e.when
			if cost := max(runCost, e.cost); cost > 0 && !file.Began.IsZero() && e.when.After(file.Began) {
				file.Rate = float64(cost) / e.when.Sub(file.Began).Seconds()
			}
		case recordEntry:
			cost, err := s.take(e.Record)
			if err != nil {
				return fmt.Errorf("line %d: %w; delete that line to go on without it", in.line, err)
			}
			if held.Add(e.Task) {
				runCost += cost
				whole.add(cost)
			}
		}
		return nil
	})
	file.Progress = whole
	if err == nil && file.Part != Whole {
		file.Progress, err = s.measure(ctx, file.Part, held.Has)
	}
	if err != nil {
		return err
	}
	file.size = in.sound
	file.unterminated = in.unterminated
	file.Torn = in.torn
	file.encoded = in.read != in.fileSize
	s.Files = append(s.Files, file)
	return nil
}

// take adds a record to the tally, or else compares it with the first, and returns the task's cost.
func (s *Set) take(r Record) (cost uint64, err error) {
	if err := s.Plan.CheckCount(r.Task, r.Count); err != nil {
		return 0, err
	}
	cost = s.Plan.Cost(r.Task)
	s.routes[r.Route].Add(r.Task)
	if s.tally.Has(r.Task) {
		if r.Count != s.counts[r.Task] {
			s.disputed[r.Task] = true
		}
		return cost, nil
	}
	s.counts[r.Task] = r.Count
	s.progress.add(cost)
	return cost, s.tally.Add(r.Task, r.Count)
}

// measure calls done for each task of a part, and adds up the answers.
func (s *Set) measure(ctx context.Context, part Part, done func(task int) bool) (p Progress, err error) {
	if len(s.parts) != part.Of {
		s.parts, err = s.Plan.Parts(ctx, part.Of)
		if err != nil {
			return p, err
		}
	}
	for _, task := range s.parts[part.Index-1] {
		if ctx.Err() != nil {
			return p, context.Cause(ctx)
		}
		p.include(s.Plan.Cost(task), done(task))
	}
	return p, nil
}

// choose returns a test for the tasks of a part, and how much of the part is done.
func (s *Set) choose(ctx context.Context, part Part) (inPart func(task int) bool, p Progress, err error) {
	if part == Whole {
		return func(int) bool { return true }, s.progress, nil
	}
	tasks := bitset.New(s.Plan.Len())
	p, err = s.measure(ctx, part, func(task int) bool {
		tasks.Add(task)
		return s.tally.Has(task)
	})
	s.parts = nil // large, and not needed again
	return tasks.Has, p, err
}

// Progress returns how much of the whole count is done.
func (s *Set) Progress() Progress { return s.progress }

// Confirmed returns how much of the whole count was computed by both routes, with one result.
func (s *Set) Confirmed() Progress {
	confirmed := noProgress(s.Plan)
	for task := range s.Plan.Len() {
		if s.isConfirmed(task) {
			confirmed.add(s.Plan.Cost(task))
		}
	}
	return confirmed
}

func (s *Set) isConfirmed(task int) bool {
	return s.routes[count.Direct].Has(task) && s.routes[count.Turned].Has(task) && !s.disputed[task]
}

// Result returns the finished count, after the self-checks.
func (s *Set) Result() (total, unique *big.Int, err error) { return s.tally.Result() }

// eachRecord reads the files again, and calls visit with every record and its place.
func (s *Set) eachRecord(ctx context.Context, visit func(StoredRecord) error) error {
	for _, file := range s.Files {
		var visitErr error
		err := file.scan(func(in *scanner) error {
			if in.id != s.Identity {
				return errReplaced
			}
			run := &unknownRun
			return in.each(ctx, func(e *entry) error {
				if e.kind != recordEntry {
					run = cmp.Or(e.run, run)
					return nil
				}
				if e.Task >= s.Plan.Len() {
					return errReplaced
				}
				visitErr = visit(StoredRecord{e.Record, file.Path, in.line, run})
				return visitErr
			})
		})
		if err != nil {
			return cmp.Or(visitErr, context.Cause(ctx), err)
		}
	}
	return nil
}

var errReplaced = errors.New("it was replaced while it was being read; try again")

// eachResult is eachRecord without the repeats. It visits a task once for each route.
func (s *Set) eachResult(ctx context.Context, visit func(StoredRecord) error) error {
	seen := newRouteSet(s.Plan.Len())
	return s.eachRecord(ctx, func(w StoredRecord) error {
		if !seen[w.Route].Add(w.Task) {
			return nil
		}
		return visit(w)
	})
}
