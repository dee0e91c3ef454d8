// Package grade judges the output of a program, such as a student's. It finds the
// boards that are not solutions, can check that every solution is there exactly once
// or that a total is right, and names the bug or says what the faults have in common.
package grade

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/internal/bugs"
	"github.com/nqueens/nqueens/internal/message"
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
	Ignore  *regexp.Regexp // unless nil, the text that it matches is left out of each output
	OnFault func(string)   // unless nil, it receives each named fault as soon as it is found

	// OnBoard, unless nil, receives each board with its number from 1, and with its fault if it is no solution.
	OnBoard  func(number int, entry notation.Entry, fault error)
	Language message.Language // of the patterns

	// SkipDiagnosis leaves the naming of bugs to a caller that has the results of several sizes.
	SkipDiagnosis bool
	// NoneNeedsNoSign is for a caller who knows that an output without boards means to have none.
	NoneNeedsNoSign bool

	truth *truth
}

// A Report is what [Grader.Check] found. Repeated, Missing and Total are
// known only for the task AllSolutions, and the last two only if counting is quick.
type Report struct {
	Valid    bool     `json:"valid"`
	Boards   int      `json:"boards,string"`
	Verdict  string   `json:"verdict"`
	Faults   []string `json:"faults,omitempty"`
	Patterns []string `json:"patterns,omitempty"` // what the faults have in common, if no cause is known
	Causes   []string `json:"causes,omitempty"`   // the names in Diagnosis
	Right    int      `json:"right,string"`       // Boards is Right + Invalid + Repeated
	Invalid  int      `json:"invalid,string"`
	Repeated string   `json:"repeated,omitempty"`
	Missing  string   `json:"missing,omitempty"`
	Total    string   `json:"total,omitempty"`  // the true number of solutions
	Stated   string   `json:"stated,omitempty"` // the number that the output gives
	Skipped  int      `json:"skipped,string"`   // lines, other than blank ones and rules
	Notes    []string `json:"notes,omitempty"`  // what is worth knowing, but no fault

	// Shown is the first board that is not a solution, or else the first of all.
	Shown       notation.Entry `json:"-"`
	ShownNumber int            `json:"-"` // from 1
	ShownFault  error          `json:"-"`

	FirstMissing nqueens.Board `json:"-"` // nil if no solution is missing
	HasTotal     bool          `json:"-"` // there is a total, which the task SomeSolutions does not check

	// Result holds every board for the task AllSolutions, even an invalid or repeated one, and the stated total
	// for the task Total. Diagnosis is what this one size shows; it is always empty for a puzzle.
	Result    bugs.Result    `json:"-"`
	Diagnosis bugs.Diagnosis `json:"-"`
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
	text       text
	whyNone    string // what shows that an output without boards means to have none
}

// Check reads an output to its end and judges it right or wrong. An error means that
// it cannot tell which. The verdict may call the output by its name.
func (g *Grader) Check(ctx context.Context, name string, in io.Reader) (Report, error) {
	c := check{Grader: g, text: text{n: g.N, size: g.N, idle: map[string]bool{}}}
	c.Result.N = g.N
	c.habits.Language = g.Language
	in, err := g.withoutIgnored(in)
	if err == nil && g.Task == Total {
		err = c.checkTotal(ctx, in)
	} else if err == nil {
		err = c.checkBoards(ctx, name, in)
	}
	if err == nil && !c.Valid {
		err = c.diagnose(ctx)
	}
	c.Valid = c.Valid && err == nil
	return c.Report, err
}

// diagnose looks for a bug that gives exactly this output. If there is one, the patterns would only hint at it again.
func (c *check) diagnose(ctx context.Context) (err error) {
	if c.SkipDiagnosis || c.Task == SomeSolutions || c.Puzzle != nil {
		return nil
	}
	c.Diagnosis, err = bugs.Diagnose(ctx, []bugs.Result{c.Result}, false)
	if len(c.Diagnosis) > 0 {
		c.Causes = c.Diagnosis.Names()
		c.Patterns = nil
	}
	return err
}

