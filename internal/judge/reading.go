package judge

import (
	"bytes"
	"context"
	"errors"
	"slices"
	"strconv"

	"github.com/nqueens/nqueens/internal/grade"
	"github.com/nqueens/nqueens/notation"
)

// otherReadings settle what one output leaves open. The lines "0 0" and "1 0" may be a
// grid or two lists of columns, and the list "1 1 2" may count from 0 or from 1.
var otherReadings = []notation.ReadOptions{
	{From: notation.Cols, Base: new(0)}, {From: notation.Cols, Base: new(1)}, {From: notation.Bits},
}

// reportOnOutputs reads a whole program's outputs as verify does. Another reading takes its place only on
// the strongest evidence: if under it the boards of every size are right, or are exactly those of a model.
func (j *job) reportOnOutputs(ctx context.Context, outputs []output) Report {
	var failed []outcome
	if last := len(outputs) - 1; outputs[last].verdict != "" {
		failed = append(failed, outputs[last].outcome)
		outputs = outputs[:last]
	}
	texts := tidied(outputs)
	reportAs := func(read notation.ReadOptions) Report {
		task, outcomes := j.gradeOutputs(ctx, outputs, texts, read)
		return j.report(ctx, task, append(outcomes, failed...))
	}
	isSettled := func(r Report) bool { return r.Verdict == Accepted || len(r.Diagnosis) > 0 }
	first := reportAs(j.Read)
	if isSettled(first) || first.Task == Total || j.Read != (notation.ReadOptions{}) {
		return first
	}
	for _, read := range otherReadings {
		hasBoards := func(o outcome) bool { return o.n > 1 && o.graded != nil && o.graded.Boards > 0 }
		if r := reportAs(read); isSettled(r) && slices.ContainsFunc(r.outcomes, hasBoards) {
			return r
		}
	}
	return first
}

// A reading is one output as the grader sees it.
type reading struct {
	grade.Report
	err error
}

// gradeOutputs finds the task that the outputs are meant for, and grades each for it.
func (j *job) gradeOutputs(
	ctx context.Context, outputs []output, texts [][]byte, read notation.ReadOptions,
) (task Task, outcomes []outcome) {
	check := func(g grade.Grader, text []byte) (r reading) {
		g.Read, g.Ignore = read, j.Ignore
		g.SkipDiagnosis = true
		r.Report, r.err = g.Check(ctx, "", bytes.NewReader(text))
		return r
	}
	var readings []reading
	for i, o := range outputs {
		g := grade.Grader{Task: grade.AllSolutions, N: o.n, NoneNeedsNoSign: meansNone(o, outputs)}
		readings = append(readings, check(g, texts[i]))
	}
	task, sample := taskOf(readings)
	if task == Total {
		var totals []reading
		prompt := promptOf(outputs)
		task = AllBoards // unless some output does give a total
		for i, o := range outputs {
			total := check(grade.Grader{Task: grade.Total, N: o.n}, o.text[len(prompt):])
			totals = append(totals, total)
			if total.err == nil && len(bytes.TrimSpace(texts[i])) > 0 && (o.n > 1 || len(outputs) == 1) {
				task = Total
			}
		}
		if task == Total {
			readings = totals
		}
	}
	for i, r := range readings {
		if task == OneBoard || task == SampleAndTotal {
			total, _ := strconv.Atoi(r.Total)
			r.Valid = r.Right == r.Boards && r.Right == min(sample, total) &&
				(r.Stated == r.Total || r.Stated == "" && (task == OneBoard || total == 0))
		}
		o := outcome{n: outputs[i].n, seconds: outputs[i].seconds}
		if r.err != nil {
			o.fail(CannotTell, r.err)
		} else {
			o.grade(r.Report, task, "printed")
		}
		outcomes = append(outcomes, o)
	}
	return task, outcomes
}

// maxSample is the most boards that can be a sample beside the total. Luogu and USACO ask for the first three.
const maxSample = 3

// taskOf returns what the program means to print, and the most boards that it printed for any size.
func taskOf(readings []reading) (task Task, most int) {
	var hasBoards, statesTotal, statesMore bool
	for _, r := range readings {
		if r.Result.N == 1 && len(readings) > 1 {
			continue // There, a 1 may be a board or a total.
		}
		_, isBrokenBoard := errors.AsType[*notation.ParseError](r.err)
		stated, _ := strconv.Atoi(r.Stated)
		hasBoards = hasBoards || r.Boards > 0 || isBrokenBoard && r.Result.N > 3
		statesTotal = statesTotal || stated > 0
		statesMore = statesMore || stated > r.Boards
		most = max(most, r.Boards)
	}
	switch {
	case !hasBoards:
		return Total, 0
	case most == 1 && !statesTotal:
		return OneBoard, most
	case most <= maxSample && statesMore:
		return SampleAndTotal, most
	case statesTotal:
		return BoardsAndTotal, most
	}
	return AllBoards, most
}
