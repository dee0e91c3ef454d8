package grade_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/internal/grade"
	"github.com/nqueens/nqueens/internal/testkit"
)

// A program is a student's backtracking for 8 queens. Each field that is set is a bug.
type program struct {
	skipsColumn, skipsDiag, skipsAnti bool // in the test for a safe square
	checksFromRow1, checksOneRow      bool
	printsBeforeLast                  bool // before it stores the last queen
	sharesList                        bool // saves the one list that it goes on changing
	halfOfFirstRow, startsAtColumn1   bool
	stopsAtFirst, addsMirror          bool
	countsFrom                        int // the first value of its counter
}

func (p program) isSafe(cols []int, row, col int) bool {
	for above := range row {
		if p.checksFromRow1 && above == 0 || p.checksOneRow && above < row-1 && cols[above] != col {
			continue
		}
		if cols[above] == col && !p.skipsColumn || above-cols[above] == row-col && !p.skipsDiag ||
			above+cols[above] == row+col && !p.skipsAnti {
			return false
		}
	}
	return true
}

func (p program) run() string {
	const n = 8
	cols, found := make([]int, n), [][]int(nil)
	var place func(row int)
	place = func(row int) {
		for col := range n {
			isSkipped := row == 0 && (p.halfOfFirstRow && col >= n/2 || p.startsAtColumn1 && col == 0)
			if isSkipped || !p.isSafe(cols, row, col) || p.stopsAtFirst && len(found) > 0 {
				continue
			}
			if row < n-1 || !p.printsBeforeLast {
				cols[row] = col
			}
			switch {
			case row < n-1:
				place(row + 1)
			case p.sharesList:
				found = append(found, cols)
			default:
				found = append(found, slices.Clone(cols))
			}
			if row == n-1 && p.addsMirror {
				found = append(found, slices.Clone(cols))
				slices.Reverse(found[len(found)-1])
			}
		}
	}
	place(0)
	var out strings.Builder
	for i, b := range found {
		fmt.Fprintf(&out, "第%d种: %v\n", i+1, b)
	}
	fmt.Fprintf(&out, "8皇后一共有%d种摆法\n", p.countsFrom+len(found))
	return out.String()
}

func check(t *testing.T, g *grade.Grader, text string) grade.Report {
	t.Helper()
	report, err := g.Check(t.Context(), "it", strings.NewReader(text))
	testkit.Check(t, err)
	return report
}

func TestBugsShowAsPatterns(t *testing.T) {
	g := &grade.Grader{Task: grade.AllSolutions, N: 8}
	for _, test := range []struct {
		bugs             program
		verdict, pattern string
	}{
		{program{}, "92 boards, every solution of size 8 exactly once", ""},
		{program{countsFrom: -1}, "92 boards, every solution of size 8 exactly once, but a wrong total of 91", ""},
		{program{printsBeforeLast: true}, "4 of 92 solutions of size 8: 88 invalid, 88 missing",
			"the last row's queen is always in column 0"},
		{program{skipsAnti: true}, "92 of 92 solutions of size 8: 2021 invalid, a wrong total of 2113",
			"every attack is along an anti-diagonal"},
		{program{skipsDiag: true}, "2021 invalid", "every attack is along a diagonal"},
		{program{checksFromRow1: true}, "92 of 92", "every attack involves the first row's queen"},
		{program{checksOneRow: true}, "a wrong total of 5242",
			"every attack is along a diagonal or an anti-diagonal; no attack is between neighboring rows"},
		{program{sharesList: true}, "0 of 92 solutions of size 8: 92 invalid, 92 missing", "the same board 92 times"},
		{program{halfOfFirstRow: true}, "46 of 92 solutions of size 8: 46 missing",
			"only boards whose first queen is in the left half"},
		{program{startsAtColumn1: true}, "88 of 92", "no board has its first queen in column 0"},
		{program{stopsAtFirst: true}, "1 of 92", "only the first solution, as if the search stopped there"},
		{program{addsMirror: true}, "92 of 92 solutions of size 8: 92 repeated", "every right board is there 2 times"},
	} {
		got := check(t, g, test.bugs.run())
		if !strings.Contains(got.Verdict, test.verdict) || strings.Join(got.Patterns, "; ") != test.pattern ||
			got.Valid != (test.bugs == program{}) {
			t.Errorf("%+v: %q, %q, want %q, %q", test.bugs, got.Verdict, got.Patterns, test.verdict, test.pattern)
		}
	}
}

