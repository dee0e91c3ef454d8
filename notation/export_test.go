package notation_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/internal/testkit"
	"github.com/nqueens/nqueens/notation"
)

// loosePuzzle has a few constraints of every kind, so that it may well have a completion.
func loosePuzzle(random *rand.Rand, n int) nqueens.Puzzle {
	p := nqueens.Puzzle{N: n, ExcludedDiags: []int{random.IntN(n) - random.IntN(n)}, ExcludedAntis: []int{random.IntN(2*n - 1)}}
	for range random.IntN(2) {
		p.Queens = append(p.Queens, squares(random.IntN(n), random.IntN(n))...)
	}
	for range random.IntN(n) {
		p.Blocked = append(p.Blocked, squares(random.IntN(n), random.IntN(n))...)
	}
	return p
}

// The formula's models must be exactly the completions. Size 4 has few enough assignments to try them all.
func TestFormulaHasTheCompletionsAsModels(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 7))
	for i := range 12 {
		p := nqueens.Puzzle{N: 4}
		if i > 0 {
			p = loosePuzzle(random, 4)
		}
		lines := strings.Split(strings.TrimSpace(testkit.Must(written(notation.DIMACS, p))), "\n")
		if want := fmt.Sprintf("p cnf 16 %d", len(lines)-2); lines[1] != want {
			t.Fatalf("the header is %q, want %q", lines[1], want)
		}
		var clauses [][2]int // the variables that are wanted true, and false
		for _, line := range lines[2:] {
			var clause [2]int
			for _, word := range strings.Fields(strings.TrimSuffix(line, " 0")) {
				var literal int
				testkit.Must(fmt.Sscan(word, &literal))
				clause[strings.Count(word, "-")] |= 1 << (max(literal, -literal) - 1)
			}
			clauses = append(clauses, clause)
		}
		var got, want []int
		for model := range 1 << 16 {
			holds := true
			for i := 0; holds && i < len(clauses); i++ {
				holds = model&clauses[i][0] != 0 || ^model&clauses[i][1] != 0
			}
			if holds {
				got = append(got, model)
			}
		}
		for _, b := range []nqueens.Board{otherFour, four} {
			if p.Verify(b) == nil {
				want = append(want, 1<<b[0]|1<<(4+b[1])|1<<(8+b[2])|1<<(12+b[3]))
			}
		}
		if !reflect.DeepEqual(got, want) {
			t.Errorf("%v has the models %b, want %b", p, got, want)
		}
	}
}

func TestExportsReadBack(t *testing.T) {
	random := rand.New(rand.NewPCG(8, 8))
	for range 40 {
		p := randomPuzzle(random)
		texts := []string{string(testkit.Must(json.Marshal(p)))}
		for _, format := range []notation.Format{notation.MiniZinc, notation.Essence} {
			texts = append(texts, testkit.Must(written(format, p)))
		}
		for _, text := range texts {
			got, err := notation.ReadPuzzle(strings.NewReader(text), options{})
			if err != nil || !sameMeaning(got, p) {
				t.Fatalf("%s came back as %v, %v", text, got, err)
			}
		}
		var got nqueens.Puzzle
		if err := json.Unmarshal([]byte(texts[0]), &got); err != nil || !reflect.DeepEqual(got, p) {
			t.Fatalf("json.Unmarshal(%s) = %v, %v", texts[0], got, err)
		}
	}
	model := testkit.Must(written(notation.MiniZinc, nqueens.Puzzle{N: 8}))
	for _, changed := range []string{model + "constraint q[1] = 2;", strings.Replace(model, "!= d", "= d", 1)} {
		if got, err := asJSON(changed, options{}); err == nil {
			t.Errorf("a changed model was read as %s", got)
		}
	}
}

func TestAnExportHoldsOnePuzzleOfLimitedSize(t *testing.T) {
	_, err := written(notation.Essence, four.Puzzle(), otherFour.Puzzle())
	testkit.WantError(t, err, "holds one puzzle")
	_, err = written(notation.DIMACS, nqueens.Puzzle{N: 501})
	testkit.WantError(t, err, "limit is 500")
}

func TestRealSolversCompleteExports(t *testing.T) {
	for format, command := range map[notation.Format][]string{
		notation.DIMACS:   {"cadical", "puzzle.cnf"},
		notation.MiniZinc: {"minizinc", "--solver", "gecode", "--all-solutions", "puzzle.mzn"},
	} {
		t.Run(command[0], func(t *testing.T) {
			if _, err := exec.LookPath(command[0]); err != nil {
				testkit.Missing(t, err.Error())
			}
			random, solvable := rand.New(rand.NewPCG(9, 9)), 0
			puzzles := []nqueens.Puzzle{
				{N: 1}, {N: 3}, loosePuzzle(random, 7), loosePuzzle(random, 9), loosePuzzle(random, 10),
				{N: 8, Queens: squares(4, 1), Blocked: squares(0, 0), ExcludedDiags: []int{-1}, ExcludedAntis: []int{3}},
			}
			for _, p := range puzzles {
				solver := exec.CommandContext(t.Context(), command[0], command[1:]...)
				solver.Dir = t.TempDir()
				path := filepath.Join(solver.Dir, command[len(command)-1])
				testkit.Check(t, os.WriteFile(path, []byte(testkit.Must(written(format, p))), 0o600))
				answer, _ := solver.Output() // a SAT solver gives its verdict as the exit status
				boards, err := readOutput(string(answer))
				want := int(testkit.Must(p.Count(t.Context())).Int64())
				if format == notation.DIMACS {
					want = min(want, 1)
				}
				if err != nil || len(boards) != want || len(answer) == 0 {
					t.Fatalf("%v: %d boards, %v, want %d from\n%s", p, len(boards), err, want, answer)
				}
				for _, b := range boards {
					testkit.Check(t, p.Verify(b))
				}
				solvable += min(want, 1)
			}
			if solvable < 3 {
				t.Errorf("only %d puzzles had a completion", solvable)
			}
		})
	}
}
