package textbook

import "math"

// minConflicts picks an attacked queen at random, and moves it to the square of
// its row that the fewest queens attack. A step looks at one row, not at the whole
// board, and about n steps are enough, so it solves large boards.
func minConflicts(b *fullBoard) {
	b.start(b.randomBoard())
	for steps := 0; b.pairs > 0; steps++ {
		if steps == 100+10*b.n { // by now it is probably going in circles
			b.stuck()
			return
		}
		row := b.rng.IntN(b.n)
		for b.attackers(row, b.queens[row]) == 0 {
			row = b.rng.IntN(b.n)
		}
		best := leastAttacked(b, row)
		b.move(row, best[b.rng.IntN(len(best))])
	}
	b.found()
}

// leastAttacked returns the columns of a row that the fewest queens attack.
// The queen's own column may be one of them.
func leastAttacked(b *fullBoard, row int) (best []int) {
	fewest := math.MaxInt
	for col := range b.n {
		attackers := b.attackers(row, col)
		if attackers < fewest {
			best, fewest = best[:0], attackers
		}
		if attackers == fewest {
			best = append(best, col)
		}
	}
	return best
}
