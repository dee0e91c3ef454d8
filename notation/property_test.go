package notation_test

import (
	"maps"
	"math/rand/v2"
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

// randomText returns a line that is no part of any form, though many of its words are.
func randomText(random *rand.Rand) string {
	words := []string{
		"no", "queen", "queens", "on", "the", "main", "diagonal", "row", "col", "is", "blocked", "avoid", "excluded_diag",
		"corner", "puzzle", "board", "n", "size", "not", "x", "q", "c", "a", "false", "None", "障碍", "皇后", "第", "行", "不能",
		"ферзь", "\xd5\xcf", "7", "0", "3", "two", "b4", "(1, 2)", "[3][4]", "7, 9", "=", ":", "!=", "+", "<", "-", "?", "(", ")",
	}
	line := []string{pick(random, []string{"no", "avoid", "not", "不能", "except", "!=", "ohne", "walls", "row+col=8"})}
	for range random.IntN(5) {
		line = slices.Insert(line, random.IntN(len(line)+1), pick(random, words))
	}
	return strings.Join(line, pick(random, []string{" ", " ", "", ", "}))
}

// Any such line may be meant as a constraint, so a count that leaves it out may be wrong.
func TestNoInsertedTextIsDroppedFromAPuzzle(t *testing.T) {
	random := rand.New(rand.NewPCG(6, 6))
	puzzles := []string{
		"n = 8", "8", "letting n = 8\nletting init = [[4, 1]]", "n = 8;\nblocks = [| 1, 2 |];", `{"n": 8, "blocks": [[0, 1]]}`,
		"{\n\"n\": 8,\n\"blocks\": [\n[0, 1]\n]\n}", "num(1..8).\nblock(1,2).", "n = 8\nb4", "8/8/8/8/1Q6/8/8/8",
		strings.Repeat("........\n", 7) + ".Q....#.",
	}
	for range 6000 {
		lines := strings.Split(pick(random, puzzles), "\n")
		added, at := randomText(random), random.IntN(len(lines)+1)
		if random.IntN(4) == 0 && at < len(lines) {
			lines[at] = pick(random, []string{added + " " + lines[at], lines[at] + " " + added})
		} else {
			lines = slices.Insert(lines, at, added)
		}
		text := strings.Join(lines, "\n")
		if got, err := notation.ReadPuzzle(strings.NewReader(text), options{}); err == nil {
			t.Errorf("ReadPuzzle(%q) = %v, want an error", text, got)
		}
		if got, err := readAll(strings.NewReader(text), options{}); err == nil && len(got) > 0 && len(got[0].Queens) < got[0].N {
			t.Errorf("Read(%q) = %v, want an error", text, got)
		}
	}
}
