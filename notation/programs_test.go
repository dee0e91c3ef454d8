package notation_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/notation"
)

// A printer writes the board with a number, from 1, as some program does.
type printer func(number int, b nqueens.Board) string

// list prints a board's columns from a base. In before, # stands for the board's number.
func list(before, between, after string, base int) printer {
	return eachRow(before, between, after, func(_, col, _ int) string { return fmt.Sprint(col + base) })
}

// mapping prints each row and its column by a format, from their bases.
func mapping(before, format, between, after string, rowBase, colBase int) printer {
	return eachRow(before, between, after, func(row, col, _ int) string {
		return fmt.Sprintf(format, row+rowBase, col+colBase)
	})
}

// cells prints a row by a format, in which @ stands for its cells, ^ for its number from 0 and & for its rank.
func cells(before, format, queen, empty, betweenCells, betweenRows, after string) printer {
	return eachRow(before, betweenRows, after, func(row, col, n int) string {
		symbols := strings.Split(strings.Repeat(empty+"\x00", n), "\x00")[:n]
		symbols[col] = queen
		return strings.NewReplacer("@", strings.Join(symbols, betweenCells), "^", fmt.Sprint(row), "&", fmt.Sprint(n-row)).Replace(format)
	})
}

func grid(queen, empty, between string) printer {
	return cells("", "@", queen, empty, between, "\n", "\n")
}

func eachRow(before, between, after string, text func(row, col, n int) string) printer {
	return func(number int, b nqueens.Board) string {
		var rows []string
		for row, col := range b {
			rows = append(rows, text(row, col, len(b)))
		}
		return strings.ReplaceAll(before, "#", fmt.Sprint(number)) + strings.Join(rows, between) + after
	}
}

func both(first, second printer) printer {
	return func(number int, b nqueens.Board) string { return first(number, b) + "\n" + second(number, b) }
}

// literals prints a SAT model.
func literals(before, betweenCells, betweenRows, after string) printer {
	return eachRow(before, betweenRows, after, func(row, col, n int) string {
		words := make([]string, n)
		for i := range words {
			words[i] = fmt.Sprint(-(row*n + i + 1))
		}
		words[col] = words[col][1:]
		return strings.Join(words, betweenCells)
	})
}

func chess(before, between string) printer {
	return eachRow(before, between, "", func(row, col, n int) string {
		return notation.SquareName(nqueens.Square{Row: row, Col: col}, n)
	})
}

