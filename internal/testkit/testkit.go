// Package testkit holds what the tests of several packages share. Only tests
// import it.
package testkit

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// Must returns value, and panics on an error.
func Must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// Check ends the test on an error.
func Check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// WantError fails the test unless err's message holds want.
func WantError(t testing.TB, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("error %v, want one with %q", err, want)
	}
}

// Root returns the folder of the module under test.
func Root(t testing.TB) string {
	t.Helper()
	for dir := Must(os.Getwd()); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
	}
	t.Fatal("no folder above this one has a go.mod")
	return ""
}

// isStrict reports whether every test must run, as in CI.
func isStrict() bool { return os.Getenv("NQUEENS_NO_SKIP") == "1" }

// Missing ends a test that needs something this machine lacks. The test is skipped,
// or with NQUEENS_NO_SKIP=1 it fails.
func Missing(t testing.TB, why string) {
	t.Helper()
	if isStrict() {
		t.Fatal(why)
	}
	t.Skip(why)
}

// RunsSlow reports whether the slow tests are to run: NQUEENS_NO_SKIP=1 is set, and -short is off.
func RunsSlow() bool { return isStrict() && !testing.Short() }

// Slow skips a test that takes many seconds, unless the slow tests are to run.
func Slow(t testing.TB) {
	t.Helper()
	if !RunsSlow() {
		t.Skip("this test is slow; NQUEENS_NO_SKIP=1 runs it")
	}
}

// DataFile returns the path of a published file in ../shared/data, beside the
// repository. The name may be a glob pattern. Without ../shared the test is skipped,
// since a clone does not come with it. If only the file is absent, see [Missing].
func DataFile(t testing.TB, name string) string {
	t.Helper()
	shared := filepath.Join(Root(t), "..", "shared")
	if _, err := os.Stat(shared); err != nil {
		t.Skip("no published files: " + err.Error())
	}
	path := filepath.Join(shared, "data", name)
	if len(Must(filepath.Glob(path))) == 0 {
		Missing(t, "no published file matches "+path)
	}
	return path
}
