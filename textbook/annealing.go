package textbook

import "math"

// annealing proposes one random move at a time. It accepts every move that is
// no worse, and a worse one with the chance e^(−change/temperature). While it is
// hot, it can climb out of a local minimum. Once it is cold, it only descends.
func annealing(b *fullBoard) {
	const hot, cold = 1.0, 0.05
	cooling := math.Pow(cold/hot, 1/float64(50*b.n*b.n)) // from hot to cold in 50 n² steps
	b.start(b.randomBoard())
	for temperature := hot; b.pairs > 0; temperature *= cooling {
		if temperature < cold {
			b.stuck()
			return
		}
		row := b.rng.IntN(b.n)
		col := (b.queens[row] + 1 + b.rng.IntN(b.n-1)) % b.n // any column but the queen's own
		change := b.score(row, col) - b.pairs
		chance := min(1, math.Exp(-float64(change)/temperature))
		b.propose(temperature, chance)
		if b.rng.Float64() < chance {
			b.move(row, col)
		} else {
			b.reject(row, col)
		}
	}
	b.found()
}
