package judge

import (
	"bytes"
	"context"
	"slices"
	"strconv"
	"strings"
	"time"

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

func (j *job) runWhole(ctx context.Context, n int, limit time.Duration) (output, error) {
	size := strconv.Itoa(n)
	var args []string
	for _, word := range j.command.Args {
		args = append(args, strings.ReplaceAll(word, "{n}", size))
	}
	stdin := ""
	if j.form == Stdin {
		stdin = size + "\n"
	}
	var stdout bytes.Buffer
	o, err := j.run(ctx, args, stdin, &stdout, limit)
	o.n = n
	return output{o, stdout.Bytes()}, err
}

// judgeFixed runs a program that has a size of its own. The numbers in its code may tell which.
func (j *job) judgeFixed(ctx context.Context, sizesInCode []int) (Report, error) {
	o, err := j.runWhole(ctx, 0, j.Timeout)
	switch sizes := j.possibleSizes(o, sizesInCode); {
	case err != nil:
		return Report{}, err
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
		return n <= 6 || !bytes.Contains(o.text, []byte(known.Total.String()))
	})
}
