package cpu

import (
	"github.com/nqueens/nqueens/internal/count/checkerboard"
	"github.com/nqueens/nqueens/internal/count/cpu/kernel"
)

// avoid returns moves that put no queen on the forbidden rows of a column. The kernel needs
// equally many moves for each list, so such a move stays, but reads an empty list that is
// added to from. The result is valid until the next call.
func (g *generator) avoid(forbidden checkerboard.Set, moves []kernel.Move, from *kernel.Lists) []kernel.Move {
	if forbidden == 0 {
		return moves
	}
	emptyList := uint16(len(from.Ends) - 1)
	from.Ends = append(from.Ends, from.Ends[emptyList])
	g.allowed = append(g.allowed[:0], moves...)
	for i, move := range moves {
		list := move.List
		if forbidden>>move.Line&1 != 0 {
			list = emptyList
		}
		g.allowed[i].List = list
	}
	return g.allowed
}
