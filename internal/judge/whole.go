package judge

import (
	"bytes"
	"context"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/nqueens/nqueens/internal/grade"
	"github.com/nqueens/nqueens/internal/message"
	"github.com/nqueens/nqueens/internal/published"
	"github.com/nqueens/nqueens/notation"
)

// An output is what a whole program printed for one size. Its outcome has a verdict only if the run failed.
type output struct {
	outcome
	text []byte
}

// judgeWhole runs a program once for each size, until a run fails.
func (j *job) judgeWhole(ctx context.Context) (Report, error) {
	var outputs []output
	limit := j.Timeout
	for i, n := range j.Sizes {
		if isFirstLarge := i > 0 && n >= shortFrom && j.Sizes[i-1] < shortFrom; isFirstLarge &&
			j.reportOnOutputs(ctx, outputs).Verdict == WrongAnswer {
			limit = min(limit, shortTime)
			j.command.Limits.Output = shortOutput
		}
		o, err := j.runWhole(ctx, n, limit)
		if err != nil {
			return Report{}, err
		}
		outputs = append(outputs, o)
		if o.verdict != "" {
			break
		}
	}
	r := j.reportOnOutputs(ctx, outputs)
	isRight := func(o outcome) bool { return o.n > 3 && o.verdict == Accepted }
	differs := func(o output) bool { return !bytes.Equal(withoutTimes(o.text), withoutTimes(outputs[0].text)) }
	if j.Form == "" && len(outputs) > 2 && slices.ContainsFunc(r.outcomes, isRight) && !slices.ContainsFunc(outputs, differs) {
		return r, message.Errorf("it prints the same for every n; if its size is fixed, add --form fixed")
	}
	return r, nil
}

// runWhole runs the program for one size. Some programs go on reading: they ask for sizes until they get 0, or wait for
// a key before they end. So if the first run fails, it is tried again with a line "0" more, which is kept if it helps.
func (j *job) runWhole(ctx context.Context, n int, limit time.Duration) (output, error) {
	o, err := j.runOnce(ctx, n, limit)
	isFirst := !j.hasRun
	j.hasRun = true
	if err == nil && isFirst && o.verdict != "" && j.form != Argument {
		j.afterSize = "0\n"
		if again, err := j.runOnce(ctx, n, limit); err != nil || again.verdict == "" {
			return again, err
		}
		j.afterSize = ""
	}
	return o, err
}

func (j *job) runOnce(ctx context.Context, n int, limit time.Duration) (output, error) {
	size := strconv.Itoa(n)
	var args []string
	for _, word := range j.command.Args {
		args = append(args, strings.ReplaceAll(word, "{n}", size))
	}
	stdin := j.afterSize
	if j.form == Stdin {
		stdin = size + "\n" + stdin
	}
	var stdout bytes.Buffer
	o, err := j.run(ctx, args, stdin, &stdout, limit)
	o.n = n
	if o.verdict == RuntimeError && o.details == "" {
		o.details = j.excerpt(&stdout, maxExcerptLines/2) // It may have printed why it stops.
	}
	return output{o, stdout.Bytes()}, err
}

// judgeFixed runs a program that has a size of its own. The numbers in its code may tell which.
func (j *job) judgeFixed(ctx context.Context, sizesInCode []int) (Report, error) {
	o, err := j.runWhole(ctx, 0, j.Timeout)
	if rows := j.tableIn(ctx, o); err == nil && len(rows) > 1 {
		return j.reportOnOutputs(ctx, rows), nil
	}
	switch sizes := j.possibleSizes(o, sizesInCode); {
	case err != nil:
		return Report{}, err
	case len(sizes) == 1 && len(j.Sizes) > 1 && !slices.Contains(sizesInCode, sizes[0]) && mayBeOneShort(sizes[0], sizesInCode):
		return Report{}, message.Errorf("its boards have size %d, but its code has only %d; say which is meant with --sizes",
			sizes[0], sizes[0]+1)
	case len(sizes) == 1 && sizes[0] <= MaxSize:
		o.n = sizes[0]
	case o.verdict != "": // It failed, whatever its size is.
	case len(sizes) == 1:
		return Report{}, message.Errorf("its size is %d, and the limit is %d; pipe its output to nqueens verify", sizes[0], MaxSize)
	default:
		return Report{}, message.Errorf("it reads no size, and its output does not show just one; give that with --sizes, or see --form")
	}
	return j.reportOnOutputs(ctx, []output{o}), nil
}

// possibleSizes returns the size that the user gave, or else those of the boards. A total alone does not
// show a size, so then the code must have just one number that could be it, or just one with that total.
func (j *job) possibleSizes(o output, inCode []int) (sizes []int) {
	if len(j.Sizes) == 1 {
		return j.Sizes
	}
	for entry, err := range notation.ScanOutput(bytes.NewReader(o.text), j.Read, 0, nil) {
		if err != nil || o.verdict != "" {
			break
		} else if entry.N > 3 && !slices.Contains(sizes, entry.N) {
			sizes = append(sizes, entry.N)
		}
	}
	switch {
	case len(sizes) > 0:
		return sizes
	case len(inCode) == 1:
		return inCode
	}
	return slices.DeleteFunc(slices.Clone(inCode), func(n int) bool {
		// Up to n = 6 the totals are so small that a wrong program could print one by chance.
		known, _ := published.Lookup(n)
		return n <= 6 || mayBeOneShort(n, inCode) || !regexp.MustCompile(`\b`+known.Total.String()+`\b`).Match(o.text)
	})
}

// mayBeOneShort reports whether a program that solves size n may have been meant for the next
// size. A 9 beside the classic size 8 is no such sign, since arrays that count from 1 have that length.
func mayBeOneShort(n int, inCode []int) bool { return n != 8 && slices.Contains(inCode, n+1) }

// tableIn returns the output once for each size, if it is a table of totals, so that every row is graded.
func (j *job) tableIn(ctx context.Context, o output) (rows []output) {
	totals := map[string]bool{}
	for o.n = 1; o.n <= MaxSize && o.verdict == "" && len(o.text) < maxTableBytes; o.n++ {
		g := grade.Grader{Task: grade.Total, N: o.n, Read: j.Read, Ignore: j.Ignore, SkipDiagnosis: true}
		if r, err := g.Check(ctx, "", bytes.NewReader(o.text)); err == nil && r.Boards == 0 {
			rows = append(rows, o)
			totals[r.Stated] = true
		}
	}
	if len(totals) < 2 { // A single total is the same for any size.
		return nil
	}
	return rows
}

const maxTableBytes = 8 << 10
