package judge

import (
	"context"
	"slices"

	"github.com/nqueens/nqueens/internal/bugs"
	"github.com/nqueens/nqueens/internal/grade"
	"github.com/nqueens/nqueens/internal/message"
)

// A Verdict is what became of a program.
type Verdict string

// The verdicts.
const (
	Accepted     Verdict = "accepted"
	WrongAnswer  Verdict = "wrong-answer"
	CompileError Verdict = "compile-error"
	RuntimeError Verdict = "runtime-error"
	TimeLimit    Verdict = "time-limit"
	OutputLimit  Verdict = "output-limit"
	MemoryLimit  Verdict = "memory-limit"
	CannotTell   Verdict = "cannot-tell"
)

// A Task is what a program was judged for.
type Task string

// The tasks.
const (
	AllBoards      Task = "all boards"
	Total          Task = "the total"
	BoardsAndTotal Task = "all boards and the total"
	SampleAndTotal Task = "a few boards and the total"
	OneBoard       Task = "one board"
)

// An outcome is the verdict for one size.
type outcome struct {
	n       int // 0 if no size is to blame
	verdict Verdict
	reason  error  // nil if it is accepted
	details string // from the compiler or the program
	seconds float64
	graded  *grade.Report // nil unless it gave an answer that could be read
	misfit  bool          // the answer is not of the type that LeetCode asks for
	isNull  bool          // the function returned nothing
}

func (o *outcome) fail(verdict Verdict, reason error) {
	o.verdict = verdict
	o.reason = reason
}

// grade takes the verdict of a report. The verb says how the program gave its answer.
func (o *outcome) grade(r grade.Report, task Task, verb message.Phrase) {
	o.graded = &r
	boards, solutions := boardsText(r.Boards), solutionsText(r.Total)
	onlyTotalIsWrong := r.Stated != "" && r.Stated != r.Total && r.Invalid == 0 && (task == SampleAndTotal || r.Missing == "0")
	switch {
	case r.Valid:
		o.verdict = Accepted
	case task == Total || onlyTotalIsWrong:
		o.fail(WrongAnswer, message.Errorf("it %s a total of %s, and %w", verb, r.Stated, solutions))
	case r.Invalid > 0 && r.Total != "0" && r.Boards == 1:
		o.fail(WrongAnswer, message.Errorf("it %s a board that is not a solution", verb))
	case r.Invalid > 0 && r.Total != "0":
		o.fail(WrongAnswer, message.Errorf("it %s %w, with %d wrong among them", verb, boards, r.Invalid))
	case r.Repeated != "0":
		o.fail(WrongAnswer, message.Errorf("it %s %w, with %s repeated among them", verb, boards, r.Repeated))
	default:
		o.fail(WrongAnswer, message.Errorf("it %s %w, and %w", verb, boards, solutions))
	}
}

func boardsText(count int) error {
	switch count {
	case 0:
		return message.Errorf("no board")
	case 1:
		return message.Errorf("1 board")
	}
	return message.Errorf("%d boards", count)
}

func solutionsText(total string) error {
	switch total {
	case "0":
		return message.Errorf("there is no solution")
	case "1":
		return message.Errorf("there is 1 solution")
	}
	return message.Errorf("there are %s solutions", total)
}

// A Report is the verdict on a program.
type Report struct {
	File    string
	Form    Form // empty if the file could not be read
	Verdict Verdict
	FirstN  int     // the smallest size that fails, or 0 if there is none
	Task    Task    // empty if it gave no answer
	Sizes   []int   // those for which its answer was graded
	Seconds float64 // that an accepted program took for the last of them
	Details string  // the messages of the compiler or of the program

	Diagnosis bugs.Diagnosis

	reason   error
	outcomes []outcome
	results  []bugs.Result
	next     string // the textbook algorithm to learn next
}

func cannotTell(name string, form Form, reason error) Report {
	return Report{File: name, Form: form, Verdict: CannotTell, reason: reason}
}

// fitsLeetCode reports whether a file that also runs by itself is an answer to LeetCode. It is if the function gave answers
// of LeetCode's type or ran too long. In LeetCode's own template it is in any case, unless the function returns nothing.
func (r Report) fitsLeetCode(hasTemplate bool) bool {
	if hasTemplate && r.Verdict != CompileError {
		return !slices.ContainsFunc(r.outcomes, func(o outcome) bool { return o.isNull })
	}
	return (len(r.Sizes) > 0 || r.Verdict == TimeLimit) && !slices.ContainsFunc(r.outcomes, func(o outcome) bool { return o.misfit })
}

// report gives the verdict of the smallest size that is known to fail. If there is
// none, an output that could not be read keeps the program from being accepted.
func (j *job) report(ctx context.Context, task Task, outcomes []outcome) Report {
	r := Report{Form: j.form, Verdict: Accepted, outcomes: outcomes}
	canDiagnose := true
	for _, o := range outcomes {
		// A board of size 1 is a single symbol, which the reader knows only if it is a usual one.
		isExcused := o.verdict == CannotTell && o.n == 1 && len(outcomes) > 1
		switch {
		case o.graded != nil:
			r.Task = task
			r.Sizes = append(r.Sizes, o.n)
			r.Seconds = o.seconds
			r.results = append(r.results, o.graded.Result)
		case !isExcused && !slices.Contains([]Verdict{TimeLimit, OutputLimit, MemoryLimit}, o.verdict):
			canDiagnose = false // No model crashes, and an answer that was not read may differ from every model's.
		}
		if o.verdict != Accepted && !isExcused && (r.Verdict == Accepted || r.Verdict == CannotTell && o.verdict != CannotTell) {
			r.Verdict = o.verdict
			r.FirstN = o.n
			r.Details = o.details
			r.reason = o.reason
		}
	}
	if r.Verdict == WrongAnswer && canDiagnose {
		// Its only error is the end of ctx, which the caller sees.
		r.Diagnosis, _ = bugs.Diagnose(ctx, r.results, j.form.IsLeetCode())
	}
	return r
}
