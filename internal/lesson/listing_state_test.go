package lesson

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/nqueens/nqueens/internal/testkit"
	"github.com/nqueens/nqueens/textbook"
)

// probeN is the size for which the listings run.
const probeN = 5

// A prober turns a listing into a program that prints some variables whenever it passes a marked line.
type prober struct {
	file, print, frame string
	commands           [][]string
}

// tracedFrame stands in for package textbook around one of its files.
const tracedFrame = `package main
import "fmt"
%s
type board struct { n int; work uint64; queens []struct{ Row, Col int } }
func (b *board) try(_, _ int, safe bool) bool { return safe }
func (b *board) tryFree(_, _ int, _ ...uint64) {}
func (b *board) place(row, col int) { b.queens[row].Row, b.queens[row].Col = row, col }
func (b *board) undo(_, _ int) {}
func (b *board) found() {}
func (b *board) read(value bool) bool { return value }
func (b *board) cols() (cols []int) { for _, q := range b.queens { cols = append(cols, q.Col) }; return cols }
func abs(x int) int { return max(x, -x) }
func main() { b := &board{n: 5, queens: make([]struct{ Row, Col int }, 5)}; `

var probers = map[string]prober{
	"java": {
		"Main.java", `System.out.println(java.util.Arrays.deepToString(new Object[] {"%s", %s}));`,
		"%s\npublic class Main { public static void main(String[] args) { new Solution().solveNQueens(5); } }",
		[][]string{{"javac", "Main.java"}, {"java", "Main"}},
	},
	"python": {"main.py", `print("%s", %s)`, "%s\nSolution().solveNQueens(5)", [][]string{{"python3", "main.py"}}},
	"cpp": {
		"main.cpp", `show("%s", %s);`, `#include <iostream>
#include <vector>
template <class T> void put(const T& x) { std::cout << x << ' '; }
template <class T> void put(const std::vector<T>& all) { for (T x : all) put(x); }
template <class... T> void show(const T&... all) { (put(all), ...); std::cout << '\n'; }
%s
int main() { Solution().solveNQueens(5); }`,
		[][]string{{"g++", "-std=c++17", "-o", "main", "main.cpp"}, {"./main"}},
	},
	"go": {
		"main.go", `fmt.Println("%s", %s)`, "package main\nimport \"fmt\"\n%s\nfunc main() { solveNQueens(5) }",
		[][]string{{"go", "run", "main.go"}},
	},
	"traced": {"main.go", `fmt.Println("%s", %s)`, tracedFrame, [][]string{{"go", "run", "main.go"}}},
}

// probed gives the variables that the page shows, as a listing and as the traced file name them.
var probed = map[string]struct{ listed, traced, start string }{
	"backtrack":  {"queens", "b.cols()", "backtrack(b, 0) }"},
	"attack-map": {"attacked", "attacked", "make(attackMap, 25).solve(b, 0) }"},
	"arrays": {"cols, diag, anti", "s.cols, s.diag, s.anti",
		"(&arrays{make([]bool, 5), make([]bool, 9), make([]bool, 9)}).solve(b, 0) }"},
	"bitset": {"cols, diag, anti", "s.cols, s.diag, s.anti", "new(bitset).solve(b, 0) }"},
	"shift":  {"cols, diag, anti, free", "cols, diag, anti, free", "shift(b, 0, 0, 0, 0) }\nfunc bit(i int) uint64 { return 1 << i }"},
}

// TestStateIsThatOfTheMarkedLine runs every listing, and compares its real variables with those that the page shows.
// The algorithms without listings show only their traced file, whose variables package textbook reads directly.
func TestStateIsThatOfTheMarkedLine(t *testing.T) {
	testkit.Slow(t)
	for _, a := range textbook.Exhaustive() {
		listings := Listings(a.Name())
		if listings == nil {
			continue
		}
		frames := testkit.Must(Frames(t.Context(), a, probeN, Sampling{From: 1, Stride: 1, Count: 1000}))
		traced := Listing{"traced", strings.Replace(a.Source(), "package textbook", "", 1), map[string]int{}}
		for _, frame := range frames {
			traced.Lines[frame.Kind] = frame.Line
		}
		for _, listing := range append(listings, traced) {
			t.Run(a.Name()+"/"+listing.Language, func(t *testing.T) {
				printed := probe(t, a.Name(), listing)
				if len(printed) != len(frames) {
					t.Fatalf("it passes %d marked lines, want %d", len(printed), len(frames))
				}
				for i, frame := range frames {
					if got, want := asShown(a.Name(), printed[i], frame), shown(frame); got != want {
						t.Fatalf("step %d: the code has %q, but the page shows %q", frame.Step, got, want)
					}
				}
			})
		}
	}
}

// probe returns a line for each step, with its kind and the variables once the marked line has run.
func probe(t *testing.T, algorithm string, l Listing) []string {
	p, variables := probers[l.Language], probed[algorithm].listed
	if l.Language == "traced" {
		variables = probed[algorithm].traced
		p.frame += probed[algorithm].start
	}
	lines := strings.Split(l.Source, "\n")
	for kind, number := range l.Lines {
		line := lines[number-1]
		code := strings.TrimLeft(line, " \t")
		names := variables
		if kind == "solution" {
			names = strings.Replace(names, "free", "0", 1) // That call returns before it declares free.
		}
		statement := line[:len(line)-len(code)] + fmt.Sprintf(p.print, kind, names)
		if strings.HasPrefix(code, "if ") { // A test changes nothing, and its branch may not be taken.
			lines[number-1] = statement + "\n" + line
		} else {
			lines[number-1] = line + "\n" + statement
		}
	}
	folder := t.TempDir()
	program := fmt.Sprintf(p.frame, strings.Join(lines, "\n"))
	testkit.Check(t, os.WriteFile(filepath.Join(folder, p.file), []byte(program), 0o600))
	if _, err := exec.LookPath(p.commands[0][0]); err != nil {
		testkit.Missing(t, err.Error())
	}
	var output []byte
	for _, words := range p.commands {
		cmd := exec.CommandContext(t.Context(), words[0], words[1:]...)
		cmd.Dir = folder
		var err error
		if output, err = cmd.CombinedOutput(); err != nil {
			t.Fatalf("%v: %v\n%s", words, err, output)
		}
	}
	return strings.Split(strings.TrimSpace(string(output)), "\n")
}

func shown(f Frame) string {
	s := f.State
	text := f.Kind + " " + strings.Join(s.Attacked, "") + s.Cols + s.Diag + s.Anti + s.Free
	if s.Attacked == nil && s.Cols == "" {
		for _, queen := range f.Queens {
			text += strconv.Itoa(queen.Col)
		}
	}
	return text
}

// asShown rewrites a printed line in the form of shown.
func asShown(algorithm, printed string, f Frame) string {
	printed = strings.NewReplacer("true", "1", "false", "0").Replace(strings.ToLower(printed))
	words := regexp.MustCompile(`[a-z]+|-?\d+`).FindAllString(printed, -1)
	kind, values := words[0], words[1:]
	switch algorithm {
	case "backtrack":
		values = values[:len(f.Queens)] // The rows below the queens hold leftovers.
	case "bitset", "shift":
		widths := []int{len(f.State.Cols), len(f.State.Diag), len(f.State.Anti), len(f.State.Free)}
		for i, value := range values {
			bits := []byte(fmt.Sprintf("%064b", testkit.Must(strconv.ParseUint(value, 10, 64))))
			slices.Reverse(bits)
			values[i] = string(bits[:widths[i]])
		}
	}
	return kind + " " + strings.Join(values, "")
}
