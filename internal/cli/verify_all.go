package cli

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/notation"
)

// A census checks that a stream holds every solution exactly once. It keeps the
// valid boards, sorts them, and looks up each solution that we list ourselves.
// That stops at the first one missing, so it never costs more than listing as
// many boards as the stream has.
type census struct {
	puzzle nqueens.Puzzle
	noun   string
	seen   []sighting
}

// A sighting is a solution and the line where it stands.
type sighting struct {
	board packedBoard
	line  int
}

// mostSightings holds the 95,815,104 solutions of size 17.
const mostSightings = 100_000_000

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

func (s sighting) compareBoard(other packedBoard) int { return slices.Compare(s.board[:], other[:]) }

func newCensus(size string, puzzle *nqueens.Puzzle) (*census, error) {
	n, err := parseSize(size, nqueens.MaxN)
	switch {
	case err != nil:
		return nil, fmt.Errorf("--all: %w", err)
	case puzzle == nil:
		return &census{puzzle: nqueens.Puzzle{N: n}, noun: fmt.Sprintf("solution of size %d", n)}, nil
	case puzzle.N != n:
		return nil, fmt.Errorf("--all is %d, but the puzzle has size %d", n, puzzle.N)
	}
	return &census{puzzle: *puzzle, noun: "completion of the puzzle"}, nil
}

func (c *census) add(entry notation.Entry, report *verifyReport) error {
	b, fault := solutionIn(entry, &c.puzzle)
	if report.judge(entry, fault); fault != nil {
		return nil
	}
	if len(c.seen) == mostSightings {
		return fmt.Errorf("--all can check at most %d boards; verify without it has no limit", mostSightings)
	}
	c.seen = append(c.seen, sighting{pack(b), entry.Line})
	return nil
}

func (c *census) finish(ctx context.Context, report *verifyReport) error {
	slices.SortFunc(c.seen, func(a, b sighting) int { return cmp.Or(a.compareBoard(b.board), a.line-b.line) })
	var flaws []string
	if report.bad > 0 {
		flaws = append(flaws, fmt.Sprintf("%d invalid", report.bad))
	}
	if repeats := c.nameRepeats(report); repeats > 0 {
		flaws = append(flaws, fmt.Sprintf("%d repeated", repeats))
	}
	for b, err := range c.puzzle.Solutions(ctx) {
		if err != nil {
			return err
		}
		if _, found := slices.BinarySearchFunc(c.seen, pack(b), sighting.compareBoard); !found {
			report.name("missing: " + pack(b).cols(c.puzzle.N))
			flaws = append(flaws, "at least 1 missing")
			break
		}
	}
	boards := fmt.Sprintf("%d boards", report.boards)
	if report.boards == 1 {
		boards = "1 board"
	}
	if len(flaws) > 0 {
		return report.conclude(false, fmt.Sprintf("%s, but not every %s exactly once: %s", boards, c.noun, strings.Join(flaws, ", ")))
	}
	return report.conclude(true, fmt.Sprintf("%s, every %s exactly once", boards, c.noun))
}

func (c *census) nameRepeats(report *verifyReport) (repeats int) {
	for i := 1; i < len(c.seen); i++ {
		if before, again := c.seen[i-1], c.seen[i]; before.board == again.board {
			if repeats++; repeats == 1 || report.hasRoom() {
				where := fmt.Sprintf("on lines %d and %d", before.line, again.line)
				if before.line == again.line {
					where = fmt.Sprintf("on line %d", again.line)
				}
				report.name(fmt.Sprintf("repeated: %s, %s", again.board.cols(c.puzzle.N), where))
			}
		}
	}
	return repeats
}
