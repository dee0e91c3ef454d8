// Package grade judges the output of a program, such as a student's. It finds the
// boards that are not solutions, can check that every solution is there exactly once
// or that a total is right, and says what the faults have in common.
package grade

import (
	"context"
	"fmt"
	"io"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/notation"
)

// MaxFaults is the number of faults that are named one by one.
const MaxFaults = 20

// A Task is what a program was asked to print.
type Task int

// The tasks.
const (
	SomeSolutions Task = iota // at least one solution, of any size
	AllSolutions              // every solution of size N exactly once, as in LeetCode 51
	Total                     // the number of solutions of size N, as in LeetCode 52
)

// A Grader checks any number of outputs against one task. It counts the solutions at most once.
type Grader struct {
	Task    Task
	N       int             // the size, unless Task is SomeSolutions
	Puzzle  *nqueens.Puzzle // if not nil, only its completions are solutions
	Read    notation.ReadOptions
	OnFault func(string) // unless nil, it receives each named fault as soon as it is found

	truth *truth
}

// A Report is what [Grader.Check] found. Repeated, Missing and Total are
// known only for the task AllSolutions, and the last two only if counting is quick.
type Report struct {
	Valid    bool     `json:"valid"`
	Boards   int      `json:"boards,string"`
	Verdict  string   `json:"verdict"`
	Faults   []string `json:"faults,omitempty"`
	Patterns []string `json:"patterns,omitempty"` // what the faults have in common
	Right    int      `json:"right,string"`       // Boards is Right + Invalid + Repeated
	Invalid  int      `json:"invalid,string"`
	Repeated string   `json:"repeated,omitempty"`
	Missing  string   `json:"missing,omitempty"`
	Total    string   `json:"total,omitempty"`  // the true number of solutions
	Stated   string   `json:"stated,omitempty"` // the number that the output gives
	Skipped  int      `json:"skipped,string"`   // lines, other than blank ones and rules
	Notes    []string `json:"notes,omitempty"`  // what is worth knowing, but no fault
}

// A check holds the state of one call of Check.
type check struct {
	*Grader
	Report
	minN, maxN int
	lastLine   int // where the last board starts
	seen       []seenBoard
	copies     int // how often each board of seen is there, or 0 if that varies
	habits     habits
	claims     claims
}

// Check reads an output to its end and judges it. A wrong answer is not an
// error, but unreadable input is. The verdict may call the output by its name.
func (g *Grader) Check(ctx context.Context, name string, in io.Reader) (Report, error) {
	c := check{Grader: g, claims: claims{n: g.N}}
	if g.Task == Total {
		err := c.checkTotal(ctx, in)
		return c.Report, err
	}
	if err := c.readBoards(in); err != nil {
		return Report{}, err
	}
	if g.Task == AllSolutions {
		err := c.checkCompleteness(ctx)
		return c.Report, err
	}
	c.Right, c.Patterns = c.Boards-c.Invalid, c.habits.patterns(c.Invalid > 0, g.Puzzle)
	c.Valid, c.Verdict = c.Boards > 0 && c.Invalid == 0, c.verdict(name)
	for _, claim := range c.claims.totals(c.maxN) {
		c.Stated = claim.total
		if claim.total != fmt.Sprint(c.Boards) {
			c.note("line %d gives a total of %s beside %s; --all checks totals", claim.line, claim.total, c.boards())
		}
	}
	return c.Report, nil
}

// target returns the puzzle whose completions are wanted, or nil if any solution will do.
func (g *Grader) target() *nqueens.Puzzle {
	if g.Puzzle != nil || g.Task == SomeSolutions {
		return g.Puzzle
	}
	return &nqueens.Puzzle{N: g.N}
}

func (c *check) readBoards(in io.Reader) error {
	target, expectedN, firstSkipped := c.target(), 0, 0
	if target != nil {
		expectedN = target.N
	}
	skip := func(remark notation.Remark) {
		c.claims.add(remark.Line, remark.Text)
		if remark.Column == 1 && c.Skipped == 0 {
			firstSkipped = remark.Line
		}
		if remark.Column == 1 {
			c.Skipped++
		}
	}
	for entry, err := range notation.ScanOutput(in, c.Read, expectedN, skip) {
		if err == nil {
			err = c.add(entry, target)
		}
		if err != nil {
			return err
		}
	}
	if c.Skipped == 1 {
		c.note("skipped 1 line that holds no board: line %d", firstSkipped)
	} else if c.Skipped > 1 {
		c.note("skipped %d lines that hold no board; the first is line %d", c.Skipped, firstSkipped)
	}
	return nil
}

func (c *check) add(entry notation.Entry, target *nqueens.Puzzle) error {
	c.Boards++
	c.claims.unreadable, c.lastLine = 0, entry.Line
	if c.Boards == 1 {
		c.minN = entry.N
	}
	c.minN, c.maxN = min(c.minN, entry.N), max(c.maxN, entry.N)
	b, fault := solutionIn(entry, target)
	c.habits.add(entry, fault != nil)
	if fault == nil && c.Task == AllSolutions {
		return c.remember(b, entry.Line)
	}
	if fault != nil {
		c.Invalid++
		if len(c.Faults) < MaxFaults {
			c.name(DescribeFault(c.Boards, entry, fault))
		}
	}
	return nil
}

func (c *check) name(fault string) {
	c.Faults = append(c.Faults, fault)
	if c.OnFault != nil {
		c.OnFault(fault)
	}
}

func (c *check) note(format string, args ...any) {
	c.Notes = append(c.Notes, fmt.Sprintf(format, args...))
}

func (c *check) boards() string {
	if c.Boards == 1 {
		return "1 board"
	}
	return fmt.Sprintf("%d boards", c.Boards)
}

func (c *check) verdict(name string) string {
	one, many := "a solution", "solutions"
	if c.Puzzle != nil {
		one, many = "a completion of the puzzle", "completions of the puzzle"
	}
	switch {
	case c.Boards == 0:
		return name + " holds no board"
	case c.Boards == 1 && c.Invalid == 0:
		return "the board is " + one
	case c.Boards == 1:
		return "the board is not " + one
	case c.Invalid == 0 && c.minN < c.maxN:
		return fmt.Sprintf("all %d boards are %s, but their sizes differ, from %d to %d",
			c.Boards, many, c.minN, c.maxN)
	case c.Invalid == 0:
		return fmt.Sprintf("all %d boards are %s", c.Boards, many)
	case c.Invalid == 1:
		return fmt.Sprintf("1 of %d boards is not %s", c.Boards, one)
	}
	return fmt.Sprintf("%d of %d boards are not %s", c.Invalid, c.Boards, many)
}
