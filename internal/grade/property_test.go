package grade_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/internal/grade"
	"github.com/nqueens/nqueens/internal/testkit"
)

func pick[T any](random *rand.Rand, choices []T) T { return choices[random.IntN(len(choices))] }

var (
	titles = []string{
		"", "CS101 Lab A2\n", "Enter the number of queens: ", "How big is the board (N x N)? \n", "八皇后问题，从 (0, 0) 开始\n",
		"Aufgabe 3, Dame auf b4\n", "Started 2025-03-01 10:30:15 on a 4 x 4 board\n", ">>> solve()\n", "HW3 Q2\n",
	}
	// Each trace has a line for placing a queen and one for taking it back, with its row and column, and the queens above.
	traces = [][2]string{
		{"", ""}, {"", ""}, {"place (%[1]d, %[2]d)\n", "remove (%[1]d, %[2]d)\n"}, {"Trying row %[1]d, col %[2]d\n", ""},
		{"[%[1]d][%[2]d]=true\n", ""}, {"第%[1]d行放在第%[2]d列\n", "回溯到第%[1]d行\n"}, {"place(%[1]d,%[2]d)\n", ""},
		{"Dame auf (%[1]d, %[2]d) gesetzt\n", "zurück zu %[1]d\n"}, {"so far: %[3]v\n", ""}, {"(%[1]d, %[2]d) is safe\n", ""},
	}
	writers = []func(number int, b []int) string{
		func(_ int, b []int) string { return strings.Trim(fmt.Sprint(b), "[]") + "\n" },
		func(number int, b []int) string { return fmt.Sprintf("Solution %d: %v\n", number, b) },
		func(number int, b []int) string {
			text := fmt.Sprintf("第%d种：\n", number)
			for _, col := range b {
				text += strings.Repeat(". ", col) + "Q" + strings.Repeat(" .", len(b)-col-1) + "\n"
			}
			return text
		},
	}
)

// search returns the pieces of a right program's output, and which of them are boards.
func search(n int, trace [2]string, write func(int, []int) string) (pieces []string, boards map[int][]int) {
	boards = map[int][]int{}
	var place func(cols []int)
	place = func(cols []int) {
		if len(cols) == n {
			boards[len(pieces)] = slices.Clone(cols)
			pieces = append(pieces, write(len(boards), cols))
		}
		for col := 0; col < n && len(cols) < n; col++ {
			if (program{}).isSafe(cols, len(cols), col) {
				step := func(format string) string {
					text, _, _ := strings.Cut(fmt.Sprintf(format, len(cols), col, cols), "%!")
					return text
				}
				pieces = append(pieces, step(trace[0]))
				place(append(cols, col))
				pieces = append(pieces, step(trace[1]))
			}
		}
	}
	place(nil)
	return pieces, boards
}

func TestOnlyAnUnspoiledOutputPasses(t *testing.T) {
	testkit.Slow(t)
	random := rand.New(rand.NewPCG(22, 22))
	for range 400 {
		n, write := pick(random, []int{4, 5, 6}), pick(random, writers)
		g := &grade.Grader{Task: grade.AllSolutions, N: n}
		pieces, boards := search(n, pick(random, traces), write)
		title, closing := pick(random, titles), pick(random, totals[:len(totals)-2])
		if strings.Contains(closing, "6") || strings.Contains(closing, "unique") {
			closing = "Total: @" // That sentence is about size 6 alone.
		}
		output := func(total int) string {
			return title + strings.Join(pieces, "") + strings.ReplaceAll(closing, "@", fmt.Sprint(total))
		}
		if got, why := result(t, g, output(len(boards))); got != "right" {
			t.Fatalf("a right output is %s: %s\n%.600s", got, why, output(len(boards)))
		}
		wrongTotal := pick(random, []int{0, 1, n, len(boards) - 1, len(boards) + 1, 2 * len(boards), 100})
		for _, task := range []grade.Task{grade.AllSolutions, grade.Total} {
			if got, why := result(t, &grade.Grader{Task: task, N: n}, output(wrongTotal)); got == "right" {
				t.Fatalf("task %d passes a total of %d: %s\n%.600s", task, wrongTotal, why, output(wrongTotal))
			}
		}

		at := pick(random, slices.Sorted(maps.Keys(boards)))
		b := boards[at]
		for nqueens.Verify(b) == nil {
			b[random.IntN(n)] = random.IntN(n)
		}
		cut := strings.TrimRight(pieces[at], " .]\n")
		pieces[at] = pick(random, []string{write(1, b), pieces[at] + write(1, b), cut[:len(cut)-2] + "\n", cut[:len(cut)-1] + "None\n"})
		for _, g := range []*grade.Grader{g, {}} {
			// A board that is cut short may be a smaller solution, and the verdict then says so.
			if got, why := result(t, g, output(len(boards))); got == "right" && !strings.Contains(why, "sizes differ") {
				t.Fatalf("task %d passes the board %q: %s\n%.600s", g.Task, pieces[at], why, output(len(boards)))
			}
		}
	}
}
