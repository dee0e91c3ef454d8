package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/internal/await"
	"github.com/nqueens/nqueens/internal/bugs"
	"github.com/nqueens/nqueens/internal/grade"
	"github.com/nqueens/nqueens/internal/message"
	"github.com/nqueens/nqueens/notation"
)

type verifyFlags struct {
	input      inputFlags
	puzzle     string
	all, count string
	json       bool
	ignore     *regexp.Regexp
	language   message.Language
}

func newVerifyCommand() *cobra.Command {
	var flags verifyFlags
	cmd := &cobra.Command{
		Use:   "verify [FILE...]",
		Short: "Check boards, or grade the output of programs",
		Long: `Check the boards in each FILE, or on stdin, in any format that show reads, and
say what the faults have in common. With --all or --count, name the bug if the
output is exactly that of a classic one. The exit status is 0 if every file is
right, 1 if one is wrong, 2 if it cannot tell, and 3 at --timeout.`,
		Example: `  echo 1 3 0 2 | nqueens verify
  nqueens verify answer.txt --puzzle nauck.param   it must also complete the puzzle
  python queens.py | nqueens verify --all 8        every solution, exactly once
  nqueens verify --count 8 class/*.txt             just the total, a verdict for each file`,
		Args: refuseTypedBoard,
		RunE: flags.run,
	}
	cmd.Flags().StringVar(&flags.all, "all", "", "check for every solution of size `N`, each exactly once")
	cmd.Flags().StringVar(&flags.count, "count", "", "check a total, bare or in a sentence, for size `N`")
	cmd.Flags().Var(pathFlag(&flags.puzzle), "puzzle",
		"also check the queens, blocks and diagonals of the puzzle in `FILE`")
	cmd.Flags().BoolVar(&flags.json, "json", false, "print one JSON object for each file")
	addIgnoreFlag(cmd, &flags.ignore)
	addLanguageFlag(cmd, &flags.language)
	addTimeoutFlag(cmd, timeoutUsage)
	flags.input.addTo(cmd)
	return cmd
}

func (f *verifyFlags) run(cmd *cobra.Command, args []string) error {
	paths := expandWildcards(filesOrStdin(args))
	grader, err := f.grader(cmd, paths)
	switch {
	case err != nil:
		return err
	case len(paths) == 1:
		return f.verifyOne(cmd, grader, paths[0])
	}
	return f.verifyEach(cmd, grader, paths)
}

// grader turns the flags into a task. With --puzzle, --first-diagonals belongs to
// that file, while --from and --base stay with the boards.
func (f *verifyFlags) grader(cmd *cobra.Command, paths []string) (g *grade.Grader, err error) {
	g = &grade.Grader{Read: f.input.opts, Ignore: f.ignore}
	flag, size := "--all", f.all
	switch {
	case cmd.Flags().Changed("count"):
		g.Task = grade.Total
		flag, size = "--count", f.count
		err = refuseFlags(cmd, "is for boards, but --count checks only a total", "all", "from", "base")
	case cmd.Flags().Changed("all"):
		g.Task = grade.AllSolutions
	}
	if err != nil {
		return nil, err
	}
	if g.Task != grade.SomeSolutions {
		g.N, err = parseSize(size, nqueens.MaxN)
	}
	stdin := slices.Index(paths, "-")
	switch {
	case err != nil:
		return nil, fmt.Errorf("%s: %w", flag, err)
	case stdin >= 0 && slices.Contains(paths[stdin+1:], "-"):
		return nil, errors.New("stdin can be read only once, but - is given twice")
	case stdin >= 0 && f.puzzle == "-":
		return nil, errors.New("the puzzle and the boards cannot both come from stdin; name a file for one")
	case f.puzzle == "":
		return g, g.Read.Validate()
	}
	puzzleInput := inputFlags{notation.ReadOptions{XMeans: g.Read.XMeans, FirstDiagonals: g.Read.FirstDiagonals}}
	puzzle, err := puzzleInput.readPosition(cmd.Context(), cmd, f.puzzle)
	if err == nil && g.Task != grade.SomeSolutions && puzzle.N != g.N {
		err = fmt.Errorf("%s is %d, but the puzzle has size %d", flag, g.N, puzzle.N)
	}
	g.Puzzle = &puzzle
	g.Read.FirstDiagonals = nil
	return g, err
}

