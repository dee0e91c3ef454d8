package grade

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/width"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/notation"
)

// A truth is the number of solutions, as the library computes it.
type truth struct {
	total   *big.Int // nil if it takes too long
	classes string   // up to symmetry; "" for a puzzle
}

// count returns the truth, which it works out only once.
func (g *Grader) count(ctx context.Context) (*truth, error) {
	if g.truth != nil {
		return g.truth, nil
	}
	if g.Puzzle != nil {
		total, err := g.Puzzle.Count(ctx)
		if err != nil {
			return nil, err
		}
		g.truth = &truth{total: total}
		return g.truth, nil
	}
	result, err := nqueens.Count(ctx, g.N, nqueens.CountOptions{})
	if err != nil {
		return nil, err
	}
	g.truth = &truth{result.Total, result.Unique.String()}
	return g.truth, nil
}

// A claim is a number in the words of an output.
type claim struct {
	line    int
	total   string // in digits
	size    int    // that the same line mentions, or -1
	isTotal bool   // the words call it the number of solutions
	hasNoun bool   // they mention solutions, and not just a total
	isBare  bool   // there are no words
	shape   string // the words without their numbers
	varies  bool   // the same words come again with another number, so it counts along
}

// claims holds the last claim of each shape, in the order in which the shapes came.
type claims struct {
	list        []claim
	n           int     // the size that was asked for, or 0
	afterPrompt []claim // the last number that looks like a size, but is not the one asked for
	unreadable  int     // a line below the last board with a number, and with bytes that are not UTF-8
}

// Limits on the shapes of claims that are kept, and on the lines that may say that there is no solution.
const maxClaims, maxMessageLines = 1000, 100

var (
	thousands = regexp.MustCompile(`\d{1,3}(?:[,_]\d{3})+\b`)
	// size matches the ways to mention the board's size, each with the size in a group.
	size = regexp.MustCompile(`(?i)\b(?:n|size)\s*(?:[=:]|is|of|为)?\s*(\d+)|(\d+)[\s-]*(?:queens?|个?皇后|阶)` +
		`|(\d+)\s*[x×*]\s*\d+|(?:\b[qf]|queens?)\((\d+)\)|\bfor (\d+)|皇后(?:数量?|个数)\D{0,3}(\d+)`)
	// otherNumber matches dates, decimals, times, ordinals, clingo's "1+" and an exit code.
	otherNumber = regexp.MustCompile(`(?i)\d+(?:[-/:.]\d+)+|(?:第|#|no\.|code)\s*\d+` +
		`|\d+\s*(?:(?:[mnuµμ]?s|\w*sec\w*|min\w*|st|nd|rd|th)\b|毫?秒|次|\+)`)
	clauseEnd = regexp.MustCompile(`[,;。!(\x{fffd}]|\.\s| in | after | out of `)
	digits    = regexp.MustCompile(`\d+`)
	// tableRow matches a size and its total without words, as in "8: 92".
	tableRow = regexp.MustCompile(`^[\s|]*(\d+)(?:\s*[:|=]|\s*[-=]>|\s)\s*(\d+)[\s|]*$`)
	// A clause may be a run of statistics, as in "solutions=92 nodes=2057" or "92 solutions 2057 nodes".
	statistics = regexp.MustCompile(`^(?:\D+[:=]\s*\d+){2,}\W*$|^\s*(?:\d+ \pL+\s*){2,}\W*$`)
	statistic  = regexp.MustCompile(`\D+[:=]\s*\d+|\d+ \pL+`)
	// serial matches the number in "Test 1: 92", and what follows it.
	serial   = regexp.MustCompile(`(\pL) \d+(:\s*\d+\W*)$`)
	notShape = regexp.MustCompile(`\d|s\b`)     // "1 solution" is like "2 solutions"
	signed   = regexp.MustCompile(`\B-\d+|\d+`) // a counter that has overflowed is negative
	// saysTotal matches a clause whose number is that of the solutions, unless saysOther does too.
	saysTotal = regexp.MustCompile(`(?i)solutions|solution\(s\)|\bways\b|\bmodels\b|answers|arrangements` +
		`|\d\s+solution\b|(?:number|total|count).*solution|solution.?(?:count|total|num)` +
		`|^\W*(?:(?:the|total|count|cnt|sum|num|number|ans|is|found|for)\W*)+\d+\W*$` +
		`|\d\s+(?:in )?total\W*$` +
		`|\d\s*(?:[种中解]|[个组](?:\pL{0,4}(?:解|方案|法|结果)|\P{L}*$))|(?:解|方案|法|结果)的?总?个?数` +
		`|^\P{L}*(?:总数|总计|合计|共计?|一共|总共)[为是有]?\P{L}*$`)
	noun      = regexp.MustCompile(`(?i)solution|way|model|answer|arrangement|[种解法案]`)
	saysOther = regexp.MustCompile(`(?i)first|last|so far|unique|fundamental|symmetr|partial|invalid|limit|max` +
		`|show|print|check|tri(?:ed|es)|test|time|前|本质|独立|对称|尝试|判断`)
)

