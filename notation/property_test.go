package notation_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/notation"
)

func pick[T any](random *rand.Rand, choices []T) T { return choices[random.IntN(len(choices))] }

// passes reports whether verify would accept text without a word about its sizes.
func passes(text string, n int) bool {
	boards, err := readOutput(text)
	return err == nil && len(boards) > 0 && !slices.ContainsFunc(boards, func(b nqueens.Board) bool { return len(b) != n })
}

// wrongBoard moves one of b's queens, or is one of the boards that the commonest bugs give.
func wrongBoard(random *rand.Rand, b nqueens.Board) nqueens.Board {
	for b = slices.Clone(b); nqueens.Verify(b) == nil; {
		row, col := random.IntN(len(b)), random.IntN(len(b))
		for i := range b {
			b[i] = [...]int{b[i], b[i], i, col}[(row+col)%4]
		}
		b[row] = [...]int{col, b[row]}[(row+col)%4/2]
	}
	return b
}

func TestAWrongBoardInAnyFormNeverPasses(t *testing.T) {
	random, names := rand.New(rand.NewPCG(4, 4)), slices.Sorted(maps.Keys(printers))
	solutions := map[int][]nqueens.Board{}
	for round := range 8 * len(names) {
		n, name := pick(random, []int{4, 5, 6, 8, 11}), names[round%len(names)]
		if solutions[n] == nil {
			solutions[n] = someSolutions(t, n, 3)
		}
		texts := printAll(printers[name], solutions[n])
		i, other := random.IntN(len(texts)), pick(random, []string{name, pick(random, names)})
		texts[i] = printers[other](i+1, wrongBoard(random, solutions[n][i])) + "\n"
		if text := pick(random, openings) + strings.Join(texts, "") + pick(random, closings); passes(text, n) {
			t.Errorf("among %s, a wrong board as %s passes:\n%s", name, other, text)
		}
	}
}

// A slip of the hand may leave a board readable, but must never make it vanish.
func TestADamagedBoardIsNeverSkipped(t *testing.T) {
	random, names := rand.New(rand.NewPCG(5, 5)), slices.Sorted(maps.Keys(printers))
	token := regexp.MustCompile(`\d+|\pL+|\S`)
	solutions := map[int][]nqueens.Board{}
	for round := range 12 * len(names) {
		n, name := pick(random, []int{4, 5, 6, 8}), names[round%len(names)]
		if solutions[n] == nil {
			solutions[n] = someSolutions(t, n, 3)
		}
		texts := printAll(printers[name], solutions[n])
		i := random.IntN(len(texts))
		span := pick(random, token.FindAllStringIndex(texts[i], -1))
		texts[i] = texts[i][:span[0]] + pick(random, []string{"", "?", "x", "oops", "错", "99", "-1", "\n"}) + texts[i][span[1]:]
		if got, _ := readOutput(strings.Join(texts, "")); passes(strings.Join(texts, ""), n) && len(got) < len(texts) {
			t.Errorf("among %s, this board vanishes:\n%s", name, texts[i])
		}
	}
}

func TestALineThatNamesASquareIsNeverDropped(t *testing.T) {
	random := rand.New(rand.NewPCG(6, 6))
	puzzles := []string{
		"n = 8", "8", "letting n = 8\nletting init = [[4, 1]]", "n = 8;\nblocks = [| 1, 2 |];", `{"n": 8, "blocks": [[0, 1]]}`,
		"num(1..8).\nblock(1,2).", "n = 8\nb4", "8/8/8/8/1Q6/8/8/8", strings.Repeat("........\n", 7) + ".Q....#.",
	}
	words := []string{
		"no queen on %s", "%s is blocked", "forbidden: %s", "avoid = %s", "first queen %s", "障碍：%s", "%s不能放皇后", "皇后在%s",
		"verboten %s!", "ферзь на %s", "Puzzle (but not %s)", "%s", "- hole at %s;", "note: keep %s free", "\xd5\xcf\xb0\xad %s", "x %s",
	}
	for range 1500 {
		row, col := random.IntN(8), random.IntN(8)
		square := pick(random, []string{
			notation.SquareName(nqueens.Square{Row: row, Col: col}, 8), fmt.Sprintf("%c%d", 'A'+col, 8-row),
			fmt.Sprintf(pick(random, []string{
				"(%d, %d)", "%d,%d", "%d %d", "[%d][%d]", "[%d][%d]=true", "{%d: %d}", "r%dc%d", "%d-%d", "row %d, column %d",
				"第%d行第%d列", "<%d;%d>", "cell(%d,%d)", "x=%d y=%d", "[%d, %d]", "%d/%d", "q[%d] != %d",
			}), row, col),
			fmt.Sprintf("第%c行第%c列", []rune("一二三四五六七八")[row], []rune("一二三四五六七八")[col]),
			fmt.Sprintf("file %c, rank %d", 'b'+col%7, 8-row), "row two, column five",
		})
		puzzle, added := pick(random, puzzles), fmt.Sprintf(pick(random, words), square)
		lines := strings.Split(puzzle, "\n")
		text := strings.Join(slices.Insert(lines, random.IntN(len(lines)+1), added), "\n")
		old, _ := readAll(strings.NewReader(puzzle), options{})
		if got, err := notation.ReadPuzzle(strings.NewReader(text), options{}, nil); err == nil {
			if isOwnForm := added == square && square[0] >= 'A' && len(square) == 2; !isOwnForm || sameMeaning(got, old[0]) {
				t.Errorf("ReadPuzzle(%q) = %v, want an error", text, got)
			}
		}
		if got, err := readAll(strings.NewReader(text), options{}); err == nil && reflect.DeepEqual(got, old) && puzzle != "n = 8\nb4" {
			t.Errorf("Read(%q) drops the line", text)
		}
	}
}
