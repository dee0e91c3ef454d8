package grade

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/nqueens/nqueens"
)

// A seenBoard is a solution in the stream, and the line where it starts.
type seenBoard struct {
	board packedBoard
	line  int
}

// maxSeen leaves room for the 95,815,104 solutions of size 17.
const maxSeen = 100_000_000

// A packedBoard has 5 bits for each of up to MaxN columns, and sorts as the board does.
type packedBoard [3]uint64

const colBits, colsPerWord = 5, 12

func colShift(row int) int { return colBits * (colsPerWord - 1 - row%colsPerWord) }

func pack(b nqueens.Board) (packed packedBoard) {
	for row, col := range b {
		packed[row/colsPerWord] |= uint64(col) << colShift(row)
	}
	return packed
}

func (packed packedBoard) cols(n int) string {
	b := make([]uint64, n)
	for row := range b {
		b[row] = packed[row/colsPerWord] >> colShift(row) % (1 << colBits)
	}
	if n == 0 {
		return "the empty board"
	}
	return strings.Trim(fmt.Sprint(b), "[]")
}

func (s seenBoard) compareBoard(other packedBoard) int { return slices.Compare(s.board[:], other[:]) }

// target returns the puzzle whose every completion the stream must hold.
func (g *grader) target() *nqueens.Puzzle { return cmp.Or(g.Puzzle, &nqueens.Puzzle{N: *g.All}) }

func (g *grader) remember(b nqueens.Board, line int) error {
	if len(g.seen) == maxSeen {
		return fmt.Errorf("--all can check at most %d boards; verify without it has no limit", maxSeen)
	}
	g.seen = append(g.seen, seenBoard{pack(b), line})
	return nil
}

// checkCompleteness sorts the valid boards, and looks up each solution that we
// list ourselves. It stops at the first one that is missing, so it never costs
// more than listing as many boards as the stream has.
func (g *grader) checkCompleteness(ctx context.Context) error {
	slices.SortFunc(g.seen, func(a, b seenBoard) int { return cmp.Or(a.compareBoard(b.board), a.line-b.line) })
	var flaws []string
	if g.invalid > 0 {
		flaws = append(flaws, fmt.Sprintf("%d invalid", g.invalid))
	}
	repeats := g.nameRepeats()
	if repeats > 0 {
		flaws = append(flaws, fmt.Sprintf("%d repeated", repeats))
	}
	for b, err := range g.target().Solutions(ctx) {
		if err != nil {
			return err
		}
		if _, found := slices.BinarySearchFunc(g.seen, pack(b), seenBoard.compareBoard); !found {
			g.name("missing: " + pack(b).cols(*g.All))
			flaws = append(flaws, "at least 1 missing")
			break
		}
	}
	boards, noun := fmt.Sprintf("%d boards", g.Boards), fmt.Sprintf("solution of size %d", *g.All)
	if g.Boards == 1 {
		boards = "1 board"
	}
	if g.Puzzle != nil {
		noun = "completion of the puzzle"
	}
	g.Valid, g.Verdict = len(flaws) == 0, fmt.Sprintf("%s, every %s exactly once", boards, noun)
	if !g.Valid {
		g.Verdict = fmt.Sprintf("%s, but not every %s exactly once: %s", boards, noun, strings.Join(flaws, ", "))
	}
	return nil
}

func (g *grader) nameRepeats() (repeats int) {
	for i := 1; i < len(g.seen); i++ {
		before, again := g.seen[i-1], g.seen[i]
		if before.board != again.board {
			continue
		}
		repeats++
		if repeats == 1 || len(g.Faults) < MaxFaults {
			where := fmt.Sprintf("on lines %d and %d", before.line, again.line)
			if before.line == again.line {
				where = fmt.Sprintf("on line %d", again.line)
			}
			g.name(fmt.Sprintf("repeated: %s, %s", again.board.cols(*g.All), where))
		}
	}
	return repeats
}
