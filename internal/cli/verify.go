package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/internal/await"
	"github.com/nqueens/nqueens/internal/grade"
	"github.com/nqueens/nqueens/notation"
)

type verifyFlags struct {
	input      inputFlags
	puzzle     pathFlag
	all, count string
	json       bool
}

func newVerifyCommand() *cobra.Command {
	var flags verifyFlags
	cmd := &cobra.Command{
		Use:   "verify [FILE...]",
		Short: "Check boards, or grade the output of programs",
		Long: `Check the boards in each FILE, or on stdin, in any format that show reads, and
say what the faults have in common. The exit status is 0 if every file is right,
1 if one is wrong or has no board, and 2 if one cannot be read.`,
		Example: `  echo 1 3 0 2 | nqueens verify
  nqueens verify answer.txt --puzzle nauck.param   it must also complete the puzzle
  python queens.py | nqueens verify --all 8        every solution, exactly once
  nqueens verify --count 8 class/*.txt             just the total, a verdict for each file`,
		Args: refuseTypedBoard,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				args = []string{"-"}
			}
			args = expandWildcards(args)
			grader, err := flags.grader(cmd, args)
			switch {
			case err != nil:
				return err
			case len(args) == 1:
				return verifyOne(cmd, grader, args[0], flags.json)
			}
			return verifyEach(cmd, grader, args, flags.json)
		},
	}
	cmd.Flags().StringVar(&flags.all, "all", "", "check for every solution of size `N`, each exactly once")
	cmd.Flags().StringVar(&flags.count, "count", "", "check a total, bare or in a sentence, for size `N`")
	cmd.Flags().Var(&flags.puzzle, "puzzle", "also check the queens, blocks and diagonals of the puzzle in `FILE`")
	cmd.Flags().BoolVar(&flags.json, "json", false, "print one JSON object for each file")
	flags.input.addTo(cmd)
	return cmd
}

// grader turns the flags into a task. With --puzzle, --first-diagonals belongs to
// that file, while --from and --base stay with the boards.
func (f *verifyFlags) grader(cmd *cobra.Command, paths []string) (g *grade.Grader, err error) {
	g = &grade.Grader{Read: f.input.opts}
	flag, size := "--all", f.all
	switch {
	case cmd.Flags().Changed("count"):
		g.Task, flag, size = grade.Total, "--count", f.count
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
	own := inputFlags{notation.ReadOptions{XMeans: g.Read.XMeans, FirstDiagonals: g.Read.FirstDiagonals}}
	puzzle, err := own.readPosition(cmd.Context(), cmd, string(f.puzzle))
	if err == nil && g.Task != grade.SomeSolutions && puzzle.N != g.N {
		err = fmt.Errorf("%s is %d, but the puzzle has size %d", flag, g.N, puzzle.N)
	}
	g.Puzzle, g.Read.FirstDiagonals = &puzzle, nil
	return g, err
}

// A fileReport is what --json prints.
type fileReport struct {
	grade.Report
	File string `json:"file"`
}

func gradeFile(cmd *cobra.Command, g *grade.Grader, path string) (fileReport, error) {
	in := openInterruptibly(cmd.Context(), cmd, path)
	defer in.Close()
	// Judging a huge position goes on after its last byte, so Ctrl-C must not wait for that.
	report, err := await.Call(cmd.Context(), func() (grade.Report, error) {
		return g.Check(cmd.Context(), inputName(path), in)
	})
	return fileReport{report, path}, err
}

// verifyOne prints each fault as it is found. If stdout is gone, the exit status still has to give the verdict.
func verifyOne(cmd *cobra.Command, g *grade.Grader, path string, asJSON bool) error {
	out := cmd.OutOrStdout()
	if !asJSON {
		g.OnFault = func(fault string) { _, _ = fmt.Fprintln(out, fault) }
	}
	report, err := gradeFile(cmd, g, path)
	switch {
	case err != nil:
		return inFile(path, err)
	case asJSON:
		err = printJSON(out, report)
	default:
		cmd.PrintErr(prefixLines("", report.Notes))
		_, err = fmt.Fprint(out, prefixLines("pattern: ", report.Patterns))
		if report.Valid && err == nil {
			_, err = fmt.Fprintln(out, "ok:", report.Verdict)
		}
	}
	if !report.Valid {
		return answerIsNo(errors.New(report.Verdict))
	}
	return err
}

// verifyEach prints a verdict for each file, and returns the worst. A file that cannot be read does not stop the rest.
func verifyEach(cmd *cobra.Command, g *grade.Grader, paths []string, asJSON bool) error {
	var counts [exitBad + 1]int
	worst := exitDone
	for _, path := range paths {
		report, err := gradeFile(cmd, g, path)
		if cmd.Context().Err() != nil {
			return context.Cause(cmd.Context())
		}
		status := exitDone
		if err != nil {
			status = exitBad
		} else if !report.Valid {
			status = exitNo
		}
		counts[status]++
		worst = max(worst, status)
		// If stdout is closed, the exit status still has to give the verdict.
		if err := printFileReport(cmd, report, err, asJSON); err != nil && !isClosedPipe(err) {
			return err
		}
	}
	if worst == exitDone {
		return nil
	}
	return statusError{worst, fmt.Errorf("%d of %d files are right, %d wrong and %d unreadable",
		counts[exitDone], len(paths), counts[exitNo], counts[exitBad])}
}

// maxFaultsOfMany keeps the verdicts of a whole class on a few screens.
const maxFaultsOfMany = 3

func printFileReport(cmd *cobra.Command, r fileReport, unreadable error, asJSON bool) error {
	text := "wrong: " + r.Verdict
	switch {
	case asJSON && unreadable != nil:
		return printJSON(cmd.OutOrStdout(), map[string]any{"valid": false, "error": unreadable.Error(), "file": r.File})
	case asJSON:
		return printJSON(cmd.OutOrStdout(), r)
	case unreadable != nil:
		text = "unreadable: " + unreadable.Error()
	case r.Valid:
		text = "ok: " + r.Verdict
	}
	faults := r.Faults[:min(len(r.Faults), maxFaultsOfMany)]
	details := prefixLines("  pattern: ", r.Patterns) + prefixLines("  ", faults)
	_, err := fmt.Fprintf(cmd.OutOrStdout(), "%s: %s\n%s", inputName(r.File), text, details)
	cmd.PrintErr(prefixLines(inputName(r.File)+": ", r.Notes))
	return err
}

func prefixLines(prefix string, lines []string) string {
	var text strings.Builder
	for _, line := range lines {
		text.WriteString(prefix + line + "\n")
	}
	return text.String()
}
