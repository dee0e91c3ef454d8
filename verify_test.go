package nqueens_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/nqueens/nqueens"
)

// sharedLine is the definition of an attack, to test the linear-time code against.
func sharedLine(a, b nqueens.Square) (nqueens.Line, bool) {
	line := slices.Index([]bool{a.Row == b.Row, a.Col == b.Col, a.Row-b.Row == a.Col-b.Col, a.Row-b.Row == b.Col-a.Col}, true)
	return nqueens.Line(line), line >= 0 && a != b
}

func TestVerifyAcceptsJustTheSolutions(t *testing.T) {
	for n, want := range []int{1, 1, 0, 0, 2, 10, 4} {
		got := 0
		b := make(nqueens.Board, n)
		var fill func(row int)
		fill = func(row int) {
			if row < n {
				for b[row] = range n {
					fill(row + 1)
				}
				return
			}
			err := nqueens.Verify(b)
			if err == nil {
				got++
				return
			}
			attack, _ := errors.AsType[nqueens.Attack](err)
			if line, ok := sharedLine(attack.A, attack.B); !ok || line != attack.Along || b[attack.A.Row] != attack.A.Col || b[attack.B.Row] != attack.B.Col {
				t.Fatalf("Verify(%v) = %v, which is no attack on that board", b, err)
			}
		}
		if fill(0); got != want {
			t.Errorf("Verify accepts %d boards of size %d, want %d", got, n, want)
		}
	}
}

func TestAttacksFindEveryAttackedQueen(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		p := nqueens.Puzzle{N: []int{6, 1e9}[random.IntN(2)]}
		for range random.IntN(8) {
			p.Queens = append(p.Queens, nqueens.Square{Row: random.IntN(6), Col: random.IntN(6)})
		}
		reported := map[nqueens.Attack]bool{}
		for attack := range p.Attacks() {
			if line, ok := sharedLine(attack.A, attack.B); !ok || line != attack.Along {
				t.Fatalf("%v: wrongly, %v", p, attack)
			}
			reported[nqueens.Attack{A: attack.A, Along: attack.Along}] = true
			reported[nqueens.Attack{A: attack.B, Along: attack.Along}] = true
		}
		for _, a := range p.Queens {
			for _, b := range p.Queens {
				if line, ok := sharedLine(a, b); ok && !reported[nqueens.Attack{A: a, Along: line}] {
					t.Fatalf("%v: no attack on %v along a %v", p, a, line)
				}
			}
		}
	}
}

func TestFaultsAreNamed(t *testing.T) {
	type at = []nqueens.Square
	b := nqueens.Board{1, 3, 0, 2}
	boardError := func(p nqueens.Puzzle) error { _, err := p.Board(); return err }
	for want, err := range map[string]error{
		"(row 1, col 2) is off":                nqueens.Verify(nqueens.Board{0, 2}),
		"has 4 rows, not 5":                    nqueens.VerifyColumns(5, slices.Values(b)),
		"more than 1 rows":                     nqueens.VerifyColumns(1, slices.Values([]int{0, 0})),
		"puzzle has size 5":                    nqueens.Puzzle{N: 5}.Verify(b),
		"(row 0, col 2) is missing":            nqueens.Puzzle{N: 4, Queens: at{{0, 2}}}.Verify(b),
		"(row 1, col 3) is on a blocked":       nqueens.Puzzle{N: 4, Blocked: at{{0, 0}, {1, 3}}}.Verify(b),
		"excluded diagonal row - col = -2":     nqueens.Puzzle{N: 4, ExcludedDiags: []int{0, -2}}.Verify(b),
		"excluded diagonal row + col = 5":      nqueens.Puzzle{N: 4, ExcludedAntis: []int{6, 5}}.Verify(b),
		"size -1 must":                         nqueens.Puzzle{N: -1}.Validate(),
		"blocked square at (row 4, col 0)":     nqueens.Puzzle{N: 4, Blocked: at{{4, 0}}}.Validate(),
		"row - col = -4 is off":                nqueens.Puzzle{N: 4, ExcludedDiags: []int{-4}}.Validate(),
		"row + col = 7 is off":                 nqueens.Puzzle{N: 4, ExcludedAntis: []int{7}}.Validate(),
		"along a row":                          boardError(nqueens.Puzzle{N: 2, Queens: at{{0, 0}, {0, 1}}}),
		"row 1 is empty":                       boardError(nqueens.Puzzle{N: 2, Queens: at{{0, 0}, {0, 0}}}),
		"rows 0, 2 and 3 are empty":            boardError(nqueens.Puzzle{N: 4, Queens: at{{1, 0}}}),
		"7, 8, 9 and 999999990 more are empty": boardError(nqueens.Puzzle{N: 1e9}),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func ExampleVerify() {
	fmt.Println(nqueens.Verify(nqueens.Board{1, 3, 0, 2}))
	fmt.Println(nqueens.Verify(nqueens.Board{0, 1, 2, 3}))
	// Output:
	// <nil>
	// the queens at (row 0, col 0) and (row 1, col 1) attack each other along a diagonal
}

func ExampleVerifyColumns() {
	// Steps of two columns solve any board whose size is prime to 6.
	const n = 100_001
	fmt.Println(nqueens.VerifyColumns(n, func(yield func(int) bool) {
		for row := 0; row < n && yield(2*row%n); row++ {
			continue
		}
	}))
	// Output: <nil>
}

func ExamplePuzzle_Verify() {
	p := nqueens.Puzzle{N: 4, Blocked: []nqueens.Square{{Row: 0, Col: 1}}}
	fmt.Println(p.Verify(nqueens.Board{2, 0, 3, 1}))
	fmt.Println(p.Verify(nqueens.Board{1, 3, 0, 2}))
	// Output:
	// <nil>
	// the queen at (row 0, col 1) is on a blocked square
}

func ExamplePuzzle_Validate() {
	fmt.Println(nqueens.Puzzle{N: 4, Queens: []nqueens.Square{{Row: 4, Col: 1}}}.Validate())
	// Output: the queen at (row 4, col 1) is off the 4 × 4 board, whose rows and columns count from 0
}

func ExamplePuzzle_Attacks() {
	for attack := range (nqueens.Board{2, 1, 3, 0}).Puzzle().Attacks() {
		fmt.Println(attack.A, attack.B, attack.Along)
	}
	// Output: {0 2} {1 1} anti-diagonal
}

func ExamplePuzzle_Board() {
	p := nqueens.Puzzle{N: 2, Queens: []nqueens.Square{{Row: 1, Col: 0}}}
	fmt.Println(p.Board())
	p.Queens = append(p.Queens, nqueens.Square{Row: 0, Col: 1})
	fmt.Println(p.Board())
	// Output:
	// [] row 0 is empty
	// [1 0] <nil>
}
