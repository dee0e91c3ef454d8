package grade

import (
	"cmp"
	"context"
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/internal/message"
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

func (packed packedBoard) unpack(n int) nqueens.Board {
	b := make(nqueens.Board, n)
	for row := range b {
		b[row] = int(packed[row/colsPerWord] >> colShift(row) % (1 << colBits))
	}
	return b
}

func columnsText(b nqueens.Board) string {
	return cmp.Or(strings.Trim(fmt.Sprint(b), "[]"), "the empty board")
}

func (s seenBoard) compareBoard(other packedBoard) int { return slices.Compare(s.board[:], other[:]) }

func (c *check) remember(b nqueens.Board, line int) error {
	if len(c.seen) == maxSeen {
		return fmt.Errorf("--all can check at most %d boards; verify without it has no limit", maxSeen)
	}
	c.seen = append(c.seen, seenBoard{pack(b), line})
	return nil
}

// checkCompleteness judges an output that has to hold every solution exactly once.
func (c *check) checkCompleteness(ctx context.Context) error {
	slices.SortFunc(c.seen, func(a, b seenBoard) int { return cmp.Or(a.compareBoard(b.board), a.line-b.line) })
	repeats := c.nameRepeats()
	c.seen = slices.CompactFunc(c.seen, func(a, b seenBoard) bool { return a.board == b.board })
	c.Right = len(c.seen)
	c.Repeated = strconv.Itoa(repeats)
	missing, err := c.firstMissing(ctx)
	c.FirstMissing = missing
	t := &truth{total: big.NewInt(int64(c.Right))}
	if err == nil && missing != nil {
		c.name("missing: " + columnsText(missing))
		t, err = c.countBriefly(ctx)
	}
	if err != nil {
		return err
	}
	if t.total != nil {
		c.Total = t.total.String()
		c.Missing = new(big.Int).Sub(t.total, big.NewInt(int64(c.Right))).String()
	}
	flaws := c.flaws()
	stated, err := c.totalBesideBoards()
	switch {
	case err != nil && len(flaws) == 0:
		return err
	case err == nil && stated.line > 0 && c.Total != "" && stated.value != c.Total:
		c.name(fmt.Sprintf("line %d: the total is %s, not %s", stated.line, c.Total, stated.value))
		flaws = append(flaws, "a wrong total of "+stated.value)
	}
	if err == nil {
		c.Stated = stated.value
	}
	c.Valid = len(flaws) == 0
	c.Verdict = c.verdictOnAll(flaws)
	if c.Invalid == 0 && missing != nil && c.Puzzle == nil && (c.habits.differ || c.Boards == 1) {
		c.Patterns = gapPatterns(c.Language, c.seen, missing, t.classes)
	}
	if len(c.Patterns) == 0 || c.habits.steady > 0 && c.Right > 3 {
		c.Patterns = append(c.habits.patterns(c.Invalid > 0 || missing != nil, c.Puzzle), c.Patterns...)
	}
	if c.habits.differ && repeats > 0 && c.copies > 1 {
		c.Patterns = append(c.Patterns, c.Language.Sprintf("every right board is there %d times", c.copies))
	}
	return nil
}

// firstMissing looks up each solution that we list ourselves. It stops at the first one
// that is missing, so it never costs more than listing as many boards as the output has.
func (c *check) firstMissing(ctx context.Context) (nqueens.Board, error) {
	for b, err := range c.target().Solutions(ctx) {
		if err != nil {
			return nil, err
		}
		if _, found := slices.BinarySearchFunc(c.seen, pack(b), seenBoard.compareBoard); !found {
			return append(nqueens.Board{}, b...), nil // not nil, even for size 0
		}
	}
	return nil, nil
}

// maxCountTime limits the count of a puzzle, which only serves to say how many solutions are missing.
const maxCountTime = 10 * time.Second

func (g *Grader) countBriefly(ctx context.Context) (*truth, error) {
	if known := g.lookUp(); g.Puzzle == nil && (known == nil || known.source == "claimed") {
		return new(truth), nil
	}
	limited, cancel := context.WithTimeout(ctx, maxCountTime)
	defer cancel()
	t, err := g.count(limited)
	if err != nil && ctx.Err() == nil && limited.Err() != nil {
		g.truth = new(truth)
		return g.truth, nil
	}
	return t, err
}

// flaws sums up what is wrong with the boards.
func (c *check) flaws() (flaws []string) {
	if c.Invalid > 0 {
		flaws = append(flaws, fmt.Sprintf("%d invalid", c.Invalid))
	}
	if c.Repeated != "0" {
		flaws = append(flaws, c.Repeated+" repeated")
	}
	if c.Missing != "0" {
		flaws = append(flaws, cmp.Or(c.Missing, "some")+" missing")
	}
	return flaws
}

// totalBesideBoards returns the total that the output states, if any. Where no number is called
// the total, one below the last board may still be. Numbers in titles above the boards are not.
func (c *check) totalBesideBoards() (candidate, error) {
	namedLines := map[int]bool{}
	for _, stated := range c.text.candidates {
		if stated.isNamed && !stated.isSequence {
			namedLines[stated.line] = true
		}
	}
	classes := ""
	if known := c.lookUp(); known != nil {
		classes = known.classes
	}
	totals, _ := c.text.totals(classes, func(stated candidate) bool {
		return namedLines[stated.line] || len(namedLines) == 0 && stated.line >= c.lastLine
	})
	if c.Boards > 0 && c.text.deniesSolutions(c.lastLine) {
		totals = append(totals, candidate{line: c.text.none.line, value: "0", size: c.N, isNamed: true})
	}
	if len(totals) == 0 {
		return candidate{}, nil
	}
	stated := totals[0]
	err := checkOneNumber(totals)
	if err == nil && stated.value != c.Total && (!stated.isNamed || stated.size != c.N) {
		err = withAdvice(message.Errorf("line %d: %.40s may be a wrong total, or some other number", stated.line, stated.value))
	}
	return stated, err
}

func (c *check) verdictOnAll(flaws []string) string {
	every := "every " + strings.Replace(c.plural(), "s of", " of", 1) + " exactly once"
	switch {
	case len(flaws) == 0 && c.Boards == 0:
		return fmt.Sprintf("%s, and there are no %s", c.whyNone, c.plural())
	case len(flaws) == 0:
		return fmt.Sprintf("%s, %s", c.boards(), every)
	case c.Invalid == 0 && c.Repeated == "0" && c.Missing == "0":
		return fmt.Sprintf("%s, %s, but %s", c.boards(), every, flaws[0])
	case c.Total == "":
		return fmt.Sprintf("%d of the %s, which are too many to count here: %s",
			c.Right, c.plural(), strings.Join(flaws, ", "))
	}
	return fmt.Sprintf("%d of %s %s: %s", c.Right, c.Total, c.plural(), strings.Join(flaws, ", "))
}

// nameRepeats returns how many boards repeat an earlier one. If all come equally often, it sets c.copies.
func (c *check) nameRepeats() (repeats int) {
	for start, i := 0, 1; i <= len(c.seen); i++ {
		if i == len(c.seen) || c.seen[i-1].board != c.seen[i].board {
			if start > 0 && c.copies != i-start {
				c.copies = 0
			} else {
				c.copies = i - start
			}
			start = i
			continue
		}
		repeats++
		if before, again := c.seen[i-1], c.seen[i]; repeats == 1 || len(c.Faults) < MaxFaults {
			where := fmt.Sprintf("on lines %d and %d", before.line, again.line)
			if before.line == again.line {
				where = fmt.Sprintf("on line %d", again.line)
			}
			c.name(fmt.Sprintf("repeated: %s, %s", columnsText(again.board.unpack(c.N)), where))
		}
	}
	return repeats
}
