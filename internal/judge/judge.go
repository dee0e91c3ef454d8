// Package judge compiles and runs a student's program, grades its answer for each size, and names its bug.
//
//  1. source.go reads the file and finds its form. language.go is the table of languages.
//  2. program.go compiles and runs it, in a fresh folder and confined by package confine.
//  3. leetcode.go calls a LeetCode answer for all sizes in one process. whole.go runs a
//     whole program once for each size, and reading.go finds out what it means to print.
//  4. Package grade checks each answer, and package bugs compares them all with its models.
//  5. report.go gives the verdict of the smallest size that fails.
package judge

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/nqueens/nqueens/internal/message"
	"github.com/nqueens/nqueens/notation"
)

// A Form is how a program gets its size and gives its answer.
type Form string

// The forms. The last three are whole programs, which print their answers.
const (
	LeetCode51 Form = "leetcode51" // solveNQueens(n) returns the boards
	LeetCode52 Form = "leetcode52" // totalNQueens(n) returns their number
	Stdin      Form = "stdin"
	Argument   Form = "argument"
	Fixed      Form = "fixed"
)

// Forms lists the forms.
var Forms = []Form{LeetCode51, LeetCode52, Stdin, Argument, Fixed}

// IsLeetCode reports whether the judge calls a function, and not a whole program.
func (f Form) IsLeetCode() bool { return methods[f] != "" }

// MaxSize is the largest size that a program can be asked for.
const MaxSize = 20

// Options say how to judge.
type Options struct {
	Form    Form          // empty to find it from the source
	Sizes   []int         // in rising order, from 1 to MaxSize
	Timeout time.Duration // for each size
	Trust   bool          // run the program without confinement

	// These say how to read the output of a whole program, as they do for verify.
	Read   notation.ReadOptions
	Ignore *regexp.Regexp
}

// Once a program is wrong, the larger sizes only help to name its bug. A program that lacks
// a test may have millions of boards by then, so from shortFrom on it gets smaller limits.
const (
	shortFrom   = 6
	shortTime   = 2 * time.Second
	shortOutput = 8 << 20
)

// File judges a source file. Whatever keeps it from that gives the verdict [CannotTell]. If ctx
// has ended, the report means nothing.
func File(ctx context.Context, path string, opts Options) Report {
	s, err := readSource(path)
	if err != nil {
		return cannotTell(path, opts.Form, err)
	}
	forms := []Form{opts.Form}
	if opts.Form == "" {
		forms = s.forms()
	}
	judgeAs := func(form Form) Report {
		return inFreshFolder(path, form, opts, func(j *job) (Report, error) { return j.judgeSource(ctx, s) })
	}
	report := judgeAs(forms[0])
	if len(forms) > 1 && !report.fitsLeetCode(leetCodeTemplate.MatchString(s.code)) {
		// If it compiles only with LeetCode's imports, then it is a LeetCode answer after all.
		if whole := judgeAs(forms[1]); whole.Verdict != CompileError || report.Verdict == CompileError {
			report = whole
		}
	}
	report.next = s.nextToLearn()
	return report
}

// Command judges any command, as [File] does a file. In its words, {n} stands for the size.
func Command(ctx context.Context, words []string, opts Options) Report {
	name := strings.Join(words, " ")
	form := cmp.Or(opts.Form, Stdin)
	if strings.Contains(name, "{n}") {
		form = cmp.Or(opts.Form, Argument)
	}
	return inFreshFolder(name, form, opts, func(j *job) (Report, error) {
		if form.IsLeetCode() || (form == Argument) != strings.Contains(name, "{n}") {
			return Report{}, message.Errorf("a command has the form argument if it holds {n}, and otherwise stdin or fixed")
		}
		if err := j.setCommand(ctx, words); err != nil {
			return Report{}, err
		}
		if form == Fixed {
			return j.judgeFixed(ctx, nil)
		}
		return j.judgeWhole(ctx)
	})
}

// A job is the judging of one program in one form.
type job struct {
	Options
	*program
	form      Form
	hasRun    bool
	afterSize string // the input that follows the size
}

func inFreshFolder(name string, form Form, opts Options, judge func(*job) (Report, error)) Report {
	folder, err := os.MkdirTemp("", "nqueens-judge-")
	if err == nil {
		defer os.RemoveAll(folder)
		folder, err = filepath.Abs(folder)
	}
	var report Report
	if err == nil {
		report, err = judge(&job{Options: opts, program: newProgram(folder, name, opts.Trust), form: form})
	}
	if err != nil {
		return cannotTell(name, form, err)
	}
	report.File = name
	return report
}

func (j *job) judgeSource(ctx context.Context, s source) (Report, error) {
	if !j.form.IsLeetCode() && !s.isScript && !s.main.MatchString(s.code) {
		return Report{}, message.Errorf("it has no main, solveNQueens or totalNQueens, so there is nothing to call")
	}
	failure, err := j.compile(ctx, s, j.form)
	switch {
	case err != nil:
		return Report{}, err
	case failure.verdict != "":
		return j.report(ctx, "", []outcome{failure}), nil
	case j.form.IsLeetCode():
		return j.judgeLeetCode(ctx)
	case j.form == Fixed:
		return j.judgeFixed(ctx, s.sizesInCode())
	case j.form == Argument:
		j.command.Args = append(j.command.Args, "{n}")
	}
	return j.judgeWhole(ctx)
}
