package judge

import (
	"cmp"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"

	"github.com/nqueens/nqueens/internal/confine"
	"github.com/nqueens/nqueens/internal/message"
	"github.com/nqueens/nqueens/internal/testkit"
)

func TestMain(m *testing.M) {
	confine.Init()
	os.Exit(m.Run())
}

// upTo returns options that confine the program wherever this system can.
func upTo(largest int) Options {
	opts := Options{Timeout: time.Minute, Trust: confine.Check() != nil}
	for n := range largest {
		opts.Sizes = append(opts.Sizes, n+1)
	}
	return opts
}

// save writes a source file, and skips the test if its language is not installed.
func save(t testing.TB, name, text string) string {
	t.Helper()
	name = strings.TrimSuffix(name, ".txt")
	for _, tool := range languageOf(name).tools {
		if !tool.find(t.Context()) {
			testkit.Missing(t, tool.names[0]+" is not installed")
		}
	}
	path := filepath.Join(t.TempDir(), name)
	testkit.Check(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

func sample(name string) string {
	return string(testkit.Must(os.ReadFile(filepath.Join("testdata", "programs", name))))
}

func TestPrograms(t *testing.T) {
	testkit.Slow(t)
	for _, line := range strings.Split(strings.TrimSuffix(sample("expected.tsv"), "\n"), "\n")[1:] {
		row := strings.Split(line, "\t")
		t.Run(row[0], func(t *testing.T) {
			opts := upTo(9)
			if Verdict(row[2]) == TimeLimit {
				opts.Timeout = 5 * time.Second
			}
			r := File(t.Context(), save(t, row[0], sample(row[0])), opts)
			firstN, _ := strconv.Atoi(row[3])
			if r.Form != Form(row[1]) || r.Verdict != Verdict(row[2]) || r.FirstN != firstN {
				t.Errorf("got the form %s, want %q:\n%s", r.Form, row[1:4], r.Text(""))
			}
			want := slices.DeleteFunc(strings.Split(row[4], ","), func(cause string) bool { return cause == "" || cause == "other" })
			if same := []string{"alias", "early-return", "no-undo"}; len(want) > 0 && slices.Contains(same, want[0]) {
				want = slices.Compact(slices.Sorted(slices.Values(append(want, same...))))
			}
			if got := r.Diagnosis.Names(); !slices.Equal(got, want) {
				t.Errorf("causes %q, want %q", got, want)
			}
			if chinese := r.Text(message.Chinese); strings.Contains(chinese, " it ") || strings.Contains(chinese, " n = 1 to") {
				t.Errorf("some of this is not Chinese:\n%s", chinese)
			}
		})
	}
}

func TestTheTutorialsAnswersAreAccepted(t *testing.T) {
	testkit.Slow(t)
	next := map[string]string{"backtrack": "arrays", "attack-map": "arrays", "arrays": "bitset", "bitset": "shift", "shift": "dancing-links"}
	for _, path := range testkit.Must(filepath.Glob("../lesson/leetcode/*")) {
		name := filepath.Base(path)
		r := File(t.Context(), save(t, name, string(testkit.Must(os.ReadFile(path)))), upTo(6))
		algorithm, _, _ := strings.Cut(name, ".")
		if r.Verdict != Accepted || r.Form != LeetCode51 || r.Next().Name() != next[algorithm] {
			t.Errorf("%s: the next algorithm is %s, and\n%s", name, r.Next().Name(), r.Text(""))
		}
	}
}

const cAnswers = `
static int place(int n, int row, int *at, char ***boards, int count) {
    if (row == n) {
        boards[count] = malloc(n * sizeof(char *));
        for (int r = 0; r < n; r++) {
            boards[count][r] = memset(calloc(n + 1, 1), '.', n);
            boards[count][r][at[r]] = 'Q';
        }
        return count + 1;
    }
    for (at[row] = 0; at[row] < n; at[row]++) {
        bool safe = true;
        for (int r = 0; r < row; r++) safe = safe && at[r] != at[row] && abs(at[r] - at[row]) != row - r;
        if (safe) count = place(n, row + 1, at, boards, count);
    }
    return count;
}

char ***solveNQueens(int n, int *returnSize, int **returnColumnSizes) {
    char ***boards = malloc(400 * sizeof(char **));
    int at[9];
    *returnSize = place(n, 0, at, boards, 0);
    *returnColumnSizes = malloc(400 * sizeof(int));
    for (int i = 0; i < *returnSize; i++) (*returnColumnSizes)[i] = n;
    return boards;
}
`

// pythonTotal returns an answer to problem 52 that runs a statement from n = 3 on.
func pythonTotal(statement string) string {
	return "class Solution:\n def totalNQueens(self, n):\n  if n > 2:\n   " + statement + "\n  return 2 - n\n"
}

const smallTotals = "[1, 1, 0, 0, 2, 10]"

func TestVerdicts(t *testing.T) {
	inGBK := func(text string) string { return testkit.Must(simplifiedchinese.GBK.NewEncoder().String(text)) }
	inUTF16 := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder()
	withTest := strings.Replace(sample("p27.java"), "{", "{ public static void main(String[] a) { new Solution().solveNQueens(4); }", 1)
	for _, test := range []struct {
		name, text string
		form       Form // "" for any
		want       string
	}{
		{"gbk 作业.java", inGBK(sample("p23.java")), Fixed, "accepted: it gives all boards and the total for n = 8"},
		{"marked.java", "\ufeffpackage edu.example;\r\n" + sample("p16.java"), Argument, "accepted"},
		{"-package.java", "package a.b;\n" + sample("p28.java"), LeetCode52, "at Solution.search(-package.java:11)"},
		{"test.java", withTest, LeetCode51, "accepted"},
		{"comment.java", "// main(new Scanner(System.in))\n" + sample("p24.java"), LeetCode52, "one-diagonal"},
		{"nothing.java", "class A {}", "", "cannot tell: it has no main"},
		{"coding.py", inGBK("# coding: gbk\nprint('请输入')\n" + sample("p10.py")), Stdin, "accepted: it gives one board for n = 1 to 5"},
		{"utf16.py", testkit.Must(inUTF16.String(sample("p02.py"))), LeetCode51, "accepted"},
		{"syntax.py", "\ndef f(:\n", "", `File "syntax.py", line 2`},
		{"crash.py", pythonTotal("[][0]"), "", "runtime error from n = 3: IndexError: list index out of range\n\n" +
			"  Traceback (most recent call last):\n    File \"crash.py\", line 4"},
		{"escape.py", pythonTotal(`raise ValueError("\x1b[2J")`), "", "ValueError: \ufffd[2J"},
		{"exit.py", pythonTotal("exit(0)"), "", "runtime error from n = 3: it ended the process"},
		{"memory.py", pythonTotal("a = [b'x' * 10**8 for _ in range(15)]; time = __import__('time'); time.sleep(50)"), "", "memory limit from n = 3"},
		{"prints.py", pythonTotal("while True: print('x' * 10**6)"), "", "output limit from n = 3"},
		{"none.py", pythonTotal("return"), "", "wrong answer from n = 3: it returned null, and not a whole number"},
		{"lists.py", "class S:\n def solveNQueens(self, n): return [[['Q']]]", "", "and not a list of boards"},
		{"small.py", "class S:\n def solveNQueens(self, n): return [['q']] * (n == 1)", "", `from n = 1: it returned the row "q"`},
		{"twice.py", "class S:\n def solveNQueens(self, n): return [['Q'], ['Q']]", "", "with 1 repeated"},
		{"shared name.py", "def solveNQueens(n):\n print('1 3 0 2')\nsolveNQueens(4)", Fixed, "accepted: it gives one board for n = 4"},
		{"ignores.py", "n = input()\nprint(10)", Stdin, "cannot tell: it prints the same for every n"},
		{"two sizes.py", "print(4 if 6 else 5)", Fixed, "cannot tell: it reads no size"},
		{"total.py", "N = 8\nprint(N * N + 3 ** 3)", Fixed, "wrong answer for n = 8: it printed a total of 91"},
		{"test print.py", "class Solution:\n def solveNQueens(self, n): return [list('1302')]\nprint('1 3 0 2')", LeetCode51, "wrong answer"},
		{"test crash.py", pythonTotal("[][0]") + "print('1 3 0 2')", LeetCode52, "runtime error from n = 3"},
		{"assigns.py", "def totalNQueens(n): print(" + smallTotals + "[n])\nr = totalNQueens(int(input()))", Stdin, "accepted"},
		{"until 0.py", "while n := int(input('n=')): print(" + smallTotals + "[n])", Stdin, "accepted: it gives the total for n = 1 to 5"},
		{"waits.py", "print('1 3 0 2')\ninput('Press Enter')", Fixed, "accepted"},
		{"refuses.py", "if int(input()) < 4: print('too small'); exit(1)", Stdin, "  too small\n\nIf it is meant only for larger"},
		{"table.py", "for n in 4, 5, 8: print(f'n = {n}:', {4: 2, 5: 11, 8: 92}[n], 'solutions')", Fixed, "wrong answer for n = 5"},
		{"right table.py", "for n in 4, 5, 8: print(f'n = {n}:', {4: 2, 5: 10, 8: 92}[n], 'solutions')", Fixed, "total for n = 4, 5"},
		{"one short.py", "N = 8\nprint([2 * i % (N - 1) for i in range(N - 1)])", Fixed, "cannot tell: its boards have size 7"},
		{"short total.py", "N, last = 8, 7\nprint(N * (last - 2))", Fixed, "cannot tell"},
		{"parameter.java", strings.ReplaceAll(sample("p16.java"), "args", "words"), Argument, "accepted"},
		{"conio.c", "#include <conio.h>\n#include <stdio.h>\nmain() { puts(\"1 3 0 2\"); getch(); return 0; }", Fixed, "accepted"},
		{"module.js", "export function totalNQueens(n) { return " + smallTotals + "[n]; }", LeetCode52, "accepted"},
		{"boards.c", cAnswers, LeetCode51, "accepted: it gives all boards for n = 1 to 5"},
		{"total.c", "int totalNQueens(int n) { return n == 1; }", LeetCode52, "wrong answer from n = 4"},
		{"void.c", strings.NewReplacer("int main", "void main", "return 0;\n}", "}", "return 1;\n    search", ";search").Replace(sample("p07.c")), Stdin, "accepted"},
		{"typo.cpp", "\n" + strings.Replace(sample("p12.cpp"), "sum = 0", "sum = zero", 1), "", "compile error: typo.cpp:11:"},
		{"range.cc", strings.Replace(sample("p30.cpp"), "at[r - 1]", "at[r + 1]", 1), "", "runtime error from n = 2"},
		{"throws.js", "function totalNQueens(n) {\n  return n.a.b;\n}", "", "at totalNQueens (throws.js:2:"},
		{"unused.go", "package queens\n\nfunc totalNQueens(n int) int {\n\tx := 1\n\treturn 0\n}", "", "compile error: unused.go:4:2:"},
	} {
		t.Run(test.name, func(t *testing.T) {
			if !strings.HasSuffix(test.name, ".py") || test.name == "memory.py" { // These need a compiler, or gigabytes.
				testkit.Slow(t)
			}
			if test.name == "memory.py" && confine.Check() != nil {
				t.Skip("memory may not be measured here")
			}
			r := File(t.Context(), save(t, test.name, test.text), upTo(5))
			if got := r.Text(""); !strings.Contains(got, test.want) || r.Form != cmp.Or(test.form, r.Form) {
				t.Errorf("want the form %q and %q, but got the form %s and\n%s", test.form, test.want, r.Form, got)
			}
			if got := r.Text(""); strings.Contains(got, "submission") || strings.Contains(strings.ToLower(got), "harness") {
				t.Errorf("our own names show:\n%s", got)
			}
		})
	}
}

func TestCommand(t *testing.T) {
	folder := filepath.Dir(save(t, "a.py", sample("p03.py")))
	testkit.Check(t, os.WriteFile(filepath.Join(folder, "b.py"), []byte(sample("p10.py")), 0o600))
	t.Chdir(folder)
	for command, want := range map[string]string{
		"python3 a.py {n}": "wrong answer from n = 4", "python3 b.py": "accepted", "./missing {n}": "cannot tell: cannot run ./missing",
	} {
		if got := Command(t.Context(), strings.Fields(command), upTo(5)).Text(""); !strings.HasPrefix(got, want) {
			t.Errorf("%s: want %q, but got\n%s", command, want, got)
		}
	}
}

func TestProgramsAreConfined(t *testing.T) {
	if err := confine.Check(); err != nil {
		t.Skip(err)
	}
	secret := filepath.Join(t.TempDir(), "secret.h")
	testkit.Check(t, os.WriteFile(secret, []byte("int totalNQueens(int n) { return n == 1; }"), 0o600))
	listener := testkit.Must(net.Listen("tcp", "127.0.0.1:0"))
	defer listener.Close()
	port := strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)
	for name, text := range map[string]string{
		"reads.py":    pythonTotal("open(" + strconv.Quote(secret) + "); return 0"),
		"writes.py":   pythonTotal("open(" + strconv.Quote(secret+".new") + ", 'w'); return 0"),
		"connects.py": pythonTotal("__import__('socket').create_connection(('127.0.0.1', " + port + ")); return 0"),
		"includes.c":  "int totalNQueens(int);\n#include " + strconv.Quote(secret),
	} {
		path := save(t, name, text)
		opts := upTo(3)
		for _, opts.Trust = range []bool{false, true} {
			if r := File(t.Context(), path, opts); (r.Verdict == Accepted) != opts.Trust {
				t.Errorf("%s with Trust = %t:\n%s", name, opts.Trust, r.Text(""))
			}
		}
	}
}

// BenchmarkLeetCode times the whole verdict on an answer, from its source, for sizes 1 to 9.
func BenchmarkLeetCode(b *testing.B) {
	for name, file := range map[string]string{
		"Java/accepted": "p27.java", "Java/wrong": "p09.java", "Python/accepted": "p02.py", "Python/wrong": "p25.py",
	} {
		b.Run(name, func(b *testing.B) {
			path := save(b, file, sample(file))
			for b.Loop() {
				if r := File(b.Context(), path, upTo(9)); len(r.Sizes) != 9 {
					b.Fatal(r.Text(""))
				}
			}
		})
	}
}
