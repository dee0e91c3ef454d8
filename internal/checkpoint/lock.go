package checkpoint

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"
)

// The lock is on the checkpoint itself, so it holds under any name for the file
// and ends with its process. Locking libraries take a file's first byte, which
// on Windows would keep status from reading a running count.

var errInUse = errors.New("another process is writing this checkpoint; stop it, or use another file")

// lockForWriting waits a moment, since Running holds the lock for an instant,
// and so does a process that was just killed.
func lockForWriting(ctx context.Context, file *os.File) error {
	for range 20 {
		locked, err := tryLock(file, true)
		if err != nil {
			return fmt.Errorf("cannot lock it: %w; keep checkpoints on a file system that has locks", err)
		}
		if locked {
			return nil
		}
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		time.Sleep(50 * time.Millisecond)
	}
	return errInUse
}

// Running reports whether a process has the checkpoint open for writing.
func Running(path string) bool {
	file, err := openRegular(path, os.O_RDONLY)
	if err != nil {
		return false
	}
	defer file.Close()
	locked, err := tryLock(file, false)
	return err == nil && !locked
}
