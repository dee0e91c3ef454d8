package web

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/nqueens/nqueens/internal/grade"
	"github.com/nqueens/nqueens/internal/testkit"
)

// verdictOn sums up the reply to a paste in a line, in which a size has + if its output is right.
func verdictOn(t *testing.T, query, text string) string {
	var reply struct {
		reading
		Error string
	}
	testkit.Check(t, json.Unmarshal(newServer("").record(newRequest("/api/read?"+query, text)).Body.Bytes(), &reply))
	g := reply.Grading
	switch {
	case reply.Error != "":
		return "error: " + reply.Error
	case g == nil:
		return fmt.Sprintf("position: %d of %d, %d invalid", len(reply.Position.Queens), reply.Position.N, reply.Invalid)
	}
	words := []string{map[bool]string{true: "right", false: "wrong"}[g.Valid], g.Task}
	for _, size := range g.Sizes {
		words = append(words, fmt.Sprint(size.N, map[bool]string{true: "+", false: "-"}[size.Valid]))
	}
	return strings.Join(append(words, slices.Sorted(maps.Keys(g.Lessons))...), " ") + "."
}

func TestPasteFindsTheTaskAndTheSizes(t *testing.T) {
	const four, six = "1 3 0 2\n2 0 3 1\n", "1 3 5 0 2 4\n2 5 1 4 0 3\n3 0 4 1 5 2\n4 2 0 5 3 1\n"
	for _, test := range [][3]string{
		{"", "92", "right count 8+."},
		{"", "91", "wrong count 8-."},
		{"open=12", "14,200", "right count 12+."},
		{"open=16", "14772512", "right count 16+."},
		{"open=20", "39029188884\n", "right count 20+."},
		{"", "2413", "or a board with a digit for each column"},
		{"", "15863724", "or a board with a digit for each column"},
		{"", "724", "724 is the total for n = 10"},
		{"", "total = 0", "0 is the total for n = 2"},
		{"n=8", "724", "wrong count 8-."},
		{"", "n = 8\nSolutions: 92", "right count 8+."},
		{"", "n = 4\n4", "wrong count 4-."},
		{"", "8皇后共有92种解法", "right count 8+."},
		{"", "4 2\n5 10\n6 5", "wrong count 4+ 5+ 6-."},
		{"", "8 queens\n4: 3\n8: 92", "wrong count 4- 8+."},
		{"", "n = 30\nTotal: 5 solutions", "up to 27"},
		{"", "n = 5\n12", "wrong count 5-."},
		{"", "n=5: 12\nn=7: 46", "wrong count 5- 7- mirror."},
		{"", "n = 1\n1\nn = 2\n1\nn = 3\n1\nn = 4\n3\nn = 5\n13\nn = 6\n17", "stale-state."},

		{"", four + six, "right all 4+ 6+."},
		{"", four + "Total: 3", "wrong all 4-."},
		{"", "1 3 0 2\nTotal: 1", "wrong all 4-."},
		{"", `[[".Q..","...Q","Q...","..Q."]]`, "wrong all 4-."},
		{"", "n = 2\nn = 4\n" + four + "n = 6\n", "wrong all 2+ 4+ 6-."},
		{"", "n = 4\n" + four + six, "wrong all 4-."},
		{"", "n = 4\n[[],[]]\nn = 6\n[[],[],[],[]]", "wrong all 4- 6- same-list."},
		{"", four + "Found 2 solutions for n = 4\n" + six + "Found 4 solutions for n = 6", "right all 4+ 6+."},
		{"", "Enter n: 6\n" + six + "Enter n: 4\n" + four, "right all 6+ 4+."},
		{"task=some", six + "1 3 0 2", "right some 0+."},
		{"task=some&n=6", six + "1 3 0 2", "wrong some 6-."},
		{"task=count", "0 0 0 0\n2 0 3 1\nn = 4: 2 solutions", "right count 4+."},
		{"ignore=^debug.*", "debug n = 9\n" + four, "right all 4+."},

		// None of these shows which size each line belongs to.
		{"", six + four, "line 5: it is unclear"},
		{"", four + six + "[]", "line 7: it is unclear"},
		{"", "8 Queens\n" + four, "line 2: it is unclear"},
		{"", "n = 4\n" + four + "n = 6\n" + six + "n = 4\n", "line 9: it is unclear"},
		{"", "Total: 2\n" + four + "Total: 4\n" + six, "cannot tell"},
		{"", "n = 4\n" + four + "n = 6\nSegmentation fault", "line 5: \"Segmentation fault\" reports an error"},
		{"", ".Q..\n...Q\nQ..\n..Q.\nTotal: 2", "this row has 3 cells"},

		{"open=6", "b4 d5", "position: 2 of 6"},
		{"", "a1", "position: 1 of 8"},
		{"", "b4 d3 a2 c1", "position: 4 of 4"},
		{"open=4", "b4 d5", "off the 4 × 4 board"},
		{"", "n = 8", "position: 0 of 8"},
	} {
		if got := verdictOn(t, test[0], test[1]); !strings.Contains(got, test[2]) {
			t.Errorf("%q with %q gives %q, want %q", test[1], test[0], got, test[2])
		}
	}
}