func TestPatternsNeedNoSize(t *testing.T) {
	for text, want := range map[string]string{
		program{skipsAnti: true}.run():                   "every attack is along an anti-diagonal",
		program{printsBeforeLast: true}.run():            "the last row's queen is always in column 0",
		strings.Repeat("....\n....\n....\n....\n\n", 2):  "the same board 2 times",
		strings.Repeat("1 3 0 2\n", 3):                   "the same board 3 times",
		"QQ..\n..QQ\nQ...\n..Q.\nQQQ.\nQ.QQ\nQ...\n.QQ.": "every wrong board has more than 4 queens",
		"1 3 0 2\n0 1 2 3\n":                             "",
		"0 2 2 1\n0 1 3 2\n":                             "",
	} {
		if got := check(t, new(grade.Grader), text); strings.Join(got.Patterns, "; ") != want {
			t.Errorf("%.40q: patterns %q, want %q", text, got.Patterns, want)
		}
	}
}

func TestOneOfEachClassIsNoticed(t *testing.T) {
	var text strings.Builder
	for b, err := range nqueens.Solutions(t.Context(), 8, nqueens.ListOptions{Unique: true}) {
		testkit.Check(t, err)
		fmt.Fprintln(&text, b)
	}
	got := check(t, &grade.Grader{Task: grade.AllSolutions, N: 8}, text.String())
	if got.Missing != "80" || len(got.Patterns) != 1 || !strings.Contains(got.Patterns[0], "turns and flips") {
		t.Errorf("got %+v, want 80 missing for the sake of symmetry", got)
	}
}

func TestNumbersAddUp(t *testing.T) {
	text := "Boards:\n0 2 4 1 3\n1 3 5 2 4\n0 1 2 3 4\n[-1, -1, -1, -1, -1]\n1 3 0 2\n4 2 0 3 1\n// the end\n"
	got := check(t, &grade.Grader{Task: grade.AllSolutions, N: 5}, text)
	numbers := fmt.Sprintln(got.Boards, got.Right, got.Invalid, got.Repeated, got.Missing, got.Total, got.Skipped)
	if want := "6 2 3 1 8 10 2\n"; numbers != want {
		t.Errorf("boards, right, invalid, repeated, missing, total and skipped are %s, want %s", numbers, want)
	}
}

func TestAHugeTotalIsNotWaitedFor(t *testing.T) {
	got := check(t, &grade.Grader{Task: grade.AllSolutions, N: 20}, "[]")
	if got.Valid || got.Missing != "" || !strings.Contains(got.Verdict, "too many to count") {
		t.Errorf("got %+v, want a failure without a total", got)
	}
}

// In each sentence, @ stands for the total of size 6.
var totals = []string{
	"@", "Total: @", "total = @", "count=@", "Total solutions: @", "The total number of solutions is @.", "@ solutions",
	"Found @ solutions in 12 ms", "There are @ ways to place 6 queens", "Number of solutions for N = 6: @",
	"6-Queens has @ solutions (1 unique)", "For a 6x6 board, there are @ distinct solutions.", "Models       : @\n  Count      : 0        (Original: 12)",
	"done: tries 894, placements 152, solutions @", "Solutions found: @\nTime: 35 ms\nTotal backtracks: 149",
	"6皇后一共有@种摆法", "一共有@解法一共判断冲突的次数894次", "共 @ 个解", "解的个数：@", "方案数为@，耗时3毫秒", "总计：@", "六皇后问题共有@组解。",
	"n=5: 10 solutions\nn=6: @ solutions", "Total: @\n\nProcess finished with exit code 0",
}

func TestAStatedTotalIsChecked(t *testing.T) {
	const boards = "Solution 1\n1 3 5 0 2 4\nSolution 2\n2 5 1 4 0 3\ncount: 3\n3 0 4 1 5 2\ncount: 4\n4 2 0 5 3 1\n"
	all, count := &grade.Grader{Task: grade.AllSolutions, N: 6}, &grade.Grader{Task: grade.Total, N: 6}
	for _, sentence := range totals {
		for _, total := range []string{"4", "3", "1", "40"} {
			text := strings.ReplaceAll(sentence, "@", total)
			if got := check(t, count, text); got.Valid != (total == "4") || got.Stated != total {
				t.Errorf("--count of %q: %+v", text, got)
			}
			if strings.HasPrefix(text, "n=5") || strings.HasPrefix(text, "count") {
				continue // a table may be a board, and this counter is in use
			}
			if got := check(t, all, boards+text); got.Valid != (total == "4") || got.Stated != total {
				t.Errorf("--all with %q: %+v", text, got)
			}
		}
	}
}

