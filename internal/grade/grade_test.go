package grade_test

import (
	"context"
	"errors"
	"fmt"
	"regexp"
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

func TestACauseReplacesThePatterns(t *testing.T) {
	for bugs, want := range map[program][2]string{ // for the boards, and for the total
		{}:                       {},
		{printsBeforeLast: true}: {"early-base-case", ""},
		{sharesList: true}:       {"same-list", ""},
		{skipsAnti: true}:        {"one-diagonal", "one-diagonal"},
		{checksOneRow: true}:     {"previous-row-only", "previous-row-only"},
		{checksFromRow1: true}:   {},
		{halfOfFirstRow: true}:   {},
		{stopsAtFirst: true}:     {},
		{addsMirror: true}:       {},
		{countsFrom: -1}:         {},
	} {
		output := bugs.run()
		_, total, _ := strings.Cut(output, "8皇后")
		for i, got := range []grade.Report{
			check(t, &grade.Grader{Task: grade.AllSolutions, N: 8}, output),
			check(t, &grade.Grader{Task: grade.Total, N: 8}, total),
		} {
			if strings.Join(got.Causes, " ") != want[i] || len(got.Causes) > 0 && len(got.Patterns) > 0 {
				t.Errorf("%+v: causes %q and patterns %q, want %q", bugs, got.Causes, got.Patterns, want[i])
			}
		}
	}
}

func TestResultHasEveryBoardOrTheTotal(t *testing.T) {
	all := check(t, &grade.Grader{Task: grade.AllSolutions, N: 4}, "1 3 0 2\n1 3 0 2\n0 1 2 3\nTotal: 7").Result
	total := check(t, &grade.Grader{Task: grade.Total, N: 4}, "Total: 7").Result
	if all.N != 4 || all.Total != 3 || total.N != 4 || total.Total != 7 {
		t.Errorf("results are %+v and %+v, want 3 boards and a total of 7 for n = 4", all, total)
	}
}

func TestBugsShowAsPatterns(t *testing.T) {
	g := &grade.Grader{Task: grade.AllSolutions, N: 8, SkipDiagnosis: true}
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
	got := check(t, &grade.Grader{Task: grade.AllSolutions, N: 28}, "[]")
	if got.Valid || got.Missing != "" || !strings.Contains(got.Verdict, "too many to count") {
		t.Errorf("got %+v, want a failure without a total", got)
	}
}

// In each sentence, @ stands for the total of size 6.
var totals = []string{
	"@", "Total: @", "total = @", "count=@", "Total solutions: @", "The total number of solutions is @.", "@ solutions",
	"Found @ solutions in 12 ms", "There are @ ways to place 6 queens", "Number of solutions for N = 6: @",
	"6-Queens has @ solutions (1 unique)", "For a 6x6 board, there are @ distinct solutions.", "Models       : @\nCalls        : 1",
	"done: tries 894, placements 152, solutions @", "Solutions found: @\nTime: 35 ms\nTotal backtracks: 149",
	"6皇后一共有@种摆法", "一共有@解法一共判断冲突的次数894次", "共 @ 个解", "解的个数：@", "方案数为@，耗时3毫秒", "总计：@", "六皇后问题共有@组解。",
	"n=5: 10 solutions\nn=6: @ solutions", "Total: @\n\nProcess finished with exit code 0",
}

// result gives the three verdicts.
func result(t *testing.T, g *grade.Grader, text string) (verdict, why string) {
	report, err := g.Check(t.Context(), "it", strings.NewReader(text))
	switch {
	case err != nil:
		return "cannot tell", err.Error()
	case report.Valid:
		return "right", report.Verdict
	}
	return "wrong", fmt.Sprint(report.Verdict, report.Patterns)
}

func TestAStatedTotalIsChecked(t *testing.T) {
	const boards = "count: 1\n1 3 5 0 2 4\ncount: 2\n2 5 1 4 0 3\ncount: 3\n3 0 4 1 5 2\nSolution 4\n4 2 0 5 3 1\n"
	all, count := &grade.Grader{Task: grade.AllSolutions, N: 6}, &grade.Grader{Task: grade.Total, N: 6}
	for _, sentence := range totals {
		for _, total := range []string{"4", "3", "2", "40"} {
			text := strings.ReplaceAll(sentence, "@", total)
			if got := check(t, count, text); got.Valid != (total == "4") || got.Stated != total {
				t.Errorf("--count of %q: %+v", text, got)
			}
			if strings.HasPrefix(text, "n=5") {
				continue // Boards of one size do not go with a table.
			}
			if got := check(t, all, boards+text); got.Valid != (total == "4") || total != "4" && got.Stated != total {
				t.Errorf("--all with %q: %+v", text, got)
			}
		}
	}
}

func TestTextBelowTheBoards(t *testing.T) {
	boards, _, _ := strings.Cut(program{}.run(), "8皇后")
	for line, want := range map[string]string{
		"Es gibt 92 Lösungen": "right", "Es gibt 91 Lösungen": "wrong", "Process exited after 0.02 seconds with return value 0": "right",
		"결과 46개":      "cannot tell",
		"Nodes: 2057": "right", "Time: 91": "right", "12 distinct solutions": "right", "Total: 92\nKnoten: 2057": "right",
		"Total: 91\n12 distinct solutions": "wrong", "Solutions: 91 Time: 3ms": "wrong", "Total: 8": "wrong", "91": "wrong",
		"Got 91, expected 92 solutions": "cannot tell", "Total: 91\nTotal: 92": "cannot tell", "Total: 92.5": "cannot tell",
		"Exception in thread \"main\" java.lang.StackOverflowError": "cannot tell", "Segmentation fault": "cannot tell",
	} {
		if got, why := result(t, &grade.Grader{Task: grade.AllSolutions, N: 8}, boards+line); got != want {
			t.Errorf("%q is %s, want %s: %s", line, got, want, why)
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
		"Total time: 15", "Total nodes: 17", "first 3 solutions:", "1 unique solution", "第3种解法", "解法3：", "=== 1 ===", "solve(4)", "Enter n (4-8):", "(Q = queen, . = empty)",
		"尝试了60种方案", "Boards checked: 256", "Enter n: 4", "耗时 12 毫秒", "Solution 7", "共判断60次",
	} {
		if got := check(t, &grade.Grader{Task: grade.AllSolutions, N: 4}, line+"\n1 3 0 2\n2 0 3 1\n"); !got.Valid {
			t.Errorf("%q: %s", line, got.Verdict)
		}
	}
}

func TestCount(t *testing.T) {
	const table = "| n | ms | solutions |\n|---|---|---|\n| 6 | 1 | 4 |\n| 7 | 40 | 41 |\n| 8 | 11 | 92 |"
	for _, test := range []struct {
		n          int
		text, want string
	}{
		{8, "Es gibt 92 Lösungen", "right: line 1 gives 92, the published number of solutions of size 8"},
		{8, "Input: n = 8\nOutput: 92", "right: line 2 gives 92"},
		{8, "8\n92\n", "right"},
		{8, "Es gibt 92 Lösungen für 8 Damen", "right"},
		{8, "4: 2\n8: 92\n9: 352", "right: line 2"},
		{8, "8\t91", "wrong: line 1 gives 91, but"},
		{8, "Enter n: 92", "right"},
		{8, "Board size: Number of solutions: 92", "right"},
		{8, "Enter n: 8", "gives no total"},
		{8, "Test 1: 92", "right"},
		{8, "CS101 Lab A2\n92", "right"},
		{8, "nodes=2057 solutions=92", "right"},
		{8, `{"n":8,"total":"92","threads":2,"kernel":"avx2","seconds":0.001}`, "right"},
		{8, "91 solutions 92 nodes", "wrong"},
		{8, "Total: 92.0", "right"},
		{8, "\ufeff９２\r\n", "right"},
		{8, "8\xbb\xca\xba\xf3\xb9\xb2\xd3\xd092\xd6\xd6", "right"},
		{8, "totalNQueens(8) = 92", "right"},
		{8, program{}.run(), "right"},
		{8, table, "right: line 5"},
		{7, table, "wrong: line 4 gives 41"},
		{5, table, "gives no total for size 5"},
		{8, "\"n\";\"ms\";\"total\"\r7.0;92;40\r8.0;11;92.0\r", "right"},
		{8, "n ms\n8 92", "gives no total"},
		{6, "5 bench 10 solutions\n6 bench 4 solutions", "cannot tell"},
		{12, "14,200 solutions", "right"},
		{4, "0100\n0001\n1000\n0010\n\n2", "right"},
		{4, "Es gibt 2 Lösungen", "right"},
		{4, "Enter the number of queens: 2", "right"},
		{4, "Zeile 2: Fehler", "no known word says that 2 is the total"},
		{4, "goroutine 2 [running]:", "cannot tell"},
		{8, "main.cpp:92:5: warning: unused variable", "cannot tell"},
		{8, "Expected 92 solutions, found none", "cannot tell"},
		{8, "Duration: 92", "cannot tell"},
		{8, "92\ndouble free or corruption (!prev)", "reports an error"},
		{8, "Total: 92\nNo solution exists", "the total may be 0, or 92"},
		{3, "No solution for n=8", "cannot tell"},
		{8, "Found 92 solutions in 15720 steps\nTime (ms): 12", "right"},
		{8, "LeetCode 52\nEnter n (1-20): 92", "right"},
		{8, "Models : 92\nCalls : 1\nTime : 0.010s (Solving: 0.00s 1st Model: 0.00s Unsat: 0.00s)", "right"},
		{6, "n=5\nSolutions: 10\nn=6\nSolutions: 4\nn=7\nSolutions: 40", "right: line 4"},
		{8, "\x1b[33m92\x1b[39m", "right"},
		{4, "Total: 2e3", "not a whole number"},
		{8, "92 çözüm", "right"},
		{1, "Result: 1", "right"},
		{1, "1", "right"},
		{3, "0", "right"},
		{3, "", "right: the output is empty"},
		{3, "[]", "right"},
		{8, "", "wrong"},
		{8, "无解", "wrong: line 1 gives 0, but"},
		{8, "-92", "wrong"},
		{8, "46", "that is half"},
		{8, "12 unique solutions", "up to turns and flips"},
		{8, "40320", "that is 8!"},
		{8, "n = 7: 92 solutions", "gives no total for size 8"},
		{8, "n = 7\nTotal: 92", "cannot tell"},
		{8, "foo 92\nbar 17", "line 2: the total may be 17, or 92 as on line 1; --ignore"},
		{8, "Total: 91 (should be 92 solutions)", "cannot tell"},
		{8, "Result: 91\nThe book has 92 solutions", "cannot tell"},
		{26, "22317699616364044", "right"},
		{26, "22317699616364052", "wrong"},
		{28, "2564269152506723832", "right: line 1 gives 2564269152506723832, the claimed number"},
		{28, "2564269152506723840", "either may be wrong"},
		{30, "7", "give --timeout"},
	} {
		got, why := result(t, &grade.Grader{Task: grade.Total, N: test.n}, test.text)
		if said := got + ": " + why; !strings.Contains(said, test.want) || (got == "right") != strings.HasPrefix(test.want, "right") {
			t.Errorf("size %d, %.50q: %s, want %q", test.n, test.text, said, test.want)
		}
	}
}

func TestTextAroundBoards(t *testing.T) {
	const lists, grids = "[1, 3, 0, 2]\n[2, 0, 3, 1]\n", ".Q..\n...Q\nQ...\n..Q.\n\n..Q.\nQ...\n...Q\n.Q..\n"
	const labeled = "Solution 1: [1, 3, 0, 2]\nSolution 2: [2, 0, 3, 1]\n"
	right := []string{
		"Solution to Exercise 3\n" + lists, "实验3：求解N皇后\n" + lists, "Max solutions: 100\n" + lists, "♛ N-Queens ♛\n" + lists,
		"Trial and error solver\nBranch aborted at row 2\n" + lists, lists + "Enter n (0 to quit): ", lists + "None", lists + "Time (ms): 3",
		"Found 1 solution:\n1 3 0 2\nFound 1 solution:\n2 0 3 1", grids + "\nSummary:\n" + lists, grids + "\nVerified: 2/2",
		"Trying [0, -1, -1, -1]\nTrying [0, 2, -1, -1]\n" + lists, "Enter n: 1. [1, 3, 0, 2]\n2. [2, 0, 3, 1]", "How many queens? " + grids,
		"请输入皇后的个数" + grids, "n = " + grids, "N? 1 3 0 2\n2 0 3 1", strings.ReplaceAll(grids, "Q", "\x1b[1;31mQ\x1b[0m"),
	}
	spoiled := []string{
		"(1,2) (2,4) (3,1) (4,3)\n(1,3) (2,1) (3,4) (4,2)\n(1,1) (2,3)", "1: 1 3 0 2\n2: 2 0 3 1\n3: 2 0", "1. [1, 3, 0, 2]\n2. [2, 0, 3, 1]\n3. [2, 0,",
		strings.NewReplacer(".", "O ", "Q", "X ").Replace(grids + "\n..Q"), labeled + "Solution 3: []", labeled + "Solution 3: ",
		lists + "No solution exists", lists + "Total: None", lists + "free(): invalid pointer", "Hay 3 formas\n" + lists,
		grids + lists + "[1, 3, 0, 2]", `{"n":4,"cols":[1,3,0,2],"excluded_diag":-1}` + "\n2 0 3 1",
	}
	for _, text := range slices.Concat(right, spoiled) {
		if got, why := result(t, &grade.Grader{Task: grade.AllSolutions, N: 4}, text); (got == "right") != slices.Contains(right, text) {
			t.Errorf("%q is %s: %s", text, got, why)
		}
	}
	if got, why := result(t, &grade.Grader{Task: grade.AllSolutions, N: 5}, "0 2 4 1 3\n10\n10"); !strings.Contains(why, ": 9 missing[only the first") {
		t.Errorf("a board and its total, twice, are %s: %s", got, why)
	}
	if got, why := result(t, new(grade.Grader), "2\n"+grids); got != "right" {
		t.Errorf("boards below their total are %s: %s", got, why)
	}
}

func TestNoneNeedsASign(t *testing.T) {
	signs := []string{
		"", "0", "[]", "3\n0", "No solution", "No solutions found.", "Solution does not exist", "There is no way to place 3 queens", "无解",
		"没有找到解", "不存在解法", "共0种解法", "Total: 0", "0 solutions", "false.", "no", "None", "UNSAT", "s UNSATISFIABLE",
		"=====UNSATISFIABLE=====", "Solving...\nUNSATISFIABLE\n\nModels       : 0", "n = 3\nNo solution exists", "Output: []",
		"c a banner\nc\ns UNSATISFIABLE\nc bye", "Status: INFEASIBLE", "Not possible", "NO SOLUTION", "No solution for n = 3",
		"place (0, 0)\nplace (1, 2)\nremove (1, 2)\nremove (0, 0)\nNo solution",
	}
	others := []string{
		"Segmentation fault", "bash: queens: command not found", "Total: 10", "=====UNKNOWN=====", "n = 3", "Enter n:", "Done",
		"Error: cannot open file results.txt", "No results file found", "NameError: name 'total' is not defined", "没有输入",
		"Traceback (most recent call last):\n  File \"q.py\", line 0\nNone", "0\nProcess finished with exit code 1", "Time: 0 ms",
	}
	for _, task := range []grade.Task{grade.AllSolutions, grade.Total} {
		for _, text := range slices.Concat(signs, others) {
			if got, why := result(t, &grade.Grader{Task: task, N: 3}, text); (got == "right") != slices.Contains(signs, text) {
				t.Errorf("task %d, %q is %s: %s", task, text, got, why)
			}
		}
	}
}

func TestTheSizeSettlesOneQueen(t *testing.T) {
	for _, text := range []string{
		"0", "1", "Q", "1\n1", "0\n1", "Q\n1", "1\nQ", "(1,1)", "(0, 0)", "[(0, 0)]", "{0: 0}", "a1", `[["Q"]]`, "Solution 1: 1\nTotal: 1",
		"Solution 1: [0]", "Solution 1:\n1\n\n1 solution", "Row 1: column 1", "Q\n[[0]]", "Enter n: Q",
	} {
		g := &grade.Grader{Task: grade.AllSolutions, N: 1}
		if got, why := result(t, g, text); got != "right" {
			t.Errorf("%q is %s: %s", text, got, why)
		}
		if got, _ := result(t, g, text+"\n7"); got == "right" {
			t.Errorf("%q passes with a total of 7", text)
		}
	}
}

func TestASummaryMustHoldTheSameBoards(t *testing.T) {
	for summary, want := range map[string]string{
		"[[1, 3, 0, 2], [2, 0, 3, 1]]": "right", "solutions = [[3, 1, 4, 2], [2, 4, 1, 3]]": "right",
		"[[1, 3, 0, 2]]": "wrong", "[[1, 3, 0, 2], [1, 3, 0, 2]]": "wrong", "[[1, 3, 0, 2], [2, 0, 3, 0]]": "wrong",
		"[1, 3, 0, 2]\n[2, 0, 3, 1]": "wrong", strings.Repeat("[[1, 3, 0, 2], [2, 0, 3, 1]]\n", 2): "wrong",
	} {
		if got, why := result(t, &grade.Grader{Task: grade.AllSolutions, N: 4}, "1 3 0 2\n2 0 3 1\n"+summary); got != want {
			t.Errorf("%q is %s, want %s: %s", summary, got, want, why)
		}
	}
}

func TestIgnoreSettlesWhatIsLeftOpen(t *testing.T) {
	g := &grade.Grader{Task: grade.Total, N: 8, Ignore: regexp.MustCompile(`\(should.*|^Knoten.*`)}
	if got, why := result(t, g, "Knoten: 2057\r\nTotal: 91 (should be 92 solutions)"); got != "wrong" || !strings.HasPrefix(why, "line 2 gives 91") {
		t.Errorf("got %s: %s", got, why)
	}
}

func TestCountStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	g := &grade.Grader{Task: grade.Total, N: 24, Puzzle: &nqueens.Puzzle{N: 24, ExcludedDiags: []int{0}}}
	if _, err := g.Check(ctx, "it", strings.NewReader("7")); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want the context's error", err)
	}
}
