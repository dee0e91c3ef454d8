package judge

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// search finds boards as a student's program would, with one of a few bugs or with none.
func search(n int, bug string) (boards [][]int) {
	queens := make([]int, n)
	var place func(row int)
	place = func(row int) {
		if row == n || bug == "early-base-case" && row == n-1 {
			boards = append(boards, slices.Clone(queens))
			if bug == "same-list" {
				clear(boards[len(boards)-1])
			}
			return
		}
		for col := range n {
			isSafe := bug != "short-loop" || col < n-1
			for r, c := range queens[:row] {
				isSafe = isSafe && (c != col || bug == "no-column-test") && c-col != row-r && (col-c != row-r || bug == "one-diagonal")
			}
			if isSafe {
				queens[row] = col
				place(row + 1)
			}
		}
	}
	place(0)
	return boards
}

// A style is how a program prints. Its closing line has a verb for the total.
type style struct {
	prompt, none, closing string
	board                 func(number int, cols []int) string
}

func grid(title, queen, empty string) func(int, []int) string {
	return func(number int, cols []int) string {
		text := strings.ReplaceAll(title, "#", fmt.Sprint(number))
		for row, col := range cols {
			cell := strings.ReplaceAll(queen, "#", fmt.Sprint(row+1))
			text += strings.Repeat(empty, col) + cell + strings.Repeat(empty, len(cols)-1-col) + "\n"
		}
		return text + "\n"
	}
}

func list(open, gap, end string, base int) func(int, []int) string {
	return func(_ int, cols []int) string {
		var words []string
		for _, col := range cols {
			words = append(words, fmt.Sprint(col+base))
		}
		return open + strings.Join(words, gap) + end + "\n"
	}
}

var styles = map[string]style{
	"prompt and grid": {prompt: "Enter n: ", board: grid("", "Q ", ". ")},
	"Chinese bits":    {prompt: "请输入皇后个数：", closing: "共有%d种解法\n", board: grid("第#种解法：\n", "1 ", "0 ")},
	"other symbols":   {none: "Geen oplossing\n", board: grid("Oplossing #\n", "X", "O")},
	"numbered queens": {prompt: "How many? ", board: grid("solution-#\n", "Q#\t", "*\t")},
	"Python lists":    {board: list("[", ", ", "]", 0)},
	"from 1":          {closing: "%d\n", board: list("", " ", "", 1)},
	"minus one":       {none: "-1\n", board: list("", " ", " ", 1)},
}

func (s style) print(boards [][]int, total int) []byte {
	text := s.prompt
	for i, cols := range boards {
		text += s.board(i+1, cols)
	}
	if len(boards) == 0 {
		text += s.none
	}
	if s.closing != "" {
		text += fmt.Sprintf(s.closing, total)
	}
	return []byte(text)
}

func reportOn(t *testing.T, printed func(n int) []byte) Report {
	var outputs []output
	for n := 1; n <= 6; n++ {
		outputs = append(outputs, output{outcome{n: n}, printed(n)})
	}
	return (&job{form: Stdin}).reportOnOutputs(t.Context(), outputs)
}

func TestTheStyleDoesNotChangeTheVerdict(t *testing.T) {
	firstWrong := map[string]int{"": 0, "early-base-case": 2, "no-column-test": 2, "one-diagonal": 2, "same-list": 4, "short-loop": 1}
	for name, s := range styles {
		for bug, firstN := range firstWrong {
			r := reportOn(t, func(n int) []byte { return s.print(search(n, bug), len(search(n, bug))) })
			if r.FirstN != firstN || r.Diagnosis.Label() != bug || len(r.Sizes) != 6 || (r.Verdict == Accepted) != (bug == "") {
				t.Errorf("%s, with the bug %q:\n%s", name, bug, r.Text(""))
			}
		}
	}
}

func TestTasks(t *testing.T) {
	for _, test := range []struct {
		boards, extra int // the most that it prints, and what it adds to the total
		closing, want string
	}{
		{0, 0, "Total: %d\n", "accepted: it gives the total for n = 1 to 6"},
		{0, 1, "%d\n", "wrong answer from n = 1: it printed a total of 2"},
		{1, 0, "", "accepted: it gives one board"},
		{2, 0, "", "wrong answer from n = 5: it printed 2 boards, and there are 10 solutions"},
		{3, 0, "%d\n", "accepted: it gives a few boards and the total"},
		{3, 1, "Total: %d\n", "wrong answer from n = 1: it printed a total of 2"},
		{9, 0, "%d\n", "wrong answer from n = 5: it printed 9 boards"},
		{10, 0, "%d\n", "accepted: it gives all boards and the total"},
		{10, 0, "Total: %d or 77\n", "cannot tell"},
	} {
		s := style{closing: test.closing, board: list("[", ", ", "]", 0)}
		r := reportOn(t, func(n int) []byte {
			boards := search(n, "")
			return s.print(boards[:min(test.boards, len(boards))], len(boards)+test.extra)
		})
		if got := r.Headline(""); !strings.HasPrefix(got, test.want) {
			t.Errorf("%+v: %s", test, got)
		}
	}
}

func TestPromptsAndLabelsAroundATotal(t *testing.T) {
	for _, format := range []string{
		"n=%[2]d\n", "n = %[2]d\n", "请输入N=%[2]d\n", "Enter n (n>=1): count=%[2]d\n", "N? %[2]d solutions\n",
		"n = %d: %d solutions\n", "Enter n: n=%d, total=%d\n", "n: Solutions: %[2]d\n",
	} {
		for _, bug := range []string{"", "one-diagonal"} {
			r := reportOn(t, func(n int) []byte { return fmt.Appendf(nil, format, n, len(search(n, bug))) })
			if r.Diagnosis.Label() != bug || len(r.Sizes) != 6 || (r.Verdict == Accepted) != (bug == "") {
				t.Errorf("%q, with the bug %q:\n%s", format, bug, r.Text(""))
			}
		}
	}
}

func TestNoSpoiledOutputIsAccepted(t *testing.T) {
	random := rand.New(rand.NewPCG(8, 8))
	for name, s := range styles {
		for range 12 {
			size, how := 2+random.IntN(5), random.IntN(3)
			r := reportOn(t, func(n int) []byte {
				boards := search(n, "")
				switch i, row := random.IntN(max(len(boards), 1)), random.IntN(n); {
				case n != size:
				case len(boards) == 0:
					boards = append(boards, random.Perm(n))
				case how == 0:
					boards[i][row] = (boards[i][row] + 1) % n
				case how == 1:
					boards = append(boards, boards[i])
				default:
					boards = slices.Delete(boards, i, i+1)
				}
				return s.print(boards, len(boards))
			})
			if r.Verdict != WrongAnswer || r.FirstN != size || len(r.Diagnosis) > 0 {
				t.Errorf("%s, spoiled at n = %d in way %d:\n%s", name, size, how, r.Text(""))
			}
		}
	}
}
