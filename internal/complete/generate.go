package complete

import (
	"context"
	"slices"
)

// A Generator makes random positions of one size. The seed decides all of them.
type Generator struct {
	n   int
	rng *rng
}

// NewGenerator returns a generator of positions of size n.
func NewGenerator(n int, seed uint64) *Generator { return &Generator{n, newRNG(seed)} }

// UniqueByQueens returns queens, as row·n + col, that have exactly one completion, and
// would have more without any one of them. The empty board must have a solution.
//
// It starts from a random solution, and tries to remove each queen in random order. Any
// new completion would have to avoid that queen's square, so the queen stays if one does.
func (g *Generator) UniqueByQueens(ctx context.Context) ([]int, error) {
	solution, err := g.solution(ctx)
	if err != nil {
		return nil, err
	}
	squares := make([]int, g.n)
	for row, col := range solution {
		squares[row] = row*g.n + col
	}
	return g.minimize(ctx, squares, func(p *Position, others []int, row, col int) {
		for _, square := range others {
			p.push(square/g.n, square%g.n)
		}
		p.Block(row, col)
	})
}

// UniqueByBlocks is UniqueByQueens for blocked squares. It starts with every square
// blocked but those of a random solution. Any new completion would have to use the
// square that is opened, so the square stays blocked if one does.
func (g *Generator) UniqueByBlocks(ctx context.Context) ([]int, error) {
	solution, err := g.solution(ctx)
	if err != nil {
		return nil, err
	}
	var squares []int
	for square := range g.n * g.n {
		if solution[square/g.n] != square%g.n {
			squares = append(squares, square)
		}
	}
	return g.minimize(ctx, squares, func(p *Position, others []int, row, col int) {
		for _, square := range others {
			p.Block(square/g.n, square%g.n)
		}
		p.push(row, col)
	})
}

func (g *Generator) solution(ctx context.Context) ([]int, error) {
	return NewPosition(g.n).Find(ctx, Options{Random: true, Seed: g.rng.Uint64()})
}

// minimize drops every clue that is not needed, and returns the rest in ascending order.
// The function violate sets up a position that obeys the other clues and breaks one.
// A clue that is needed stays so when others are dropped, so one pass is enough.
func (g *Generator) minimize(
	ctx context.Context, clues []int, violate func(p *Position, others []int, row, col int),
) ([]int, error) {
	shuffle(g.rng, clues)
	for i := len(clues) - 1; i >= 0; i-- {
		p := NewPosition(g.n)
		others := slices.Concat(clues[:i], clues[i+1:])
		violate(p, others, clues[i]/g.n, clues[i]%g.n)
		another, err := p.Find(ctx, Options{})
		if err != nil {
			return nil, err
		}
		if another == nil {
			clues = others
		}
	}
	slices.Sort(clues)
	return clues, nil
}
