package confine

import (
	"io"
	"io/fs"
	"path/filepath"
	"sync"
	"sync/atomic"
)

// entrySize is the least that a file or folder counts for, since empty ones fill a disk too.
const entrySize = 256

// A meter counts what a program prints, and what it adds to its folder.
type meter struct {
	limit      int64
	dir        string
	sizeBefore int64
	printed    atomic.Int64
	writing    sync.Mutex // lets the caller give one writer for both streams
}

func newMeter(dir string, limit int64) *meter {
	return &meter{limit: limit, dir: dir, sizeBefore: folderSize(dir)}
}

func (m *meter) exceeded() bool {
	return over(m.printed.Load(), m.limit) || over(folderSize(m.dir)-m.sizeBefore, m.limit)
}

// folderSize leaves out what it cannot read, since files come and go while it counts.
func folderSize(dir string) (size int64) {
	// The separator makes WalkDir enter a folder that is named by a symbolic link.
	_ = filepath.WalkDir(dir+string(filepath.Separator), func(_ string, entry fs.DirEntry, err error) error {
		size += entrySize
		if err == nil && entry.Type().IsRegular() {
			if info, err := entry.Info(); err == nil {
				size += max(info.Size()-entrySize, 0)
			}
		}
		return nil
	})
	return size
}

// A stream passes on stdout or stderr, and drops what is over the limit.
type stream struct {
	meter *meter
	to    io.Writer
}

func (s stream) Write(p []byte) (int, error) {
	s.meter.writing.Lock()
	defer s.meter.writing.Unlock()
	keep := int64(len(p))
	if printed := s.meter.printed.Add(keep); over(printed, s.meter.limit) {
		keep -= printed - s.meter.limit
	}
	if s.to != nil && keep > 0 {
		_, _ = s.to.Write(p[:keep]) // An error would close the pipe, and look like the program's fault.
	}
	return len(p), nil
}
