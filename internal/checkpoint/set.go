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
	"github.com/nqueens/nqueens/internal/count/plan"
)

// A Set is the finished tasks that one or more checkpoints of a count hold. It
// keeps a few bits for each task, and reads the files again for anything more.
type Set struct {
	Identity Identity
	Plan     *plan.Plan
	Files    []*File

	tally    *plan.Tally
	progress Progress
	repeated bitset.Set // tasks with more than one record; nil if there is none
	parts    [][]int    // the tasks of each part, for the number of parts last asked about
}

// A File describes one of the checkpoints in a set.
type File struct {
	Path     string
	Part     Part      // of its last run
	Progress Progress  // through that part
	Rate     float64   // cost per second, in the last run that shows any work; 0 if unknown
	Saved    time.Time // the last time that it mentions; zero if none
	Torn     bool      // its last record was torn, and is ignored

	locked       *os.File // the descriptor to read through, if this process is writing it
	size         int64    // without a torn record
	unterminated bool     // its last line lacks a newline
	encoded      bool     // its bytes are not its text, because of a byte order mark
}

// Progress says how much of a count, or of a part, is done.
type Progress struct {
	Done     int    `json:"tasks_done"`
	Tasks    int    `json:"tasks"`
	Cost     uint64 `json:"-"`
	FullCost uint64 `json:"-"`
}

func (p *Progress) add(cost uint64) { p.Done, p.Cost = p.Done+1, p.Cost+cost }

// Finished reports whether every task is done.
func (p Progress) Finished() bool { return p.Done == p.Tasks }

// Fraction returns how much of the work is done, from 0 to 1.
func (p Progress) Fraction() float64 {
	if p.Finished() {
		return 1
	}
	return float64(p.Cost) / float64(max(p.FullCost, 1))
}

// Percent rounds the fraction down, so that 100.0% means finished.
func (p Progress) Percent() string {
	permille := int(p.Fraction() * 1000)
	if !p.Finished() {
		permille = min(permille, 999)
	}
	return fmt.Sprintf("%.1f%%", float64(permille)/10)
}

func (p Progress) String() string {
	return fmt.Sprintf("%d of %d tasks (%s of the work)", p.Done, p.Tasks, p.Percent())
}

func newSet(p *plan.Plan) *Set {
	return &Set{
		Identity: Identify(p), Plan: p, tally: plan.NewTally(p),
		progress: Progress{Tasks: p.Len(), FullCost: p.TotalCost()},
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
	file.Part = Whole
	whole := Progress{Tasks: s.progress.Tasks, FullCost: s.progress.FullCost}
	held := bitset.New(s.Plan.Len())
	var runBegan time.Time
	var runCost uint64
	err := in.each(ctx, func(e *entry) error {
		switch e.kind {
		case runEntry:
			file.Part = e.part
			file.Saved = e.when
			runBegan, runCost = e.when, 0
		case timeEntry:
			file.Saved = e.when
			if cost := max(runCost, e.cost); cost > 0 && !runBegan.IsZero() && e.when.After(runBegan) {
				file.Rate = float64(cost) / e.when.Sub(runBegan).Seconds()
			}
		case recordEntry:
			cost, err := s.take(e.Record)
			if err != nil {
				return fmt.Errorf("line %d: %w; delete that line to go on without it", in.line, err)
			}
			runCost += cost
			if held.Add(e.Task) {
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

// take adds a record to the tally, or else notes the repeat, and returns the task's cost.
func (s *Set) take(r Record) (cost uint64, err error) {
	if err := s.Plan.CheckCount(r.Task, r.Count); err != nil {
		return 0, err
	}
	cost = s.Plan.Cost(r.Task)
	if s.tally.Has(r.Task) {
		if s.repeated == nil {
			s.repeated = bitset.New(s.Plan.Len())
		}
		s.repeated.Add(r.Task)
		return cost, nil
	}
	s.progress.add(cost)
	return cost, s.tally.Add(r.Task, r.Count)
}

func (s *Set) tasksOf(ctx context.Context, part Part) (tasks []int, err error) {
	if len(s.parts) != part.Of {
		s.parts, err = s.Plan.Parts(ctx, part.Of)
		if err != nil {
			return nil, err
		}
	}
	return s.parts[part.Index-1], nil
}

// measure calls done for each task of a part, and adds up the answers.
func (s *Set) measure(ctx context.Context, part Part, done func(task int) bool) (p Progress, err error) {
	tasks, err := s.tasksOf(ctx, part)
	for _, task := range tasks {
		if ctx.Err() != nil {
			return p, context.Cause(ctx)
		}
		cost := s.Plan.Cost(task)
		p.Tasks++
		p.FullCost += cost
		if done(task) {
			p.add(cost)
		}
	}
	return p, err
}

// Progress returns how much of the whole count is done.
func (s *Set) Progress() Progress { return s.progress }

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
			return in.each(ctx, func(e *entry) error {
				if e.kind != recordEntry {
					return nil
				}
				if e.Task >= s.Plan.Len() {
					return errReplaced
				}
				visitErr = visit(StoredRecord{e.Record, file.Path, in.line})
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

// eachTask is eachRecord without the repeats.
func (s *Set) eachTask(ctx context.Context, visit func(StoredRecord) error) error {
	seen := bitset.New(s.Plan.Len())
	return s.eachRecord(ctx, func(w StoredRecord) error {
		if !seen.Add(w.Task) {
			return nil
		}
		return visit(w)
	})
}
