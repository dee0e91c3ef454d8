package judge

import (
	"bytes"
	"context"
	"errors"
	"regexp"
	"slices"
	"strconv"

	"github.com/nqueens/nqueens/internal/grade"
	"github.com/nqueens/nqueens/internal/message"
	"github.com/nqueens/nqueens/internal/pattern"
	"github.com/nqueens/nqueens/internal/published"
	"github.com/nqueens/nqueens/notation"
)

// An output is what a whole program printed for one size. It is read both for boards and for
// a total, since only the outputs of all sizes together show which of them the program means.
type output struct {
	outcome
	text                []byte
	boards, total       grade.Report
	boardsErr, totalErr error
}

// judgeWhole runs a program once for each size. The sizes in its code help if its own size is fixed.
func (j *job) judgeWhole(ctx context.Context, sizesInCode []int) error {
	sizes := j.Sizes
	if j.form == Fixed {
		sizes = []int{0}
	}
	var outputs []*output
	for _, n := range sizes {
		o, err := j.runWhole(ctx, n)
		if err == nil && j.form == Fixed {
			err = j.findSize(ctx, o, sizesInCode)
		}
		if err != nil {
			return err
		}
		if o.verdict != "" {
			j.outcomes = append(j.outcomes, o.outcome)
			return nil
		}
		outputs = append(outputs, o)
		j.read(ctx, o, outputs)
		if n == 2 && outputs[0] != o {
			j.read(ctx, outputs[0], outputs) // Now it is known how the program says that it found nothing.
		}
		j.gradeOutputs(outputs)
	}
	isRight := func(o outcome) bool { return o.n > 3 && o.verdict == Accepted }
	differs := func(o *output) bool { return !sameText(o, outputs[0], false) }
	if j.Form == "" && len(outputs) > 2 && slices.ContainsFunc(j.outcomes, isRight) && !slices.ContainsFunc(outputs, differs) {
		return message.Errorf("it prints the same for every n; if its size is fixed, add --form fixed")
	}
	return nil
}

func (j *job) runWhole(ctx context.Context, n int) (*output, error) {
	size := strconv.Itoa(n)
	args := slices.Clone(j.command.Args)
	stdin := ""
	if j.form == Stdin {
		stdin = size + "\n"
	}
	for i := range args {
		args[i] = string(bytes.ReplaceAll([]byte(args[i]), []byte("{n}"), []byte(size)))
	}
	var stdout bytes.Buffer
	o, err := j.run(ctx, args, stdin, &stdout, j.timeFor(n, j.outcomes))
	o.n = n
	return &output{outcome: o, text: stdout.Bytes()}, err
}

// minusOne matches an output whose only number is -1, which online judges take for "no solution".
var minusOne = regexp.MustCompile(`\A\D*-1\D*\z`)

// read reads an output as verify does. But a program that ends normally needs no sign that it found no board,
// if there is none to find, or if it prints just what it does for such a size.
func (j *job) read(ctx context.Context, o *output, all []*output) {
	g := grade.Grader{Task: grade.Total, N: o.n, Read: j.Read, Ignore: j.Ignore, SkipDiagnosis: true}
	o.total, o.totalErr = g.Check(ctx, "", bytes.NewReader(o.text))
	g.Task = grade.AllSolutions
	g.NoneNeedsNoSign = slices.ContainsFunc(all, func(other *output) bool {
		return (other.n == 2 || other.n == 3) && sameText(o, other, true)
	})
	text := o.text
	if minusOne.Match(text) {
		text = nil
	}
	o.boards, o.boardsErr = g.Check(ctx, "", bytes.NewReader(text))
}