// A fileReport is the verdict on one file. It is what --json prints.
type fileReport struct {
	Result        string `json:"result"` // right, wrong or cannot-tell
	Valid         bool   `json:"valid"`
	*grade.Report        // nil if it cannot tell
	Error         string `json:"error,omitempty"`
	File          string `json:"file"`
}

// gradeFile also returns the exit status that the file would give alone.
func gradeFile(cmd *cobra.Command, g *grade.Grader, path string) (fileReport, int) {
	in := openInterruptibly(cmd.Context(), cmd, path)
	defer in.Close()
	// Judging a huge position goes on after its last byte, so Ctrl-C must not wait for that.
	report, err := await.Call(cmd.Context(), func() (grade.Report, error) {
		return g.Check(cmd.Context(), inputName(path), in)
	})
	switch {
	case err != nil:
		return fileReport{Result: "cannot-tell", Error: err.Error(), File: path}, exitBad
	case !report.Valid:
		return fileReport{Result: "wrong", Report: &report, File: path}, exitNo
	}
	return fileReport{Result: "right", Valid: true, Report: &report, File: path}, exitDone
}

// verifyOne prints each fault as it is found. If stdout is gone, the exit status still has to give the verdict.
func (f *verifyFlags) verifyOne(cmd *cobra.Command, g *grade.Grader, path string) (err error) {
	out := cmd.OutOrStdout()
	if !f.json {
		g.OnFault = func(fault string) { _, _ = fmt.Fprintln(out, fault) }
	}
	report, status := gradeFile(cmd, g, path)
	switch {
	case status == exitBad && cmd.Context().Err() != nil:
		return context.Cause(cmd.Context())
	case f.json:
		err = printJSON(out, report)
	case status != exitBad:
		cmd.PrintErr(prefixLines("", report.Notes))
		explanation := report.Diagnosis.Explain(f.language, []bugs.Result{report.Report.Result})
		_, err = fmt.Fprint(out, prefixLines("pattern: ", report.Patterns), explanation)
		if report.Valid && err == nil {
			_, err = fmt.Fprintln(out, "ok:", report.Verdict)
		}
	}
	switch {
	case status == exitBad:
		return statusError{exitBad, fmt.Errorf("%s: cannot tell: %s", inputName(path), report.Error)}
	case !report.Valid:
		return answerIsNo(errors.New(report.Verdict))
	}
	return err
}

// verifyEach prints a verdict for each file, and returns the worst. A file that cannot be read does not stop the rest.
func (f *verifyFlags) verifyEach(cmd *cobra.Command, g *grade.Grader, paths []string) error {
	judge := func(path string) (fileReport, int) { return gradeFile(cmd, g, path) }
	counts, err := tallyEach(cmd.Context(), slices.Values(paths), judge, func(r fileReport) error {
		err := printAnswer(cmd.OutOrStdout(), f.json, r, r.text(f.language))
		if !f.json && r.Report != nil {
			cmd.PrintErr(prefixLines(inputName(r.File)+": ", r.Notes))
		}
		return unlessClosedPipe(err)
	})
	return cmp.Or(err, counts.failure(fmt.Sprintf("%d of %d files are right and %d wrong; cannot tell for %d",
		counts[exitDone], len(paths), counts[exitNo], counts[exitBad])))
}

// maxFaultsOfMany keeps the verdicts of a whole class on a few screens.
const maxFaultsOfMany = 3

// text returns the lines for one file of several.
func (r fileReport) text(l message.Language) string {
	verdict := "wrong"
	switch {
	case r.Report == nil:
		return fmt.Sprintf("%s: cannot tell: %s\n", inputName(r.File), r.Error)
	case r.Valid:
		verdict = "ok"
	}
	faults := r.Faults[:min(len(r.Faults), maxFaultsOfMany)]
	details := prefixLines("  ", r.Diagnosis.Summaries(l)) + prefixLines("  pattern: ", r.Patterns) + prefixLines("  ", faults)
	return fmt.Sprintf("%s: %s: %s\n%s", inputName(r.File), verdict, r.Verdict, details)
}

func prefixLines(prefix string, lines []string) string {
	var text strings.Builder
	for _, line := range lines {
		text.WriteString(prefix + line + "\n")
	}
	return text.String()
}
