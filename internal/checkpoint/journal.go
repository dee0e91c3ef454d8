package checkpoint

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"github.com/nqueens/nqueens/internal/atomicfile"
)

// A RescueError says that a checkpoint lost its path during a count and could
// not be written back there. Its finished tasks are in another file.
type RescueError struct {
	Cause error
	Path  string // of that file
}

func (e RescueError) Error() string { return e.Cause.Error() }

// ErrLost is wrapped by the error for a checkpoint whose saved tasks may be gone.
var ErrLost = errors.New("the tasks that it no longer holds must be counted again")

// A journal is a locked file that is only appended to. The lock does not stop rm
// or mv, so a journal also sees to it that its path leads to all that was written.
// It is safe for concurrent use.
//
// It reads and writes through the one descriptor that holds the lock, since on SMB
// mounts the lock shuts out every other descriptor.
type journal struct {
	path string
	warn func(what string)

	syncing sync.Mutex // held during a sync, so that a slow disk does not hold up writes
	mu      sync.Mutex
	file    *os.File // replaced only under both locks
	size    int64
	failure error // the first one; nothing is written after it
}

// write appends whole lines. A failure may leave the last of them torn.
func (j *journal) write(lines []byte) error {
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.failure != nil || j.checkSize() != nil {
		return j.failure
	}
	written, err := j.file.Write(lines)
	j.size += int64(written)
	return j.fail(err)
}

// checkSize fails if someone else has cut or extended the file. It also moves to
// the end, since Windows cannot truncate a file that was opened for appending.
func (j *journal) checkSize() error {
	end, err := j.file.Seek(0, io.SeekEnd)
	if err != nil || end != j.size {
		j.failure = fmt.Errorf("%s was changed by another process; %w", j.path, ErrLost)
		return j.failure
	}
	return nil
}

// fail remembers the first failure, and returns it.
func (j *journal) fail(err error) error {
	if j.failure == nil && err != nil {
		j.failure = fmt.Errorf("cannot save: %w", err)
	}
	return j.failure
}

// sync returns once the disk holds every line, under the journal's path.
func (j *journal) sync() error {
	j.syncing.Lock()
	defer j.syncing.Unlock()
	err := j.file.Sync()
	j.mu.Lock()
	defer j.mu.Unlock()
	_, rescued := errors.AsType[RescueError](j.failure)
	if rescued || j.checkSize() != nil {
		return j.failure
	}
	ours, errOurs := j.file.Stat()
	named, errNamed := os.Stat(j.path)
	if errOurs != nil || errNamed != nil || !os.SameFile(ours, named) {
		j.restore()
	}
	return j.fail(err)
}

// restore copies the open file back to its path, and goes on there. If the path is
// taken or its folder is gone, it copies the file elsewhere, and the journal fails.
func (j *journal) restore() {
	file, err := os.OpenFile(atomicfile.FollowLinks(j.path), os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o666)
	if err == nil {
		err = j.moveTo(file)
	}
	if err == nil {
		j.warn("it was moved or deleted, so the finished tasks were written back to this path")
		return
	}
	cause := fmt.Errorf("%s was moved or deleted, and cannot be written again: %w", j.path, err)
	if errors.Is(err, fs.ErrExist) {
		cause = fmt.Errorf("%s was replaced by another file", j.path)
	}
	j.failure = fmt.Errorf("%w; %w", cause, ErrLost)
	for _, folder := range []string{filepath.Dir(j.path), os.TempDir()} {
		file, err := os.CreateTemp(folder, "rescued-*.ckpt")
		if err == nil && j.moveTo(file) == nil {
			j.failure = RescueError{cause, file.Name()}
			return
		}
	}
}

// moveTo copies the journal into a new file, which takes the place of the open one.
// If that fails, it removes the new file.
func (j *journal) moveTo(file *os.File) error {
	if err := lockForWriting(context.Background(), file); err != nil {
		file.Close()
		return err
	}
	_, err := io.CopyN(file, io.NewSectionReader(j.file, 0, j.size), j.size)
	if err := errors.Join(err, file.Sync()); err != nil {
		file.Close()
		_ = os.Remove(file.Name()) // If this fails too, the file is merely a shorter checkpoint.
		return err
	}
	atomicfile.SyncFolder(file.Name())
	j.file.Close()
	j.file = file
	return nil
}
