package nqueens_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/nqueens/nqueens"
)

// The board is from Russell and Norvig's chapter on local search, which scores it 17.
func ExamplePuzzle_AttackingPairs() {
	p, neighbors := nqueens.Board{4, 5, 6, 3, 4, 5, 6, 5}.Puzzle(), 0
	for range p.Attacks() {
		neighbors++
	}
	fmt.Println(p.AttackingPairs(), "pairs, of which", neighbors, "are neighbors on their line")
	// Output: 17 pairs, of which 12 are neighbors on their line
}

func TestAttackingPairsAgreeWithComparingEveryPair(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		// Some queens repeat or are off the board, and the largest boards are nearly empty.
		p := nqueens.Puzzle{N: []int{0, 1, 5, 8, 1 << 30}[rng.IntN(5)]}
		onBoard := map[nqueens.Square]bool{}
		for range rng.IntN(12) {
			q := nqueens.Square{Row: rng.IntN(8) - 1, Col: rng.IntN(8) - 1}
			p.Queens = append(p.Queens, q)
			if min(q.Row, q.Col) >= 0 && max(q.Row, q.Col) < p.N {
				onBoard[q] = true
			}
		}
		var ordered int64
		for a := range onBoard {
			for b := range onBoard {
				rows, cols := a.Row-b.Row, a.Col-b.Col
				if a != b && (rows == 0 || cols == 0 || rows*rows == cols*cols) {
					ordered++
				}
			}
		}
		if got := p.AttackingPairs(); got != ordered/2 {
			t.Fatalf("%+v has %d attacking pairs, want %d", p, got, ordered/2)
		}
	}
}
