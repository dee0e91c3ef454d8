package grade

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/width"

	"github.com/nqueens/nqueens/internal/message"
	"github.com/nqueens/nqueens/internal/pattern"
	"github.com/nqueens/nqueens/internal/published"
)

// A truth is the number of solutions that an output is graded against.
type truth struct {
	total   *big.Int // nil if it takes too long
	classes string   // up to symmetry; "" where that is not known
	source  string   // "published", "claimed" or "computed"
}

// lookUp returns the published count, or nil if there is none.
func (g *Grader) lookUp() *truth {
	known, ok := published.Lookup(g.N)
	switch p := g.Puzzle; {
	case !ok || p != nil && len(p.Queens)+len(p.Blocked)+len(p.ExcludedDiags)+len(p.ExcludedAntis) > 0:
		return nil
	case known.IsClaim:
		return &truth{total: known.Total, source: "claimed"}
	}
	return &truth{known.Total, known.Unique.String(), "published"}
}

// count returns the truth, which it works out only once.
func (g *Grader) count(ctx context.Context) (*truth, error) {
	if g.truth == nil {
		g.truth = g.lookUp()
	}
	if g.truth != nil {
		return g.truth, nil
	}
	if _, isLimited := ctx.Deadline(); g.Puzzle == nil && !isLimited {
		return nil, fmt.Errorf("no total is published for size %d, and counting it takes years; "+
			"to try all the same, give --timeout", g.N)
	}
	total, err := g.target().Count(ctx)
	if err != nil {
		return nil, err
	}
	g.truth = &truth{total: total, source: "computed"}
	return g.truth, nil
}

// readText reads an output whose boards, if it has any, do not matter.
func (c *check) readText(in io.Reader) error {
	lines := bufio.NewScanner(transform.NewReader(in, unicode.BOMOverride(transform.Nop)))
	lines.Buffer(nil, 64<<20)
	for number := 1; lines.Scan(); number++ {
		for line := range strings.SplitSeq(width.Fold.String(lines.Text()), "\r") {
			line = strings.TrimSpace(pattern.Color.ReplaceAllString(line, ""))
			isRow := len(line) == c.N && c.N > 3 && strings.Trim(line, "01") == ""
			if line != "" && !isRow {
				c.text.add(number, line)
			}
		}
	}
	return lines.Err()
}

// checkTotal judges an output that is meant to give the number of solutions.
func (c *check) checkTotal(ctx context.Context, in io.Reader) error {
	if err := c.readText(in); err != nil {
		return err
	}
	stated, err := c.statedTotal()
	if err != nil {
		return err
	}
	truth, err := c.count(ctx)
	if err != nil {
		return err
	}
	c.Stated = stated.value
	c.Result.Total, _ = strconv.ParseInt(stated.value, 10, 64) // A number that is too large becomes the largest.
	c.Total = truth.total.String()
	c.Valid = c.Stated == c.Total
	basis := fmt.Sprintf("line %d gives %s", stated.line, c.Stated)
	if stated.line == 0 {
		basis = "the output is empty, which stands for 0"
	}
	switch {
	case c.Valid:
		c.Verdict = fmt.Sprintf("%s, the %s number of %s", basis, truth.source, c.plural())
	case truth.source == "claimed":
		return fmt.Errorf("%s, and %s is claimed for size %d but not confirmed; either may be wrong", basis, c.Total, c.N)
	default:
		c.Verdict = fmt.Sprintf("%s, but the %s number of %s is %s", basis, truth.source, c.plural(), c.Total)
		c.Patterns = c.totalPatterns(truth)
	}
	return nil
}

// statedTotal returns the one number that can be the total. Its line is 0 if the output is empty.
func (c *check) statedTotal() (candidate, error) {
	t := &c.text
	classes := ""
	if known := c.lookUp(); known != nil {
		classes = known.classes
	}
	totals, others := t.totals(classes, func(stated candidate) bool { return stated.size == c.N })
	if len(totals) == 0 {
		totals = slices.DeleteFunc(others, func(stated candidate) bool { return !stated.isNamed })
	}
	if t.none.line > 0 && len(totals) == 0 || t.deniesSolutions(0) {
		totals = append(totals, candidate{line: t.none.line, value: "0", isNamed: true})
	}
	switch {
	case t.crash.line > 0:
		return candidate{}, t.crash.reportsError()
	case t.first.line == 0:
		return candidate{value: "0"}, nil
	case len(totals) == 0:
		return candidate{}, message.Errorf("line %d: %.40q gives no total for size %d, and no other line does; "+
			"print one as in \"Total: 92\", or check boards with --all", t.first.line, t.first.text, c.N)
	}
	stated := totals[0]
	isAnswer := func(stated candidate) bool { return stated.isNamed || pattern.Prompt.MatchString(stated.words) }
	err := checkOneNumber(totals)
	if err == nil && !slices.ContainsFunc(totals, isAnswer) {
		// It could be the number of a line in an error message.
		err = withAdvice(message.Errorf("line %d: no known word says that %.40s is the total", stated.line, stated.value))
	}
	return stated, err
}

// checkOneNumber fails unless all the candidates are the same whole number.
func checkOneNumber(totals []candidate) error {
	for _, stated := range totals {
		if first := totals[0]; stated.value != first.value {
			return withAdvice(message.Errorf("line %d: the total may be %.40s, or %.40s as on line %d",
				stated.line, stated.value, first.value, first.line))
		} else if pattern.SignedNumber.FindString(stated.value) != stated.value {
			return withAdvice(message.Errorf("line %d: %.40q is not a whole number", stated.line, stated.value))
		}
	}
	return nil
}

func (r remark) reportsError() error {
	return withAdvice(message.Errorf("line %d: %.40q reports an error", r.line, r.text))
}

func withAdvice(err error) error {
	return message.Errorf("%w; --ignore leaves out text that is no part of the answer", err)
}

// totalPatterns recognizes the totals that common bugs give.
func (c *check) totalPatterns(t *truth) []string {
	stated, _ := new(big.Int).SetString(c.Stated, 10)
	equals := func(a, b *big.Int) bool { return t.total.Sign() > 0 && a.Cmp(b) == 0 }
	switch {
	case c.Stated == t.classes:
		return []string{c.Language.Text("that is the number up to turns and flips of the board")}
	case equals(new(big.Int).Lsh(stated, 1), t.total):
		return []string{c.Language.Text("that is half, as if mirror images were left out")}
	case equals(stated, new(big.Int).Lsh(t.total, 1)):
		return []string{c.Language.Text("that is double, as if each solution were counted twice")}
	case c.N > 3 && stated.Cmp(new(big.Int).MulRange(1, int64(c.N))) == 0:
		return []string{c.Language.Sprintf("that is %d!, as if diagonals were not checked", c.N)}
	}
	return nil
}

func (g *Grader) plural() string {
	if g.Puzzle != nil {
		return "completions of the puzzle"
	}
	return fmt.Sprintf("solutions of size %d", g.N)
}
