package checkpoint

import (
	"bufio"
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
	if _, err := out.Write(s.Identity.header()); err != nil {
		return err
	}
	err := s.eachTask(ctx, func(w StoredRecord) error {
		_, err := out.Write(checksum.line(w.text()))
		return err
	})
	if err != nil {
		return err
	}
	return out.Flush()
}

// canReplace fails unless s can be written over path without losing anything:
// neither a task, nor a count that differs from s's.
func (s *Set) canReplace(ctx context.Context, path string) error {
	size, err := sizeOf(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	if Running(path) {
		return fmt.Errorf("%s: %w", path, errInUse)
	}
	err = scanFile(path, size, func(in *scanner) error {
		if in.id != s.Identity {
			return fmt.Errorf("it holds another count, for n=%d; name another file", in.id.N)
		}
		return in.each(ctx, func(e *entry) error {
			if e.kind == recordEntry && (e.Task >= s.Plan.Len() || !s.tally.Has(e.Task)) {
				return fmt.Errorf("it holds task %d, which would be lost; merge it too, or name another file", e.Task)
			}
			return nil
		})
	})
	if errors.Is(err, ErrEmpty) {
		return nil
	} else if err != nil || slices.ContainsFunc(s.Files, func(f *File) bool { return f.Path == path }) {
		return err
	}
	both := newSet(s.Identity, s.Plan)
	for _, file := range append(slices.Clip(s.Files), &File{Path: path}) {
		if err := both.Add(ctx, file.Path); err != nil {
			return err
		}
	}
	return both.Compare(ctx)
}