func TestAClosingNumberInAnyWords(t *testing.T) {
	boards, _, _ := strings.Cut(program{}.run(), "8皇后")
	for line, valid := range map[string]bool{
		"Es gibt 92 Lösungen": true, "Es gibt 91 Lösungen": false, "Всего решений: 93": false, "결과 91개": false,
		"Knoten: 2057": true, "Time: 91": true, "12 distinct solutions": true, "Total: 91\n12 distinct solutions": false,
	} {
		if got := check(t, &grade.Grader{Task: grade.AllSolutions, N: 8}, boards+line); got.Valid != valid {
			t.Errorf("%q: %s", line, got.Verdict)
		}
	}
}

func TestListsWithoutTheLastQueenAreGraded(t *testing.T) {
	for text, want := range map[string]string{
		"1 3 5 0 2\n2 5 1 4 0\n":                                   "2 invalid",
		"1 3 5 0 2 -1\n2 5 1 4 0 -1\n3 0 4 1 5 -1\n4 2 0 5 3 -1\n": "the last row is always empty",
	} {
		got := check(t, &grade.Grader{Task: grade.AllSolutions, N: 6}, text)
		if said := fmt.Sprint(got.Verdict, got.Patterns); !strings.Contains(said, want) {
			t.Errorf("%q: %s, want %q", text, said, want)
		}
	}
}

func TestATotalMayComeFirst(t *testing.T) {
	for text, valid := range map[string]bool{"2\n1 3 0 2\n2 0 3 1": true, "3\n1 3 0 2\n2 0 3 1": false, "4\n1 3 0 2\n2 0 3 1": true} {
		if got := check(t, &grade.Grader{Task: grade.AllSolutions, N: 4}, text); got.Valid != valid {
			t.Errorf("%q: %s", text, got.Verdict)
		}
	}
}

func TestOtherNumbersAreNoTotal(t *testing.T) {
	for _, line := range []string{
		"Total time: 15", "Total nodes: 17", "first 3 solutions:", "1 unique solution", "第3种解法", "解法3：", "Answer: 1",
		"Models : 1+", "尝试了60种方案", "Boards checked: 256", "Enter n: 4", "耗时 12 毫秒", "Solution 7", "共判断60次",
	} {
		if got := check(t, &grade.Grader{Task: grade.AllSolutions, N: 4}, line+"\n1 3 0 2\n2 0 3 1\n"); !got.Valid {
			t.Errorf("%q: %s", line, got.Verdict)
		}
	}
}

func TestCount(t *testing.T) {
	for _, test := range []struct {
		n          int
		text, want string
	}{
		{8, "Es gibt 92 Lösungen", "92 is the number"},
		{8, "Input: n = 8\nOutput: 92", "92 is the number"},
		{8, "8\n92\n", "92 is the number"},
		{8, "Es gibt 92 Lösungen für 8 Damen", "92 is the number"},
		{8, "4: 2\n8: 92\n9: 352", "92 is the number"},
		{8, "8\t91", "is 91, but"},
		{8, "Enter n: 92", "92 is the number"},
		{8, "Enter n: 8", "states no total"},
		{8, "Test 1: 92", "92 is the number"},
		{8, "nodes=2057 solutions=92", "92 is the number"},
		{8, "91 solutions 92 nodes", "is 91, but"},
		{8, "\ufeff９２\r\n", "92 is the number"},
		{8, "8\xbb\xca\xba\xf3\xb9\xb2\xd3\xd092\xd6\xd6", "92 is the number"},
		{8, "totalNQueens(8) = 92", "92 is the number"},
		{8, program{}.run(), "92 is the number"},
		{12, "14,200 solutions", "14200 is the number"},
		{4, "0100\n0001\n1000\n0010\n\n2", "2 is the number"},
		{1, "1", "1 is the number"},
		{3, "0", "0 is the number"},
		{3, "No solution", "0 is the number"},
		{8, "无解", "is 0, but"},
		{8, "-92", "is -92, but"},
		{8, "46", "that is half"},
		{8, "12 unique solutions", "up to turns and flips"},
		{8, "40320", "that is 8!"},
		{8, "Segmentation fault", "states no total"},
		{8, "n = 7: 92 solutions", "states no total for size 8"},
		{8, "foo 92\nbar 17", "line 2, column 1: the total may be 17, or 92"},
	} {
		got, err := (&grade.Grader{Task: grade.Total, N: test.n}).Check(t.Context(), "it", strings.NewReader(test.text))
		said := fmt.Sprint(got.Verdict, got.Patterns, err)
		if !strings.Contains(said, test.want) || got.Valid != strings.HasSuffix(test.want, "is the number") {
			t.Errorf("size %d, %.50q: %s, want %q", test.n, test.text, said, test.want)
		}
	}
}

func TestCountStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := (&grade.Grader{Task: grade.Total, N: 24}).Check(ctx, "it", strings.NewReader("7")); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want the context's error", err)
	}
}