// withoutIgnored keeps the ends of lines, so that messages still give the right line.
func (g *Grader) withoutIgnored(in io.Reader) (io.Reader, error) {
	if g.Ignore == nil {
		return in, nil
	}
	content, err := io.ReadAll(transform.NewReader(in, unicode.BOMOverride(transform.Nop)))
	var kept bytes.Buffer
	for line := range bytes.Lines(content) {
		kept.Write(g.Ignore.ReplaceAllLiteral(bytes.TrimRight(line, "\r\n"), nil))
		kept.WriteByte('\n')
	}
	return &kept, err
}

func (c *check) checkBoards(ctx context.Context, name string, in io.Reader) error {
	err := c.readBoards(ctx, in)
	if parseErr, ok := errors.AsType[*notation.ParseError](err); ok && !strings.Contains(parseErr.Reason, " --") {
		return withAdvice(err)
	} else if err != nil {
		return err
	}
	if c.text.crash.line > 0 && c.Invalid == 0 {
		return c.text.crash.reportsError()
	}
	if c.Boards == 0 {
		if err := c.findWhyNone(); err != nil {
			return err
		}
	}
	if c.Task == AllSolutions {
		return c.checkCompleteness(ctx)
	}
	c.Right = c.Boards - c.Invalid
	c.Patterns = c.habits.patterns(c.Invalid > 0, c.Puzzle)
	c.Valid = c.Boards > 0 && c.Invalid == 0
	c.Verdict = c.verdict(name)
	c.text.n = c.maxN
	stated, _ := c.totalBesideBoards()
	c.HasTotal = stated.isNamed
	if c.HasTotal && stated.value != fmt.Sprint(c.Boards) {
		c.note("line %d gives a total of %s beside %s; --all checks totals", stated.line, stated.value, c.boards())
	}
	return nil
}

// findWhyNone fails unless the output shows that it means to have no boards. Any other text may be a crash's.
func (c *check) findWhyNone() error {
	t := &c.text
	zero := slices.IndexFunc(t.candidates, func(stated candidate) bool { return stated.isNamed && stated.value == "0" })
	switch {
	case t.first.line == 0:
		c.whyNone = "the output is empty"
	case t.none.line > 0:
		c.whyNone = fmt.Sprintf("line %d gives no solution", t.none.line)
	case zero >= 0:
		c.whyNone = fmt.Sprintf("line %d gives 0", t.candidates[zero].line)
	case c.NoneNeedsNoSign:
		c.whyNone = "the output holds no board"
	default:
		return message.Errorf("line %d: %.40q is not a board in any known form, and nothing says that there is no solution; "+
			"--count checks a total, and --ignore leaves out a prompt", t.first.line, t.first.text)
	}
	return nil
}

// target returns the puzzle whose completions are wanted, or nil if any solution will do.
func (g *Grader) target() *nqueens.Puzzle {
	if g.Puzzle != nil || g.Task == SomeSolutions {
		return g.Puzzle
	}
	return &nqueens.Puzzle{N: g.N}
}

func (c *check) readBoards(ctx context.Context, in io.Reader) error {
	target := c.target()
	expectedN := 0
	firstSkipped := 0
	if target != nil {
		expectedN = target.N
	}
	skip := func(remark notation.Remark) {
		c.text.add(remark.Line, remark.Text)
		if remark.IsWholeLine && c.Skipped == 0 {
			firstSkipped = remark.Line
		}
		if remark.IsWholeLine {
			c.Skipped++
		}
	}
	for entry, err := range notation.ScanOutput(in, c.Read, expectedN, skip) {
		if err == nil {
			err = cmp.Or(context.Cause(ctx), c.add(entry, target))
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
	c.lastLine = entry.Line
	if c.Boards == 1 {
		c.minN = entry.N
	}
	c.minN, c.maxN = min(c.minN, entry.N), max(c.maxN, entry.N)
	b, fault := solutionIn(entry, target)
	c.habits.add(entry, fault != nil)
	if c.OnBoard != nil {
		c.OnBoard(c.Boards, entry, fault)
	}
	if c.Task == AllSolutions {
		c.Result.Add(entry.Puzzle())
	}
	if c.Boards == 1 || fault != nil && c.Invalid == 0 {
		c.Shown = entry
		c.ShownNumber = c.Boards
		c.ShownFault = fault
	}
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