var printers = map[string]printer{
	"bare":               list("", " ", "", 0),
	"trailing space":     list("", " ", " ", 1),
	"commas":             list("", ",", ",", 0),
	"Arrays.toString":    list("", ", ", "", 0),
	"Java list":          list("[", ", ", "]", 0),
	"Java label":         list("Solution #: [", ", ", "]", 0),
	"Java title":         list("Solution No. #\n", " ", "", 1),
	"No.":                list("No.#: ", " ", "", 1),
	"numbered":           list("#. ", " ", "", 1),
	"numbered in round":  list("(#) ", " ", "", 1),
	"numbered in square": list("[#] ", " ", "", 1),
	"numbered above":     list("#\n", " ", "", 1),
	"numbered by tab":    list("#\t", " ", "", 1),
	"numbered list":      list("# [", ", ", "]", 0),
	"number after":       func(number int, b nqueens.Board) string { return fmt.Sprint([]int(b), number) },
	"number and hyphen":  cells("#-\n", " @ ", "1", "0", "  ", "\n", "\n"),
	"MATLAB":             list("ans =\n\n     ", "     ", "\n", 1),
	"dash":               list("Solution # - ", " ", "", 0),
	"arrow label":        list("solution # -> ", " ", "", 0),
	"log":                list("2025-03-01 10:30:15,123 INFO [main] found: [", ", ", "]", 0),
	"Go's log":           list("2025/03/01 10:30:15 [", " ", "]", 0),
	"log in brackets":    list("[10:30:15] ", " ", "", 0),
	"Chinese":            list("第#种解法：", " ", "", 0),
	"Chinese, no colon":  list("第#个解 ", " ", "", 1),
	"Chinese, touching":  list("第#种摆法为", " ", "", 1),
	"Chinese commas":     list("方案#：【", "，", "】", 0),
	"Chinese pauses":     list("解#：", "、", "。", 1),
	"GBK":                list("\xb5\xda#\xd6\xd6\xbd\xe2\xb7\xa8\xa3\xba", " ", "", 0),
	"Russian":            list("Решение #: ", " ", "", 1),
	"arrows":             list("", "->", "", 1),
	"hyphens":            list("Solution #: ", "-", "", 0),
	"tuple":              list("Solution # (", ", ", ")", 0),
	"words after":        list("[", ", ", "] is a solution", 0),
	"C++ braces":         list("{ ", " ", " }", 0),
	"C++ named":          list("queens = {", ", ", "};", 0),
	"NumPy":              list("[", " ", "]", 0),
	"NumPy repr":         list("array([", ", ", "], dtype=int32)", 0),
	"NumPy scalars":      list("[np.int64(", "), np.int64(", ")]", 0),
	"Scala":              list("List(", ", ", ")", 0),
	"Lisp":               list("(", " ", ")", 1),
	"Prolog":             list("Qs = [", ", ", "] ;", 1),
	"GNU Prolog":         list("Solution = [", ",", "] ? ;\n", 1),
	"Prolog term":        list("queens([", ",", "]).", 1),
	"JSON, any name":     list(`{"index": #, "placement": [`, ", ", "]}", 0),
	"MiniZinc":           list("queens = [", ", ", "];\n----------", 1),
	"MiniZinc JSON":      list("{\n  \"q\" : [", ", ", "]\n}\n----------", 1),
	"Savile Row":         list("language ESSENCE' 1.0\n$ Minion SolverNodes: 3\nletting q1 = [", ", ", ";int(0..7)]", 0),
	"dict":               mapping("{", "%d: %d", ", ", "}", 0, 0),
	"dict of names":      mapping("{", "'Q%d': %d", ", ", "}", 1, 1),
	"named dict":         mapping("assignment = {", "%d: %d", ", ", "}", 0, 1),
	"labeled dict":       mapping("Solution #: {", "%d: %d", ", ", "}", 0, 0),
	"JSON object":        mapping("{", `"%d": %d`, ",\n ", "}", 0, 0),
	"HashMap":            mapping("{", "%d=%d", ", ", "}", 0, 0),
	"Go map":             mapping("map[", "%d:%d", " ", "]", 0, 0),
	"Ruby":               mapping("{", "%d=>%d", ", ", "}", 0, 0),
	"Choco":              mapping("Solution: ", "Q_%d=%d", ", ", ", ", 0, 1),
	"Choco, numbered":    mapping("Solution #: ", "Q[%d] = %d", ", ", "", 0, 1),
	"OR-Tools":           mapping("", "x%d=%d", " ", "", 0, 0),
	"z3":                 mapping("[", "Q_%d = %d", ",\n ", "]", 1, 1),
	"variables":          mapping("", "q[%d] = %d", "\n", "", 0, 0),
	"variables, titled":  mapping("Solution #\n", "Q%d = %d", "\n", "", 1, 1),
	"MIP variables":      mapping("", "x[%d,%d] = 1", "\n", "\n", 0, 0),
	"SAT variables":      mapping("sat\n", "x_%d_%d=1", "\n", "", 1, 1),
	"pairs":              mapping("", "(%d, %d)", " ", "", 0, 0),
	"pairs, touching":    mapping("第#种：", "(%d,%d)", "", "", 1, 1),
	"bare pairs":         mapping("", "%d,%d", " ", "", 1, 1),
	"pair a line":        mapping("", "(%d, %d)", "\n", "\n", 0, 0),
	"CSV of pairs":       mapping("row,col\n", "%d,%d", "\n", "", 0, 0),
	"list of pairs":      mapping("[", "(%d, %d)", ", ", "]", 0, 0),
	"set of pairs":       mapping("{", "(%d, %d)", ", ", "}", 0, 0),
	"objects":            mapping("[", `{"col": %[2]d, "row": %[1]d}`, ", ", "]", 0, 0),
	"records":            mapping("[", "Queen(row=%d, col=%d)", ", ", "]", 0, 0),
	"Prolog pairs":       mapping("S = [", "%d/%d", ", ", "] ;", 1, 1),
	"Prolog hyphens":     mapping("[", "%d-%d", ",", "]", 1, 1),
	"Prolog terms":       mapping("Qs = [", "q(%d, %d)", ", ", "] ;", 1, 1),
	"Conjure":            mapping("letting q be function(", "%d --> %d", ", ", ")", 1, 1),
	"MiniZinc indexed":   mapping("q = [", "%d: %d", ", ", "];\n----------", 0, 0),
	"sentences":          mapping("Solution #:\n", "Row %d: queen in column %d", "\n", "", 1, 1),
	"column first":       mapping("Solution #:\n", "Column %[2]d, row %[1]d", "\n", "", 0, 0),
	"counted sentences":  mapping("", "Queen %[1]d is at (%[1]d, %[2]d)", "\n", "\n", 1, 1),
	"Chinese sentences":  mapping("第#种\n", "第%d行，第%d列", "\n", "", 1, 1),
	"Chinese queens":     mapping("", "第%d个皇后放在第%d列", "\n", "\n", 1, 1),
	"clingo":             mapping("Answer: #\n", "queen(%d,%d)", " ", "", 1, 1),
	"clingo -V0":         mapping("", "q(%d,%d)", " ", "", 1, 1),
	"clingo facts":       mapping("", "queen(%d,%d).", " ", "", 1, 1),
	"clingo helpers":     mapping("", "row(%[1]d) hasq(%[1]d) -free(%[1]d,%[2]d) queen(%[1]d,%[2]d)", " ", " ok", 1, 1),
	"clingo, any name":   mapping("Answer: #\n", "d(%[1]d) at(%[1]d,%[2]d)", " ", "", 1, 1),
	"cadical":            literals("c banner 1 2 3\nc\ns SATISFIABLE\nv ", " ", "\nv ", " 0\nc total 1 2 3"),
	"minisat":            literals("SAT\n", " ", " ", " 0"),
	"PySAT":              literals("[", ", ", ", ", "]"),
	"squares":            chess("", " "),
	"labeled squares":    chess("解 #: ", ", "),
	"Q and dot":          grid("Q", ".", ""),
	"bits":               grid("1", "0", " "),
	"bits, touching":     grid("1", "0", ""),
	"X and dot":          grid("X", ".", " "),
	"O and X":            grid("O", "X", ""),
	"X and O":            grid("X", "O", " "),
	"Q and X":            grid("Q", "x", " "),
	"Q and star":         grid("Q", "*", " "),
	"Q and plus":         grid("Q", "+", "  "),
	"Q and hash":         grid("Q", "#", ""),
	"Q and 0":            grid("Q", "0", "\t"),
	"star and hyphen":    grid("*", "-", " "),
	"star and 0":         grid("*", "0", " "),
	"hash and dot":       grid("#", ".", ""),
	"hash and star":      grid("#", "*", " "),
	"at and plus":        grid("@", "+", ""),
	"dollar":             grid("$", ".", " "),
	"A and dot":          grid("A", ".", ""),
	"T and F":            grid("T", "F", " "),
	"Java booleans":      grid("true", "false", " "),
	"boxes":              grid("■", "□", " "),
	"circles":            grid("●", "○", ""),
	"stars":              grid("★", "☆", " "),
	"emoji":              grid("👑", "⬜️", ""),
	"Chinese cells":      grid("后", "口", ""),
	"wide cells":         grid("Q", "__", " "),
	"cells in brackets":  cells("", "[@]", "Q", " ", "][", "\n", "\n"),
	"bars":               cells("", "| @ |", "*", " ", " | ", "\n", "\n"),
	"bars and scores":    cells("", "|@|", "_Q_", "___", "|", "\n", "\n"),
	"No. above":          cells("No. #\n", "@ ", "1", "0", " ", "\n", ""),
	"banner":             cells("===== 第#种 =====\n", "@", "Q", ".", " ", "\n", ""),
	"hyphens and number": cells("--------#--------\n", "@", "Q", "-", " ", "\n", ""),
	"ranks":              cells("Case #:\n", "& @", "♛", "·", " ", "\n", ""),
	"Chinese ranks":      cells("", "第^行：@", "1", "0", " ", "\n", "\n"),
	"rows of a list":     cells("", "[@]", "True", "False", ", ", "\n", "\n"),
	"LeetCode":           cells("[", `"@"`, "Q", ".", "", ",", "]"),
	"Java strings":       cells("Solution #: [", "@", "Q", ".", "", ", ", "]"),
	"Java strings of O":  cells("[", "@", "X", "O", "", ", ", "]"),
	"rows on a line":     cells("Solution #: ", "@", "O", "X", "", " ", ""),
	"deepToString":       cells("[", "[@]", "true", "false", ", ", ", ", "]"),
	"Python chars":       cells("[", "[@]", "'Q'", "' '", ", ", ",\n ", "]"),
	"Python None":        cells("[", "[@]", "'Q'", "None", ", ", ", ", "]"),
	"NumPy matrix":       cells("[", "[@]", "1.", "0.", " ", "\n ", "]"),
	"NumPy booleans":     cells("[", "[@]", " True", "False", " ", "\n ", "]"),
	"NumPy matrix repr":  cells("array([", "[@]", "1", "0", ", ", ",\n       ", "], dtype=int8)"),
	"NumPy strings":      cells("[", "[@]", "'♛'", "'·'", " ", "\n ", "]"),
	"tensor":             cells("tensor([", "[@]", "1.", "0.", ", ", ",\n        ", "])"),
	"MiniZinc matrix":    cells("b = \n[| ", "@", " true", "false", ", ", "\n | ", "\n |];\n----------"),
	"MiniZinc bits":      cells("x = [| ", "@", "1", "0", ", ", " | ", " |];"),
	"MiniZinc, indexed":  cells("x = \n[|    0: 1: 2: \n | ", "^: @", "1", "0", ", ", "\n | ", "\n |];"),
	"trace":              cells("[0][0]=true\n[1][0] = False\n[0][0] [1][1]=false\n", "@", "1", "0", " ", "\n", ""),
	"list and grid":      both(list("Solution #: ", " ", "", 0), grid("Q", ".", " ")),
	"grid and list":      both(grid("1", "0", " "), list("[", ", ", "]", 1)),
	"pairs and grid":     both(mapping("第#种: ", "(%d,%d)", " ", "\nBoard:", 1, 1), grid("●", "○", " ")),
}