// sameText reports whether two outputs differ only in their times and, if asked, in naming their own sizes.
func sameText(a, b *output, apartFromSize bool) bool {
	const maxLength = 1 << 20
	plain := func(o *output) []byte {
		text := pattern.Measure.ReplaceAll(o.text[:min(len(o.text), maxLength)], nil)
		if apartFromSize {
			text = pattern.Size.ReplaceAll(text, nil)
		}
		return text
	}
	return a == b || len(a.text) < 2*len(b.text)+100 && len(b.text) < 2*len(a.text)+100 && bytes.Equal(plain(a), plain(b))
}

// maxSample is the most boards that can be a sample beside the total. Luogu and USACO ask for the first three.
const maxSample = 3

// gradeOutputs finds the task that the outputs are meant for, and grades each for it.
func (j *job) gradeOutputs(outputs []*output) {
	var hasBoards, hasTotal, statesTotal, statesMore bool
	most := 0
	for _, o := range outputs {
		if o.n == 1 && len(outputs) > 1 {
			continue // There, a 1 may be a board or a total.
		}
		_, isBrokenBoard := errors.AsType[*notation.ParseError](o.boardsErr)
		hasBoards = hasBoards || o.boards.Boards > 0 || isBrokenBoard && o.n > 3
		hasTotal = hasTotal || o.totalErr == nil && len(bytes.TrimSpace(o.text)) > 0
		stated, _ := strconv.Atoi(o.boards.Stated)
		statesTotal = statesTotal || stated > 0
		statesMore = statesMore || stated > o.boards.Boards
		most = max(most, o.boards.Boards)
	}
	switch {
	case !hasBoards && hasTotal:
		j.task = Total
	case most == 1 && !statesTotal:
		j.task = OneBoard
	case most <= maxSample && statesMore:
		j.task = SampleAndTotal
	case statesTotal:
		j.task = BoardsAndTotal
	default:
		j.task = AllBoards
	}
	j.outcomes = nil
	for _, o := range outputs {
		report, err := o.boards, o.boardsErr
		if j.task == Total {
			report, err = o.total, o.totalErr
		} else if j.task == OneBoard || j.task == SampleAndTotal {
			total, _ := strconv.Atoi(report.Total)
			report.Valid = report.Right == report.Boards && report.Right == min(most, total) &&
				(report.Stated == report.Total || j.task == OneBoard || total == 0 && report.Stated == "")
		}
		graded := outcome{n: o.n, seconds: o.seconds}
		if err != nil {
			graded.fail(CannotTell, err)
		} else {
			graded.grade(report, j.task, "printed")
		}
		j.outcomes = append(j.outcomes, graded)
	}
}

// findSize sets the size of a program that has a fixed one. Boards show it. A total
// alone does not, so then the size must be named by the user, or be clear from the code.
func (j *job) findSize(ctx context.Context, o *output, inCode []int) error {
	var sizes []int
	for entry, err := range notation.ScanOutput(bytes.NewReader(o.text), j.Read, 0, nil) {
		if err == nil && o.verdict == "" && entry.N > 1 && !slices.Contains(sizes, entry.N) {
			sizes = append(sizes, entry.N)
		}
	}
	switch {
	case len(j.Sizes) == 1:
		sizes = j.Sizes
	case len(sizes) == 0 && len(inCode) > 1:
		// Up to n = 6 the totals are so small that a wrong program could print one by chance.
		sizes = slices.DeleteFunc(slices.Clone(inCode), func(n int) bool {
			known, _ := published.Lookup(n)
			return n <= 6 || ctx.Err() != nil || !bytes.Contains(o.text, []byte(known.Total.String()))
		})
	case len(sizes) == 0:
		sizes = inCode
	}
	switch {
	case len(sizes) == 1 && sizes[0] <= MaxSize:
		o.n = sizes[0]
	case o.verdict != "": // It failed, whatever its size is.
	case len(sizes) == 1:
		return message.Errorf("its size is %d, and the limit is %d; pipe its output to nqueens verify", sizes[0], MaxSize)
	default:
		return message.Errorf("it reads no size, and its output does not show just one; give that with --sizes, or see --form")
	}
	return nil
}
