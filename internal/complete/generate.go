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

// Unique returns clues, as row·n + col in ascending order, that have exactly one completion,
// and would have more without any one of them. They are queens, or with blocks they are
// blocked squares. The empty board must have a solution.
//
// It starts with every clue that a random solution obeys, and tries to drop each in random
// order. Any new completion would have to break that clue, so the clue stays if one does.
// A clue that is needed stays so when others are dropped, so one pass is enough.
func (g *Generator) Unique(ctx context.Context, blocks bool) ([]int, error) {
	solution, err := NewPosition(g.n).Find(ctx, Options{Random: true, Seed: g.rng.Uint64()})
	if err != nil {
		return nil, err
	}
	var clues []int
	for row, queenCol := range solution {
		for col := range g.n {
			if isEmpty := col != queenCol; isEmpty == blocks {
				clues = append(clues, row*g.n+col)
			}
		}
	}
	// A block breaks a given queen, and a queen breaks a block.
	obey, violate := (*Position).push, (*Position).Block
	if blocks {
		obey, violate = violate, obey
	}
	shuffle(g.rng, clues)
	for i := len(clues) - 1; i >= 0; i-- {
		p := NewPosition(g.n)
		others := slices.Concat(clues[:i], clues[i+1:])
		for _, square := range others {
			obey(p, square/g.n, square%g.n)
		}
		violate(p, clues[i]/g.n, clues[i]%g.n)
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
