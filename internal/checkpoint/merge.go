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
	"github.com/nqueens/nqueens/internal/bitset"
)

// A StoredRecord is a record with its file and line.
type StoredRecord struct {
	Record
	Path string
	Line int
}

func (w StoredRecord) String() string {
	return fmt.Sprintf("%d in %s, line %d (%s)", w.Count, w.Path, w.Line, w.Source())
}

// ErrDisagreement is wrapped by the error for a task that has two different counts.
var ErrDisagreement = errors.New("results disagree")

// maxNamed is how many disputed tasks an error names.
const maxNamed = 20

// Compare checks that every task with several records has one count. Only if
// there are such tasks does it read the files again, with 8 bytes a task.
func (s *Set) Compare(ctx context.Context) error {
	if s.repeated == nil {
		return nil
	}
	first := make([]uint64, s.Plan.Len())
	seen, disputed := bitset.New(s.Plan.Len()), bitset.New(s.Plan.Len())
	named := make(map[int][]string)
	disputes := 0
	err := s.eachRecord(ctx, func(w StoredRecord) error {
		switch {
		case !s.repeated.Has(w.Task):
		case seen.Add(w.Task):
			first[w.Task] = w.Count
		case w.Count != first[w.Task] && disputed.Add(w.Task):
			disputes++
			if disputes <= maxNamed {
				named[w.Task] = nil
			}
		}
		return nil
	})
	if err != nil || disputes == 0 {
		return err
	}
	err = s.eachRecord(ctx, func(w StoredRecord) error {
		if records, ok := named[w.Task]; ok {
			named[w.Task] = append(records, w.String())
		}
		return nil
	})
	if err != nil {
		return err
	}
	var list strings.Builder
	for _, task := range slices.Sorted(maps.Keys(named)) {
		fmt.Fprintf(&list, "  task %d: %s\n", task, strings.Join(named[task], "; "))
	}
	if disputes > maxNamed {
		fmt.Fprintf(&list, "  and %d more\n", disputes-maxNamed)
	}
	return fmt.Errorf("%w:\n%sdelete these lines and resume, which counts their tasks again; "+
		"then distrust the side that was wrong", ErrDisagreement, &list)
}

// Save writes one checkpoint that holds each of s's tasks once. It replaces a
// file only if that loses nothing.
func (s *Set) Save(ctx context.Context, path string) error {
	if err := s.canReplace(ctx, path); err != nil {
		return err
	}
	return atomicfile.Write(path, func(w io.Writer) error { return s.write(ctx, w) })
}

func (s *Set) write(ctx context.Context, w io.Writer) error {
	out := bufio.NewWriter(w)
	checksum := s.Identity.checksum()
	_, _ = out.Write(s.Identity.header()) // Flush reports a failure
	err := s.eachTask(ctx, func(w StoredRecord) error {
		_, err := out.Write(checksum.line(w.text()))
		return err
	})
	return cmp.Or(err, out.Flush())
}

// canReplace fails unless s can be written over path without losing anything:
// neither a task, nor a count that differs from s's.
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
	if lost := both.progress.Done - s.progress.Done; lost > 0 {
		return fmt.Errorf("%s: %d of its tasks would be lost; merge it too, or name another file", path, lost)
	}
	return both.Compare(ctx)
}
