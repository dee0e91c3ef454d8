package checkpoint

import (
	"context"
	"errors"
	"math/big"
	"slices"
	"time"

	"github.com/nqueens/nqueens/internal/count/checkerboard"
	"github.com/nqueens/nqueens/internal/published"
)

// A Status says how far a file or a count has got.
type Status struct {
	State string `json:"state"` // running, stopped, finished or failed
	Progress
	Fraction   float64 `json:"share"`
	ETASeconds float64 `json:"eta_seconds,omitempty"`
}

// A CountStatus is the status of a count, and of each of its files.
type CountStatus struct {
	N int `json:"n"`
	Status
	Confirmed      Progress         `json:"-"`
	ConfirmedShare float64          `json:"confirmed"`
	Files          []FileStatus     `json:"files"`
	Claim          *published.Claim `json:"claim,omitempty"` // only for a finished count whose total others have claimed
}

// A FileStatus is the status of the part that a file's last run was counting.
type FileStatus struct {
	Path    string `json:"path"`
	Part    string `json:"part"`
	IsAudit bool   `json:"audit,omitempty"`
	Status
	Saved time.Time `json:"saved,omitzero"`
}

// ReadCounts reads checkpoints into one set for each count. A file that cannot
// be read adds to the error, but does not hide the others.
func ReadCounts(ctx context.Context, paths ...string) (sets []*Set, err error) {
	add := func(path string) error {
		id, err := ReadIdentity(path)
		if err != nil {
			return err
		}
		if i := slices.IndexFunc(sets, func(s *Set) bool { return s.Identity == id }); i >= 0 {
			return sets[i].add(ctx, &File{Path: path})
		}
		set, err := Read(ctx, path)
		if err == nil {
			sets = append(sets, set)
		}
		return err
	}
	for _, path := range paths {
		err = errors.Join(err, add(path))
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
	}
	return sets, err
}

// Status projects the count's end at the speed of the files that are running. If
// none is, it takes the speed of those that would be resumed.
//
// If results disagree, or a finished count fails a self-check, the error says so.
// The count has then failed, and so has every finished file, since any may be at fault.
func (s *Set) Status(ctx context.Context) (CountStatus, error) {
	status := CountStatus{N: s.Identity.N, Confirmed: s.Confirmed()}
	status.ConfirmedShare = status.Confirmed.Fraction()
	err := s.Compare(ctx)
	if err == nil && s.progress.Finished() {
		var total *big.Int
		if total, _, err = s.Result(); err == nil {
			status.Claim = published.CompareWithClaim(status.N, total)
		}
	}
	failed := errors.Is(err, ErrDisagreement) || errors.Is(err, checkerboard.ErrSelfCheck)
	rates := make(map[string]float64) // by state
	for _, file := range s.Files {
		own := statusOf(file.Progress, Running(file.Path), file.Rate)
		if !file.IsAudit { // An audit brings the count no nearer to its end.
			rates[own.State] += file.Rate
		}
		if failed && (own.Finished() || len(s.Files) == 1) {
			own.State = "failed"
		}
		status.Files = append(status.Files, FileStatus{file.Path, file.Part.String(), file.IsAudit, own, file.Saved})
	}
	rate, running := rates["running"]
	if !running {
		rate = rates["stopped"]
	}
	status.Status = statusOf(s.progress, running, rate)
	if failed {
		status.State = "failed"
	}
	return status, err
}

func statusOf(progress Progress, running bool, rate float64) Status {
	s := Status{State: "stopped", Progress: progress, Fraction: progress.Fraction()}
	switch {
	case progress.Finished():
		s.State = "finished"
	case running:
		s.State = "running"
	}
	if rate > 0 {
		s.ETASeconds = float64(progress.FullCost-progress.Cost) / rate
	}
	return s
}

// StoppedParts returns, in rising order, the parts that lack tasks and that no
// process is counting. If the files were split in several ways, it takes the
// finest, which repeats the least work.
func (s *Set) StoppedParts(ctx context.Context) (indexes []int, of int, othersRunning bool, err error) {
	running := make(map[Part]bool)
	of = 1
	for _, file := range s.Files {
		if file.IsAudit {
			continue
		}
		of = max(of, file.Part.Of)
		if !file.Progress.Finished() && Running(file.Path) {
			running[file.Part] = true
		}
	}
	for index := 1; index <= of && !running[Whole]; index++ {
		progress := s.progress
		if of > 1 {
			progress, err = s.measure(ctx, Part{index, of}, s.tally.Has)
		}
		if err != nil {
			return nil, 0, false, err
		}
		if !running[Part{index, of}] && !progress.Finished() {
			indexes = append(indexes, index)
		}
	}
	return indexes, of, len(running) > 0, nil
}
