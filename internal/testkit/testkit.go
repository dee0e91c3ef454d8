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

// DataFile returns the path of a published file in ../shared/data, beside the
// repository. Without that folder, the test is skipped.
func DataFile(t testing.TB, name string) string {
	t.Helper()
	folder := filepath.Join(Root(t), "..", "shared", "data")
	if _, err := os.Stat(folder); err != nil {
		t.Skip("no published files: " + err.Error())
	}
	return filepath.Join(folder, name)
}
