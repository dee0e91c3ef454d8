// Package puzzle plans the count of a puzzle's completions by the checkerboard method.
// Puzzles have no checkpoints, so this plan is free to change.
package puzzle

import (
	"context"
	"fmt"
	"math/big"
	"math/bits"

	"github.com/nqueens/nqueens/internal/count/checkerboard"
	"github.com/nqueens/nqueens/internal/count/tuning"
)

// totalCost is what the costs of the tasks add up to, but for rounding.
const totalCost = 1 << 60

// A Plan cuts each split's four lists of sets into blocks. Any four of those are a task.
// It also adds up the results, and so serves one count.
type Plan struct {
	puzzle *checkerboard.Puzzle
	splits []split
	len    int

	total     big.Int
	cellsLeft uint64 // those of the tasks that have not been added
}

type split struct {
	blocks   [4][]checkerboard.Block
	len      int
	cellCost float64
}

// blockSets returns about how many sets a block should have.
func blockSets(p *checkerboard.Puzzle) int {
	switch rows := bits.OnesCount32(p.Rows); {
	case rows <= tuning.SmallPuzzleRows:
		return tuning.SmallPuzzleSets
	case rows <= tuning.MediumPuzzleRows:
		return tuning.MediumPuzzleSets
	}
	return tuning.LargePuzzleSets
}

// New plans the count of a puzzle.
func New(puzzle *checkerboard.Puzzle) *Plan {
	p := &Plan{puzzle: puzzle}
	estimates, seconds := estimateSplits(puzzle)
	for _, estimate := range estimates {
		box := puzzle.Box(estimate.split)
		s := split{len: 1, cellCost: totalCost * estimate.seconds / seconds / float64(box.Cells())}
		for i, sets := range []checkerboard.Block{box.StoredRows, box.StoredCols, box.QueryRows, box.QueryCols} {
			s.blocks[i] = sets.Pieces(checkerboard.DivideUp(len(sets.Sets), blockSets(puzzle)))
			s.len *= len(s.blocks[i])
		}
		p.splits = append(p.splits, s)
		p.len += s.len
		p.cellsLeft += uint64(box.Cells())
	}
	return p
}

// box returns the split's i-th task.
func (s *split) box(i int) checkerboard.Box {
	var b [4]checkerboard.Block
	for side, blocks := range s.blocks {
		b[side] = blocks[i%len(blocks)]
		i /= len(blocks)
	}
	return checkerboard.Box{StoredRows: b[0], StoredCols: b[1], QueryRows: b[2], QueryCols: b[3]}
}

// find returns a task's split and its box.
func (p *Plan) find(task int) (*split, checkerboard.Box) {
	i := 0
	for ; task >= p.splits[i].len; i++ {
		task -= p.splits[i].len
	}
	return &p.splits[i], p.splits[i].box(task)
}

// Len returns the number of tasks.
func (p *Plan) Len() int { return p.len }

// Cost estimates a task's time, relative to the others.
func (p *Plan) Cost(task int) uint64 {
	s, box := p.find(task)
	return uint64(s.cellCost * float64(box.Cells()))
}

// TotalCost returns the sum of every task's cost.
func (*Plan) TotalCost() uint64 { return totalCost }

// Func returns nil, since every task is a box.
func (*Plan) Func(int) func(context.Context, bool, func(float64)) (uint64, error) { return nil }

// Box returns the box whose sum is a task's result.
func (p *Plan) Box(task int) checkerboard.Box {
	_, box := p.find(task)
	return box
}

// Squares returns the words of the board, with the squares that the puzzle forbids.
func (p *Plan) Squares() *checkerboard.Squares { return p.puzzle.Squares() }

// LargestBoxes returns the first task of each split. Its blocks are as long as any, give or take one set.
func (p *Plan) LargestBoxes() (boxes []checkerboard.Box) {
	for _, s := range p.splits {
		boxes = append(boxes, s.box(0))
	}
	return boxes
}

// Add takes a task's result.
func (p *Plan) Add(task int, count uint64) {
	p.total.Add(&p.total, new(big.Int).SetUint64(count))
	p.cellsLeft -= uint64(p.Box(task).Cells())
}

// Total returns the number of completions, if the tasks that were added cover the puzzle.
func (p *Plan) Total() (*big.Int, error) {
	if p.cellsLeft != 0 {
		return nil, fmt.Errorf("%w: the tasks did not cover each of the puzzle's cells once", checkerboard.ErrSelfCheck)
	}
	return &p.total, nil
}