// add notes the numbers in a line that holds no board.
func (c *claims) add(line int, text string) {
	if !digits.MatchString(text) || strings.HasPrefix(text, "[") && strings.Contains(text, "]=") {
		return // the second is a step of a trace
	}
	if strings.ContainsRune(text, '\ufffd') {
		c.unreadable = line
	}
	text = thousands.ReplaceAllStringFunc(text, strings.NewReplacer(",", "", "_", "").Replace)
	n := -1
	if match := size.FindStringSubmatch(text); match != nil {
		n, _ = strconv.Atoi(strings.Join(match[1:], ""))
		// If input is not echoed, a prompt such as "Enter n: " runs into the total.
		if n != c.n && strings.HasSuffix(text, match[0]) && len(digits.FindAllString(text, 2)) == 1 {
			c.afterPrompt = append(c.afterPrompt[:0], claim{line: line, total: digits.FindString(text)})
		}
	} else if match := tableRow.FindStringSubmatch(text); match != nil {
		n, _ = strconv.Atoi(match[1])
		text = match[2]
	}
	for place, clause := range clauses(otherNumber.ReplaceAllString(size.ReplaceAllString(text, " "), " ")) {
		numbers := signed.FindAllString(clause, 3)
		if i := slices.Index(numbers, strconv.Itoa(c.n)); len(numbers) == 2 && i >= 0 && n < 0 && c.n > 1 {
			numbers = slices.Delete(numbers, i, i+1) // the size, in words that we do not know
		}
		if len(numbers) != 1 {
			continue
		}
		total, _ := new(big.Int).SetString(numbers[0], 10)
		next := claim{line: line, total: total.String(), size: n, isBare: strings.Trim(text, " \t,;\"") == numbers[0]}
		next.shape = fmt.Sprint(place, notShape.ReplaceAllString(clause, ""))
		next.isTotal = next.isBare || saysTotal.MatchString(clause) && !saysOther.MatchString(clause)
		next.hasNoun = noun.MatchString(clause)
		i := slices.IndexFunc(c.list, func(old claim) bool { return old.shape == next.shape && old.size == n })
		if i >= 0 {
			next.varies = c.list[i].varies || c.list[i].total != next.total
			c.list[i] = next
		} else if len(c.list) < maxClaims {
			c.list = append(c.list, next)
		}
	}
}

// clauses cuts a line into parts that each say one thing.
func clauses(text string) (parts []string) {
	for _, clause := range clauseEnd.Split(strings.ReplaceAll(text, "一共", ",一共"), -1) {
		if statistics.MatchString(clause) {
			parts = append(parts, statistic.FindAllString(clause, -1)...)
		} else {
			parts = append(parts, serial.ReplaceAllString(clause, "$1$2"))
		}
	}
	return parts
}

// about returns the claims that may be about boards of size n and pass a test.
func (c *claims) about(n int, keep func(claim) bool) []claim {
	return slices.DeleteFunc(slices.Clone(c.list), func(c claim) bool { return c.size >= 0 && c.size != n || !keep(c) })
}

// totals returns what surely is stated as the number of solutions of size n.
func (c *claims) totals(n int) []claim {
	if sure := c.about(n, func(c claim) bool { return c.isTotal && !c.varies && c.hasNoun }); len(sure) > 0 {
		return sure // beside it, a mere "Count: 0" is some other statistic
	}
	return c.about(n, func(c claim) bool { return c.isTotal && !c.varies })
}

// closing returns the one number below a line, unless there are more or its words call it something else.
func (c *claims) closing(n, line int) (claim, bool) {
	below := c.about(n, func(c claim) bool { return c.line > line && !c.varies && !saysOther.MatchString(c.shape) })
	if len(below) != 1 {
		return claim{}, false
	}
	return below[0], true
}

