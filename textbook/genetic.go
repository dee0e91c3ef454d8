package textbook

import (
	"slices"

	"github.com/nqueens/nqueens"
)

// genetic keeps a population of boards, and replaces it with their children,
// generation after generation. Boards with fewer attacking pairs have more children.
func genetic(b *fullBoard) {
	const size, generations = 100, 500
	population := make([]individual, size)
	for i := range population {
		queens := b.randomBoard()
		population[i] = individual{queens: queens, pairs: attackingPairs(queens)}
	}
	b.start(fittest(population...).queens)
	for age := 0; b.pairs > 0; age++ {
		if age == generations {
			b.stuck()
			return
		}
		children := make([]individual, size)
		for i := range children {
			children[i] = breed(b, selectParent(b, population), selectParent(b, population))
		}
		population = children
		b.generation(fittest(population...))
	}
	b.found()
}

type individual struct {
	queens   nqueens.Board
	pairs    int
	breeding Breeding // where it came from
}

func fittest(some ...individual) individual {
	return slices.MinFunc(some, func(x, y individual) int { return x.pairs - y.pairs })
}

// selectParent is selection by tournament: the fittest of three random boards wins.
func selectParent(b *fullBoard, population []individual) nqueens.Board {
	anyone := func() individual { return population[b.rng.IntN(len(population))] }
	return fittest(anyone(), anyone(), anyone()).queens
}

// breed makes a child by crossover, which takes the top rows from one parent and
// the rest from the other, and by mutation, which moves a random queen.
func breed(b *fullBoard, first, second nqueens.Board) individual {
	const mutationRate = 0.8
	cut := 1 + b.rng.IntN(b.n-1)
	mutated := -1
	child := slices.Concat(first[:cut], second[cut:])
	if b.rng.Float64() < mutationRate {
		mutated = b.rng.IntN(b.n)
		child[mutated] = (child[mutated] + 1 + b.rng.IntN(b.n-1)) % b.n
	}
	return individual{child, attackingPairs(child), Breeding{[2]nqueens.Board{first, second}, cut, mutated}}
}

func attackingPairs(queens nqueens.Board) (pairs int) {
	for row, col := range queens {
		for above, c := range queens[:row] {
			if c == col || abs(c-col) == row-above {
				pairs++
			}
		}
	}
	return pairs
}