// openings and closings are what programs print around their boards.
var (
	openings = []string{
		"", "Enter the number of queens: \n", "请输入皇后个数：\n", "八皇后问题的所有解如下：\n", "?- queens(N, Qs).\n",
		`"C:\Program Files\Java\jdk1.8.0_201\bin\java.exe" -Dfile.encoding=UTF-8 Queen8` + "\n",
		"clingo version 5.4.1\nReading from queens.lp\nSolving...\n", "*** N-Queens ***\n################\n",
	}
	closings = []string{
		"", "92\n", "Total: 92\n", "一共有92解法一共判断冲突的次数15720次\n", "false.\n", "==========\n", "耗时：12毫秒\n",
		"Found 92 solutions in 0.003 seconds\n\nProcess finished with exit code 0\n", "real\t0m0.012s\nuser\t0m0.008s\n",
		"SATISFIABLE\n\nModels       : 92\nCalls        : 1\nTime         : 0.002s (Solving: 0.00s 1st Model: 0.00s Unsat: 0.00s)\n",
	}
)

func printAll(write printer, boards []nqueens.Board) (texts []string) {
	for i, b := range boards {
		texts = append(texts, write(i+1, b)+"\n")
	}
	return texts
}

// readOutput returns the boards of a program's output, where one that is no solution is nil.
func readOutput(text string) (boards []nqueens.Board, err error) {
	for entry, err := range notation.ScanOutput(strings.NewReader(text), options{}, 0, nil) {
		if err != nil {
			return boards, err
		}
		b, err := entry.Puzzle().Board()
		if err != nil || entry.Puzzle().Verify(b) != nil {
			b = nil
		}
		boards = append(boards, b)
	}
	return boards, nil
}

