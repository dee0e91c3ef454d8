package complete

import (
	"math/bits"
	"math/rand/v2"
	"testing"
)

// naiveMatchable gives the rows their columns from the top, over all sets of columns.
func naiveMatchable(p *Position) bool {
	reached := make([]bool, 1<<p.n)
	reached[0] = true
	for used, ok := range reached {
		for col := 0; ok && col < p.n; col++ {
			if used>>col&1 == 0 && p.live(bits.OnesCount(uint(used)), col) {
				reached[used|1<<col] = true
			}
		}
	}
	return reached[len(reached)-1]
}

func TestMatchableMatchesNaive(t *testing.T) {
	const boards = 3000
	r := rand.New(rand.NewPCG(1, 4))
	matchable := 0
	for board := range boards {
		n := 1 + r.IntN(10)
		p := NewPosition(n)
		for range r.IntN(2 * n * n) {
			p.Block(r.IntN(n), r.IntN(n))
		}
		for range r.IntN(3) {
			p.ExcludeAnti(r.IntN(2*n - 1))
		}
		want := naiveMatchable(p)
		if got := (&search{ctx: t.Context(), pos: p}).matchable(); got != want {
			t.Fatalf("board %d: matchable = %v, want %v", board, got, want)
		}
		if want {
			matchable++
		}
	}
	if matchable < boards/4 || matchable > boards*3/4 {
		t.Errorf("%d of %d boards are matchable, which leaves one answer barely tested", matchable, boards)
	}
}
