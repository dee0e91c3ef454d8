package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/nqueens/nqueens/internal/testkit"
)

// runInProcess runs a command line, and returns its lines of stdout joined by semicolons.
func runInProcess(t *testing.T, args ...string) (stdout string, status int, message string) {
	var out, notes strings.Builder
	root := newRootCommand()
	root.SetArgs(args)
	root.SetOut(&out)
	root.SetErr(&notes)
	status, message = outcome(t.Context(), root.ExecuteContext(t.Context()))
	return strings.ReplaceAll(strings.TrimSpace(out.String()), "\n", ";"), status, message
}

// The printouts are in the shapes that public programs print and people type. Their results are model-labeled.
func TestPrintouts(t *testing.T) {
	// The table lets more be refused, but what is read today must stay so.
	refused := map[string]string{
		"dict-givens-dropped.txt":        "line 2, column 1: these squares are not a whole board",
		"star-blocked.txt":               `line 1, column 2: "*" is not a cell`,
		"checkered-blank.txt":            "line 3, column 1: this row has 2 cells",
		"json-witnesses.txt":             `line 1, column 29: the lists "Input" and "Call"`,
		"flat-bits.txt":                  "write each row on a line of its own",
		"squares-joined.txt":             `line 1: "a1b4c2d5e3" is not a board`,
		"exact-cover.txt":                `line 2, column 2: expected a square such as b4, but found "r0"`,
		"words-forbidden.txt":            `line 2, column 1: "forbidden positions: a7 b3" is in no known form`,
		"words-forbidden-chinese.txt":    `line 2, column 1: "障碍:a7 b3" is in no known form`,
		"words-given.txt":                `line 2, column 1: "first queen: b4" is in no known form`,
		"words-no-queen.txt":             `line 2, column 1: "no queen on a7" is in no known form`,
		"bad-board-in-digits.txt":        "put spaces between the digits",
		"field-colon-list.txt":           "the nearest field is excluded_antis",
		"field-above-size.txt":           "the nearest field is excluded_antis",
		"field-misspelled.json":          "the nearest field is excluded_diags",
		"equation-line.txt":              "start a title or a note with //",
		"constraint-without-numbers.txt": "start a title or a note with //",
		"crash-as-zero.txt":              "reports an error",
		"crash-as-no-boards.txt":         "reports an error",
		"traceback-line-number.txt":      "reports an error",
		"total-beside-expected.txt":      "the total may be 92, or 91",
		"totals-for-several-sizes.txt":   "the total may be 4, or 10",
		"mapping-with-none.txt":          `line 5, column 1: "row 4: column None" looks like a board`,
		"cut-digits.txt":                 `line 3, column 1: "4151" may be a board`,
	}
	table := string(testkit.Must(os.ReadFile("testdata/printouts/expected.tsv")))
	rows := strings.Split(strings.TrimSpace(strings.ReplaceAll(table, "\r", "")), "\n")[1:]
	if files := testkit.Must(os.ReadDir("testdata/printouts")); len(rows) != len(files)-1 {
		t.Errorf("%d rows for %d printouts", len(rows), len(files)-1)
	}
	for _, row := range rows {
		cells := strings.Split(row, "\t")
		name, command, wantStatus, want := cells[0], cells[1], int(cells[2][0]-'0'), cells[3]
		path := filepath.Join("testdata", "printouts", name)
		got, status, message := runInProcess(t, strings.Fields(strings.Replace(command, "FILE", path, 1))...)
		if reason, ok := refused[name]; ok {
			if cells[4] != "yes" || status != exitBad || !strings.Contains(message, reason) {
				t.Errorf("%s: status %d, %q, want a refusal with %q", name, status, message, reason)
			}
			continue
		}
		if strings.HasPrefix(command, "verify") && want == "" {
			got = ""
		} else if strings.HasPrefix(command, "verify") {
			got, _, _ = runInProcess(t, "show", path, "--format", "cols")
		}
		if status != wantStatus || status == exitDone && got != want {
			t.Errorf("%s: status %d, %q, %q, want status %d and %q", name, status, got, message, wantStatus, want)
		}
	}
}
