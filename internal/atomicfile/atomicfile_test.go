package atomicfile

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func writing(text string, result error) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return errors.Join(err, result)
	}
}

func TestFailureKeepsTheOldFile(t *testing.T) {
	folder := t.TempDir()
	path := filepath.Join(folder, "board")
	if err := Write(path, writing("old", nil)); err != nil {
		t.Fatal(err)
	}
	if err := Write(path, writing("half", io.ErrUnexpectedEOF)); !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Errorf("Write = %v, want fill's error", err)
	}
	files, _ := os.ReadDir(folder)
	if got, _ := os.ReadFile(path); string(got) != "old" || len(files) != 1 {
		t.Errorf("the file holds %q among %v, want old alone", got, files)
	}
}

func TestLinkAndPermissionsSurvive(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs symbolic links and Unix permissions")
	}
	t.Chdir(t.TempDir())
	err := errors.Join(os.WriteFile("real", nil, 0o600), os.Symlink("real", "link"), Write("link", writing("new", nil)))
	if err != nil {
		t.Fatal(err)
	}
	got, _ := os.ReadFile("real")
	if info, _ := os.Stat("real"); string(got) != "new" || info.Mode().Perm() != 0o600 {
		t.Errorf("the link's target holds %q with mode %v, want new and 0600", got, info.Mode())
	}
}

func TestOpenFileIsAppendedTo(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("needs /dev/fd")
	}
	log, err := os.Create(filepath.Join(t.TempDir(), "log"))
	if err != nil {
		t.Fatal(err)
	}
	defer log.Close()
	err = errors.Join(writing("old ", nil)(log), Write(fmt.Sprint("/dev/fd/", log.Fd()), writing("new", nil)))
	if got, _ := os.ReadFile(log.Name()); string(got) != "old new" || err != nil {
		t.Errorf("the file holds %q, %v, want old new", got, err)
	}
}

func TestErrorsNameTheFile(t *testing.T) {
	folder := t.TempDir()
	for _, path := range []string{folder, filepath.Join(folder, "missing", "board")} {
		err := Write(path, writing("", nil))
		if err == nil || !strings.Contains(err.Error(), filepath.Base(path)) || strings.Contains(err.Error(), ".tmp") {
			t.Errorf("Write(%q) = %v, want an error that names it", path, err)
		}
	}
}
