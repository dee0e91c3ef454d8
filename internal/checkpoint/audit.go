package checkpoint

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"

	"github.com/nqueens/nqueens/internal/count"
)

// AuditOptions say which tasks an audit recomputes.
type AuditOptions struct {
	Part   Part
	Task   *int    // the only one to take; nil for those of the part
	Sample int     // how many to take at random; 0 for all
	Seed   *uint64 // of the sample; nil for that of the audit that is resumed, or else a random one

	// Resumes is the path of the audit's own checkpoint, if it has one. The tasks that
	// are there belong to the audit too, so that no difference is forgotten.
	Resumes string
}

// An Audit is the records of a count that are to be computed again, each by its other route.
type Audit struct {
	Seed uint64 // the same seed picks the same tasks of the same file

	set     *Set
	records map[int]StoredRecord
}

// NewAudit picks tasks in one pass, each sample equally likely (Knuth's algorithm S).
func (s *Set) NewAudit(ctx context.Context, opts AuditOptions) (*Audit, error) {
	a := &Audit{Seed: uint64(rand.Uint32()), set: s, records: make(map[int]StoredRecord)}
	resumed := func(int) bool { return false }
	// If the file cannot be resumed, Open says why.
	if earlier, err := Read(ctx, opts.Resumes); err == nil && earlier.Identity == s.Identity && earlier.Files[0].IsAudit {
		a.Seed = earlier.Files[0].Seed
		resumed = earlier.tally.Has
	}
	a.Seed = *cmp.Or(opts.Seed, &a.Seed)
	isCandidate, candidates, err := s.choose(ctx, opts.Part)
	if err != nil {
		return nil, err
	}
	left := candidates.Done
	if task := opts.Task; task != nil {
		if *task >= s.Plan.Len() || !s.tally.Has(*task) {
			return nil, fmt.Errorf("the file has no task %d; it holds %d of the tasks 0 to %d",
				*task, s.progress.Done, s.Plan.Len()-1)
		}
		isCandidate = func(other int) bool { return other == *task }
		left = 1
	}
	random := rand.New(rand.NewPCG(a.Seed, 0))
	wanted := cmp.Or(opts.Sample, left)
	return a, s.eachResult(ctx, func(w StoredRecord) error {
		// Of two records we take the direct one, so that the audit also confirms the count's own files.
		if w.Route == count.Turned && s.routes[count.Direct].Has(w.Task) {
			return nil
		}
		picked := false
		if isCandidate(w.Task) {
			if left == 0 {
				return errReplaced
			}
			picked = random.IntN(left) < wanted
			left--
		}
		if picked {
			wanted--
		}
		if picked || resumed(w.Task) {
			a.records[w.Task] = w
		}
		return nil
	})
}

// Len returns the number of tasks in the audit.
func (a *Audit) Len() int { return len(a.records) }

// Record returns the record that is to be confirmed, if the task is in the audit. A nil audit has no tasks.
func (a *Audit) Record(task int) (r StoredRecord, chosen bool) {
	if a != nil {
		r, chosen = a.records[task]
	}
	return r, chosen
}