// someSolutions returns up to count solutions of size n, spread over the first few hundred.
func someSolutions(t *testing.T, n, count int) (boards []nqueens.Board) {
	index := 0
	for b, err := range (nqueens.Puzzle{N: n}).Solutions(t.Context()) {
		if err != nil || len(boards) == count {
			break
		}
		if n < 7 || index%7 == 0 {
			boards = append(boards, b)
		}
		index++
	}
	return boards
}

func TestProgramsAreRead(t *testing.T) {
	solutions := map[int][]nqueens.Board{}
	for n := 4; n <= 12; n++ {
		solutions[n] = someSolutions(t, n, 11)
	}
	for name, write := range printers {
		turn := len(name)
	sizes:
		for _, n := range []int{4, 5, 6, 8, 12} {
			want := solutions[n]
			for _, boards := range [][]nqueens.Board{want, want[len(want)-1:]} {
				turn++
				opening, closing := openings[turn%len(openings)], closings[turn%len(closings)]
				text := opening + strings.Join(printAll(write, boards), "") + closing
				if got, err := readOutput(text); err != nil || fmt.Sprint(got) != fmt.Sprint(boards) {
					t.Errorf("%s, size %d: read %.100s, %v from\n%.300s", name, n, fmt.Sprint(got), err, text)
					break sizes
				}
			}
		}
	}
}

