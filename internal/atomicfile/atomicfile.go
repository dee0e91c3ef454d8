// Package atomicfile writes a file whole or not at all.
package atomicfile

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Write calls fill with a temporary file beside path, which replaces path only
// if fill succeeds and the data has reached the disk. A replaced file keeps its
// permissions, and a symbolic link keeps pointing at it. A device or a pipe,
// such as /dev/null, cannot be replaced and is written directly.
func Write(path string, fill func(io.Writer) error) error {
	if IsStream(path) {
		return writeDirectly(path, fill)
	}
	old, err := os.Stat(path)
	switch {
	case err == nil:
		// Renaming would get around a file's being read-only.
		if err := writeDirectly(path, func(io.Writer) error { return nil }); err != nil {
			return err
		}
	case !errors.Is(err, fs.ErrNotExist):
		return cannotWrite(path, err)
	}
	target := FollowLinks(path)
	folder, _ := filepath.Split(target)
	// os.CreateTemp would ignore the umask and make the file private.
	temp, err := os.OpenFile(folder+".nqueens-"+rand.Text()+".tmp", os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return cannotWrite(path, err)
	}
	defer os.Remove(temp.Name())
	defer temp.Close()
	if old != nil {
		// Some file systems have no permissions to keep.
		_ = temp.Chmod(old.Mode().Perm())
	}
	err = fill(temp)
	if failed, ok := errors.AsType[*fs.PathError](err); ok && failed.Path == temp.Name() {
		return cannotWrite(path, err) // The user knows the file only by the name that they chose.
	} else if err != nil {
		return err
	}
	if err := errors.Join(temp.Sync(), temp.Close()); err != nil {
		return cannotWrite(path, err)
	}
	if err := os.Rename(temp.Name(), target); err != nil {
		return cannotWrite(path, err)
	}
	SyncFolder(target)
	return nil
}

// IsStream reports whether [Write] writes to path directly, so that a failure cannot take the data back.
func IsStream(path string) bool {
	info, err := os.Stat(path)
	return err == nil && (!info.Mode().IsRegular() || namesOpenFile(path))
}

// namesOpenFile reports whether path is like /dev/stdout, which may lead to a
// file that the shell is appending to.
func namesOpenFile(path string) bool {
	return strings.HasPrefix(path, "/dev/std") || strings.HasPrefix(path, "/dev/fd/") ||
		strings.HasPrefix(path, "/proc/")
}

func writeDirectly(path string, fill func(io.Writer) error) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return cannotWrite(path, err)
	}
	defer file.Close()
	if err := fill(file); err != nil {
		return err
	}
	return file.Close()
}

// FollowLinks returns the file that path names, even if that does not exist yet.
func FollowLinks(path string) string {
	const maxLinks = 255
	for range maxLinks {
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		if !filepath.IsAbs(target) {
			// Join would drop "folder/..", which is wrong when folder is a link too.
			folder, _ := filepath.Split(path)
			target = folder + target
		}
		path = target
	}
	return path
}

// SyncFolder makes the name of a new or renamed file survive a power cut, on systems that can.
func SyncFolder(file string) {
	name, _ := filepath.Split(FollowLinks(file))
	folder, err := os.Open(name + ".")
	if err == nil {
		_ = folder.Sync()
		folder.Close()
	}
}

func cannotWrite(path string, err error) error {
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		err = failed.Err
	}
	return fmt.Errorf("cannot write %q: %w", path, err)
}
