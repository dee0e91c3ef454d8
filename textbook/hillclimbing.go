package textbook

import (
	"math"

	"github.com/nqueens/nqueens"
)

// hillClimbing scores every move of a queen along its row, and makes one that
// leaves the fewest attacking pairs. It is stuck when no move is an improvement.
// A sideways move keeps the score, in the hope that a better one follows.
func hillClimbing(b *fullBoard) {
	b.start(b.randomBoard())
	sideways := 0 // since the last improvement
	for b.pairs > 0 {
		best, score := bestMoves(b)
		switch {
		case score < b.pairs:
			sideways = 0
		case score == b.pairs && sideways < b.maxSideways:
			sideways++
		default:
			b.stuck()
			return
		}
		to := best[b.rng.IntN(len(best))]
		b.move(to.Row, to.Col)
	}
	b.found()
}

// bestMoves returns the squares with the lowest score, and that score.
func bestMoves(b *fullBoard) (best []nqueens.Square, lowest int) {
	lowest = math.MaxInt
	for row := range b.n {
		for col := range b.n {
			score := b.score(row, col)
			if col == b.queens[row] || score > lowest {
				continue
			}
			if score < lowest {
				best, lowest = best[:0], score
			}
			best = append(best, nqueens.Square{Row: row, Col: col})
		}
	}
	return best, lowest
}