func TestPasteReadsEveryLineBreakAlike(t *testing.T) {
	const text = "n = 4\n1 3 0 2\n2 0 3 1\nn = 6\n1 3 5 0 2 4\n"
	variants := []string{"\xff\xfe" + strings.Join(strings.Split(text, ""), "\x00") + "\x00"}
	for _, lineBreak := range []string{"\n", "\r\n", "\r", "\u0085", "\u2028", "\u2029"} {
		variants = append(variants, strings.ReplaceAll(text, "\n", lineBreak))
	}
	for _, variant := range variants {
		if got, want := verdictOn(t, "", variant), "wrong all 4+ 6-"; !strings.HasPrefix(got, want) {
			t.Errorf("%q gives %q, want %q", variant, got, want)
		}
	}
}

func FuzzSplit(f *testing.F) {
	f.Add("n = 4\n1 3 0 2\n2 0 3 1\nn = 5\n0 2 4 1 3\nTotal: 10\n")
	f.Add("Q\r\r.Q..\r...Q\rQ...\r..Q.\r")
	f.Add("4: 2\n5: 10\n[[\".Q..\",\"...Q\",\"Q...\",\"..Q.\"]]\n[]\n")
	f.Fuzz(func(t *testing.T, text string) {
		parts, _, err := new(grade.Grader).Split(t.Context(), []byte(text))
		if err == nil && len(parts) == 0 {
			t.Errorf("%q has no part, so nothing in it would be found wrong", text)
		}
	})
}

// table returns the rows of a published file of expectations, and its folder.
func table(t *testing.T, name string) (rows [][]string, folder string) {
	path := testkit.DataFile(t, name)
	for line := range strings.Lines(string(testkit.Must(os.ReadFile(path)))) {
		rows = append(rows, strings.Split(strings.TrimRight(line, "\n"), "\t"))
	}
	return rows[1:], filepath.Dir(path)
}

func TestPasteAgreesWithVerify(t *testing.T) {
	rows, folder := table(t, "printouts/expected.tsv")
	for _, row := range rows {
		words, text := strings.Fields(row[1]), string(testkit.Must(os.ReadFile(filepath.Join(folder, row[0]))))
		if words[0] != "verify" {
			continue
		}
		g, query := grade.Grader{}, "task=some"
		if task, ok := strings.CutPrefix(words[1], "--"); ok {
			g.Task, g.N = tasks[task], testkit.Must(strconv.Atoi(words[2]))
			query = fmt.Sprintf("task=%s&n=%d", task, g.N)
		}
		want := "error"
		if report, err := g.Check(t.Context(), "", strings.NewReader(text)); err == nil {
			want = map[bool]string{true: "right", false: "wrong"}[report.Valid]
		}
		if got := verdictOn(t, query, text); !strings.HasPrefix(got, want) {
			t.Errorf("%s with %s gives %q, want %s", row[0], query, got, want)
		}
		got := verdictOn(t, "", text)
		if row[2] != "0" && (strings.HasPrefix(got, "right") || strings.HasSuffix(got, " 0 invalid")) {
			t.Errorf("%s is wrong, but gives %q", row[0], got)
		}
	}
}

func TestPasteShowsTheCommandForSource(t *testing.T) {
	rows, folder := table(t, "programs/expected.tsv")
	for _, row := range rows {
		got := verdictOn(t, "", string(testkit.Must(os.ReadFile(filepath.Join(folder, row[0])))))
		if want := "nqueens judge queens" + filepath.Ext(strings.TrimSuffix(row[0], ".txt")); !strings.HasSuffix(strings.ToLower(got), want) {
			t.Errorf("%s gives %q, want %q", row[0], got, want)
		}
	}
}

func TestPasteNamesTheCausesThatJudgeDoes(t *testing.T) {
	testkit.Slow(t)
	rows, _ := table(t, "programs/expected.tsv")
	for _, row := range rows {
		if row[1] != "leetcode52" || row[5] == "" {
			continue
		}
		var text string
		for i, total := range strings.Split(row[5], ",")[:9] {
			text += fmt.Sprintf("n = %d\n%s\n", i+1, total)
		}
		got := verdictOn(t, "", text)
		if strings.HasPrefix(got, "right") != (row[2] == "accepted") || !strings.Contains(got, row[4]) {
			t.Errorf("the totals of %s give %q, want %s %s", row[0], got, row[2], row[4])
		}
	}
}
