package nqueens

import (
	"context"
	"fmt"
	"slices"

	"github.com/nqueens/nqueens/internal/enumerate"
)

// maxSquaresN is the largest board that gets a count for each square.
const maxSquaresN = 1000

// SquareCounts say how many of a puzzle's completions have a queen on each square.
type SquareCounts struct {
	Total  uint64     `json:"total"`  // completions
	Counts [][]uint64 `json:"counts"` // by row and column; the square of a given queen has the total
}

// CountBySquare counts the completions of p that have a queen on each square, for a size up to 1000.
//
// It makes one count for each square that no symmetry of p maps to an earlier one, which for the empty
// board of size 16 takes a few seconds. If the completions are few, or the puzzle is one that
// [Puzzle.CountWith] searches, it lists them once instead. Every row and column must then add up to
// the total, which is counted by itself; otherwise the error wraps [ErrSelfCheck].
//
// If ctx ends first, the error is [context.Cause].
func (p Puzzle) CountBySquare(ctx context.Context, opts CountOptions) (SquareCounts, error) {
	if p.N > maxSquaresN {
		return SquareCounts{}, fmt.Errorf("board size %d is too large for a count of each square; the limit is %d",
			p.N, maxSquaresN)
	}
	c := counter{ctx, opts}
	total, searched, err := c.step(0, 10).count(p)
	if err != nil {
		return SquareCounts{}, err
	}
	s := SquareCounts{total, make([][]uint64, p.N)}
	for row := range s.Counts {
		s.Counts[row] = make([]uint64, p.N)
	}
	if total > 0 {
		err = c.steps(1, 10, 10).fill(s, p, searched)
	}
	if err != nil {
		return SquareCounts{}, err
	}
	if err := s.check(); err != nil {
		return SquareCounts{}, err
	}
	opts.report(1)
	return s, nil
}

// fill sets the counts of a puzzle that has completions.
func (c counter) fill(s SquareCounts, p Puzzle, searched bool) error {
	if searched {
		return c.fillByListing(s, p)
	}
	position, err := p.position(c.ctx)
	if err != nil {
		return err
	}
	var live []Square
	for row, cols := range position.LiveRows() {
		for _, col := range cols {
			live = append(live, Square{row, col})
		}
	}
	orbits := orbitsOf(p.N, live)
	if p.listingIsFaster(s.Total, len(orbits)) {
		return c.fillByListing(s, p)
	}
	for _, queen := range p.Queens {
		s.Counts[queen.Row][queen.Col] = s.Total
	}
	for i, orbit := range orbits {
		count, _, err := c.step(i, len(orbits)).count(p.withQueen(orbit[0].Row, orbit[0].Col))
		if err != nil {
			return err
		}
		for _, square := range orbit {
			s.Counts[square.Row][square.Col] = count
		}
	}
	return nil
}

func (c counter) fillByListing(s SquareCounts, p Puzzle) error {
	var listed uint64
	for b, err := range p.solutions(c.ctx, nil, c.opts.Threads) {
		if err != nil {
			return err
		}
		for row, col := range b {
			s.Counts[row][col]++
		}
		listed++
		c.reportListed(listed, s.Total)
	}
	return nil
}

// orbitsOf groups the live squares of a solvable puzzle that its symmetries make equal. Those squares
// are all that is left of the puzzle, so a turn or flip is a symmetry if it maps them to each other.
func orbitsOf(n int, live []Square) (orbits [][]Square) {
	images := make([][]Square, len(live))
	for symmetry := range enumerate.Symmetries {
		moved := make([]Square, len(live))
		for i, square := range live {
			moved[i].Row, moved[i].Col = enumerate.Move(symmetry, n, square.Row, square.Col)
		}
		if slices.Equal(slices.SortedFunc(slices.Values(moved), compareSquares), live) {
			for i, image := range moved {
				images[i] = append(images[i], image)
			}
		}
	}
	// The first image is the square itself, and each orbit is kept at its smallest square.
	isRepeat := func(orbit []Square) bool { return slices.MinFunc(orbit, compareSquares) != orbit[0] }
	return slices.DeleteFunc(images, isRepeat)
}

// check tests that every row and column has one queen in each completion.
func (s SquareCounts) check() error {
	for i := range s.Counts {
		var inRow, inCol uint64
		for j := range s.Counts {
			inRow += s.Counts[i][j]
			inCol += s.Counts[j][i]
		}
		if inRow != s.Total || inCol != s.Total {
			return fmt.Errorf("%w: row %d adds up to %d and column %[2]d to %[4]d, but the total is %d",
				ErrSelfCheck, i, inRow, inCol, s.Total)
		}
	}
	return nil
}
