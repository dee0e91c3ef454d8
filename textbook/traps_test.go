package textbook

import (
	"slices"
	"testing"
)

// A trap is one way to get attack-map wrong.
type trap int

const (
	noTrap trap = iota
	aliasedCopy
	sharedCopy
	stopAtFirstSafe
)

// countWithTrap is attack-map with one mistake in it.
func countWithTrap(n int, mistake trap) (solutions int) {
	attacked, shared := make(attackMap, n*n), make(attackMap, n*n)
	var solve func(row int)
	solve = func(row int) {
		if row == n {
			solutions++
			return
		}
		saved := slices.Clone(attacked)
		switch mistake {
		case aliasedCopy:
			saved = attacked
		case sharedCopy:
			saved = shared
			copy(saved, attacked)
		}
		for col := range n {
			if !attacked[row*n+col] {
				attacked.mark(&board{n: n}, row, col)
				solve(row + 1)
				copy(attacked, saved)
				if mistake == stopAtFirstSafe {
					break
				}
			}
		}
	}
	solve(0)
	return solutions
}

// TestTraps holds the figures that docs/textbook.md gives for each mistake.
func TestTraps(t *testing.T) {
	for mistake, want := range map[trap][]int{
		noTrap:          {1, 0, 0, 2, 10, 4, 40, 92},
		aliasedCopy:     {1, 0, 0, 0, 1, 0, 0, 0},
		sharedCopy:      {1, 0, 0, 0, 1, 0, 0, 0},
		stopAtFirstSafe: {1, 0, 0, 0, 1, 0, 0, 0},
	} {
		var got []int
		for n := 1; n <= 8; n++ {
			got = append(got, countWithTrap(n, mistake))
		}
		if !slices.Equal(got, want) {
			t.Errorf("trap %d: n = 1 to 8 give %v, want %v", mistake, got, want)
		}
	}
}
