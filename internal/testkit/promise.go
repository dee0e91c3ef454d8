package testkit

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// KeepsPromises compares what the code offers with the lines of a list in the
// folder api. With NQUEENS_PROMISE=1 it adds what is new to the list. It never
// takes a line away.
func KeepsPromises(t testing.TB, list string, offered []string) {
	t.Helper()
	path := filepath.Join(Root(t), "api", list)
	text, err := os.ReadFile(path)
	Check(t, err)
	promised := strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' || r == '\r' })

	if os.Getenv("NQUEENS_PROMISE") == "1" {
		promised = slices.Compact(slices.Sorted(slices.Values(slices.Concat(promised, offered))))
		Check(t, os.WriteFile(path, []byte(strings.Join(promised, "\n")+"\n"), 0o666))
	}
	for _, line := range promised {
		if !slices.Contains(offered, line) {
			t.Errorf("api/%s promises this, but it is gone or has changed:\n%s", list, line)
		}
	}
	for _, line := range offered {
		if !slices.Contains(promised, line) {
			t.Errorf("api/%s lacks this; to promise it for good, run NQUEENS_PROMISE=1 go test -run Promises ./...\n%s",
				list, line)
		}
	}
}