// answer returns the total in an output that is meant to give one. That is the number that its
// words call the total, or else a number that stands alone, or else the only number there is.
func (c *claims) answer(n int) []claim {
	for _, keep := range []func(claim) bool{
		func(c claim) bool { return c.isTotal && c.hasNoun },
		func(c claim) bool { return c.isTotal && !c.isBare },
		func(c claim) bool { return c.isBare },
		func(c claim) bool { return !c.varies && c.total != strconv.Itoa(n) },
		func(c claim) bool { return !c.varies },
	} {
		if found := c.about(n, keep); len(found) > 0 {
			return found
		}
	}
	return c.afterPrompt
}

// readTotal finds the one total in an output.
func (c *check) readTotal(in io.Reader) (claim, error) {
	lines := bufio.NewScanner(transform.NewReader(in, unicode.BOMOverride(transform.Nop)))
	lines.Buffer(nil, 64<<20)
	var none claim
	for number := 1; lines.Scan(); number++ {
		text := strings.TrimSpace(width.Fold.String(lines.Text()))
		if number <= maxMessageLines && saysNone(text) {
			none = claim{line: number, total: "0"}
		}
		if len(text) < 1000 && !boardRow.MatchString(text) {
			c.claims.add(number, text)
		}
	}
	found := c.claims.answer(c.N)
	slices.SortFunc(found, func(a, b claim) int { return a.line - b.line })
	switch other := slices.IndexFunc(found, func(c claim) bool { return c.total != found[0].total }); {
	case lines.Err() != nil:
		return claim{}, lines.Err()
	case none.line > 0 && (len(found) == 0 || !found[0].isTotal):
		return none, nil
	case other >= 0:
		return claim{}, &notation.ParseError{Line: found[other].line, Column: 1, Reason: fmt.Sprintf(
			"the total may be %s, or %s as on line %d; print it as in \"Total: 92\"",
			found[other].total, found[0].total, found[0].line)}
	case len(found) == 0:
		return claim{}, nil
	}
	return found[0], nil
}

var boardRow = regexp.MustCompile(`\d\W{1,3}\d+\W{1,3}\d+\W{1,3}\d+(?:\W|$)|^0\d`)

// saysNone reports whether a line is a message such as "No solution". The reader
// knows those: any other text that holds no board is an error to it.
func saysNone(text string) bool {
	if len(text) > 200 || text == "" {
		return false
	}
	isSkipped := false
	skip := func(notation.Remark) { isSkipped = true }
	for range notation.ScanOutput(strings.NewReader(text), notation.ReadOptions{}, 0, skip) {
		return false
	}
	return isSkipped && !strings.ContainsAny(text[:1], "%$/#")
}

// checkTotal judges an output that is just a total.
func (c *check) checkTotal(ctx context.Context, in io.Reader) error {
	stated, err := c.readTotal(in)
	if err != nil {
		return err
	}
	if stated.line == 0 {
		c.Verdict = fmt.Sprintf("it states no total for size %d", c.N)
		return nil
	}
	truth, err := c.count(ctx)
	if err != nil {
		return err
	}
	c.Stated, c.Total = stated.total, truth.total.String()
	c.Valid, c.Verdict = c.Stated == c.Total, fmt.Sprintf("%s is the number of %s", c.Stated, c.plural())
	if !c.Valid {
		c.Verdict = fmt.Sprintf("the total on line %d is %s, but the number of %s is %s",
			stated.line, c.Stated, c.plural(), c.Total)
		c.Patterns = c.totalPatterns(truth)
	}
	return nil
}

// totalPatterns recognizes the totals that common bugs give.
func (c *check) totalPatterns(t *truth) []string {
	stated, _ := new(big.Int).SetString(c.Stated, 10)
	equals := func(a, b *big.Int) bool { return t.total.Sign() > 0 && a.Cmp(b) == 0 }
	switch {
	case c.Stated == t.classes:
		return []string{"that is the number up to turns and flips of the board"}
	case equals(new(big.Int).Lsh(stated, 1), t.total):
		return []string{"that is half, as if mirror images were left out"}
	case equals(stated, new(big.Int).Lsh(t.total, 1)):
		return []string{"that is double, as if each solution were counted twice"}
	case c.N > 3 && stated.Cmp(new(big.Int).MulRange(1, int64(c.N))) == 0:
		return []string{fmt.Sprintf("that is %d!, as if diagonals were not checked", c.N)}
	}
	return nil
}

func (g *Grader) plural() string {
	if g.Puzzle != nil {
		return "completions of the puzzle"
	}
	return fmt.Sprintf("solutions of size %d", g.N)
}
