package textbook

import (
	"slices"
	"testing"

	"github.com/nqueens/nqueens"
)

// A trap is a set of ways to get attack-map wrong.
type trap int

const (
	aliasedCopy trap = 1 << iota
	sharedCopy
	stopAtFirstSafe
	earlyBaseCase
)

// boardsWithTrap is attack-map with mistakes in it.
func boardsWithTrap(n int, mistakes trap) (boards []nqueens.Board) {
	attacked, shared, queens := make(attackMap, n*n), make(attackMap, n*n), make(nqueens.Board, n)
	var solve func(row int)
	solve = func(row int) {
		if row == n || mistakes&earlyBaseCase != 0 && row+1 == n {
			boards = append(boards, slices.Clone(queens))
			return
		}
		saved := slices.Clone(attacked)
		switch {
		case mistakes&aliasedCopy != 0:
			saved = attacked
		case mistakes&sharedCopy != 0:
			saved = shared
			copy(saved, attacked)
		}
		for col := range n {
			if !attacked[row*n+col] {
				queens[row] = col
				attacked.mark(&board{n: n}, row, col)
				solve(row + 1)
				copy(attacked, saved)
				if mistakes&stopAtFirstSafe != 0 {
					break
				}
			}
		}
	}
	solve(0)
	return boards
}

// TestTraps holds the figures that docs/textbook.md gives for each mistake.
func TestTraps(t *testing.T) {
	none := make([]int, 8)
	for mistakes, want := range map[trap]struct{ boards, invalid []int }{
		0:               {[]int{1, 0, 0, 2, 10, 4, 40, 92}, none},
		aliasedCopy:     {[]int{1, 0, 0, 0, 1, 0, 0, 0}, none},
		sharedCopy:      {[]int{1, 0, 0, 0, 1, 0, 0, 0}, none},
		stopAtFirstSafe: {[]int{1, 0, 0, 0, 1, 0, 0, 0}, none},

		// The boards are the placements in the last row but one, OEIS A319284.
		earlyBaseCase:               {[]int{1, 2, 2, 4, 12, 40, 94, 312}, []int{0, 2, 2, 4, 10, 40, 90, 308}},
		earlyBaseCase | aliasedCopy: {[]int{1, 1, 1, 0, 1, 1, 0, 0}, []int{0, 1, 1, 0, 1, 1, 0, 0}},
	} {
		counts, invalid := make([]int, 8), make([]int, 8)
		for i := range counts {
			for _, b := range boardsWithTrap(i+1, mistakes) {
				counts[i]++
				if b.Puzzle().AttackingPairs() > 0 {
					invalid[i]++
				}
			}
		}
		if !slices.Equal(counts, want.boards) || !slices.Equal(invalid, want.invalid) {
			t.Errorf("trap %04b: n = 1 to 8 give %v boards, %v of them invalid; want %v",
				mistakes, counts, invalid, want)
		}
	}
}