func TestBoardsInDigitsAreReadIfThereAreSeveral(t *testing.T) {
	const want = "[[1 3 0 2] [2 0 3 1] []]"
	for _, text := range []string{"2413\n3142\n1144\n3\n", "1302\n2031\n2200\n"} {
		if got, err := readOutput(text); err != nil || fmt.Sprint(got) != want {
			t.Errorf("ScanOutput(%q) = %v, %v, want %s", text, got, err, want)
		}
	}
}

func TestWrongBoardsDoNotPassAsDecorationOrAsSmallerOnes(t *testing.T) {
	const border = "+---+---+---+---+\n"
	boxed := cells(border, "| @ |\n"+border, "Q", " ", " | ", "", "\n")(1, nqueens.Board{1, 3, 0, 2})
	for _, text := range []string{
		boxed + strings.ReplaceAll(boxed, "Q", " "),
		"+ @ + +\n+ + + @\n@ + + +\n+ + @ +\n\n" + strings.Repeat("+ + + +\n", 4),
		"|Q   |\n| Q  |\n|  Q |\n|   Q|\n",
		"x =\n1 2 4 1 3\n",
		"1 3 0 2\n000000\n",
		"Solution 1: 1 3 0 2\nSolution 2: A-B-C-D\n",
		"解1：①②③④\n解2：1 3 0 2\n",
		"2413\n3142\n241\n",
	} {
		got, err := readOutput(text)
		if err == nil && !slices.ContainsFunc(got, func(b nqueens.Board) bool { return b == nil }) {
			t.Errorf("ScanOutput(%q) = %v, want a wrong board or an error", text, got)
		}
	}
}

func TestBlockedSquaresUnderOtherNamesAreRefused(t *testing.T) {
	for _, text := range []string{
		`{"n": 6, "obstacle": {"row": 0, "col": 1}}`, `{"n": 6, "fixed_row": 0, "fixed_col": 1}`,
		"n = 4\nverboten:\n0100\n0000\n0000\n0000\n",
	} {
		if p, err := notation.ReadPuzzle(strings.NewReader(text), options{}); err == nil {
			t.Errorf("ReadPuzzle(%q) = %v, want an error", text, p)
		}
	}
}
