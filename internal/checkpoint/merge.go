package checkpoint

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/nqueens/nqueens/internal/atomicfile"
)

// A StoredRecord is a record with its file, its line and the run that wrote it.
type StoredRecord struct {
	Record
	Path string
	Line int
	Run  *Run
}

func (w StoredRecord) String() string {
	return fmt.Sprintf("%d in %s, line %d (%s)", w.Count, w.Path, w.Line, w.Source())
}

// ErrDisagreement is wrapped by the error for a task that has two different counts.
var ErrDisagreement = errors.New("results disagree")

// maxNamed is how many disputed tasks an error names.
const maxNamed = 20

// Compare checks that every task with several records has one count. If not, it
// reads the files again to name their sources.
func (s *Set) Compare(ctx context.Context) error {
	disputes := len(s.disputed)
	if disputes == 0 {
		return nil
	}
	tasks := slices.Sorted(maps.Keys(s.disputed))[:min(disputes, maxNamed)]
	named := make(map[int][]string)
	err := s.eachRecord(ctx, func(w StoredRecord) error {
		if slices.Contains(tasks, w.Task) {
			named[w.Task] = append(named[w.Task], w.String())
		}
		return nil
	})
	if err != nil {
		return err
	}
	var list strings.Builder
	for _, task := range tasks {
		fmt.Fprintf(&list, "  task %d: %s\n", task, strings.Join(named[task], "; "))
	}
	if disputes > maxNamed {
		fmt.Fprintf(&list, "  and %d more\n", disputes-maxNamed)
	}
	return fmt.Errorf("%w:\n%sdelete these lines and resume, which counts their tasks again; "+
		"then distrust the side that was wrong", ErrDisagreement, &list)
}

// Save writes one checkpoint that holds each of s's tasks once for each route, so that
// it confirms as much as s does. It replaces a file only if that loses nothing.
func (s *Set) Save(ctx context.Context, path string) error {
	if err := s.canReplace(ctx, path); err != nil {
		return err
	}
	return atomicfile.Write(path, func(w io.Writer) error { return s.write(ctx, w) })
}

func (s *Set) write(ctx context.Context, w io.Writer) error {
	out := bufio.NewWriter(w)
	checksum := s.Identity.checksum()
	_, _ = out.Write(s.Identity.header()) // Later writes report a failure.
	release := unknownRun.Release
	err := s.eachResult(ctx, func(w StoredRecord) error {
		if w.Run.Release != release {
			release = w.Run.Release
			_, _ = out.Write(checksum.line(Run{Began: w.Run.Began, Part: Whole, Release: release}.text()))
		}
		_, err := out.Write(checksum.line(w.text()))
		return err
	})
	return cmp.Or(err, out.Flush())
}

// canReplace fails unless s can be written over path without losing anything:
// neither a task, nor its confirmation, nor a count that differs from s's.
func (s *Set) canReplace(ctx context.Context, path string) error {
	old, err := ReadIdentity(path)
	switch {
	case Running(path):
		return fmt.Errorf("%s: %w", path, errInUse)
	case errors.Is(err, fs.ErrNotExist) || errors.Is(err, ErrEmpty):
		return nil
	case err != nil:
		return err
	case old != s.Identity:
		return fmt.Errorf("%s: it holds another count, for n=%d; name another file", path, old.N)
	}
	both := newSet(s.Plan)
	for _, file := range append(slices.Clip(s.Files), &File{Path: path}) {
		if err := both.add(ctx, &File{Path: file.Path}); err != nil {
			return err
		}
	}
	if err := both.Compare(ctx); err != nil {
		return err
	}
	if lost := both.progress.Done + both.Confirmed().Done - s.progress.Done - s.Confirmed().Done; lost > 0 {
		return fmt.Errorf("%s: %d of its results would be lost; merge it too, or name another file", path, lost)
	}
	return nil
}
