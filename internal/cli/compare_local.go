package cli

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/nqueens/nqueens/internal/lesson"
	"github.com/nqueens/nqueens/textbook"
)

func compareLocal(cmd *cobra.Command, arg string, flags *compareFlags) error {
	largest := 0
	for _, search := range textbook.LocalSearches() {
		largest = max(largest, search.MaxN())
	}
	n, err := parseSize(arg, largest)
	if err != nil {
		return err
	}
	out, timeout, status := cmd.OutOrStdout(), flags.timeout, statusLine(cmd.ErrOrStderr())
	opts := textbook.LocalOptions{
		Seed: flags.seed, Sideways: flags.sideways, MaxStarts: flags.restarts + 1,
	}
	starting := func(name string) { status("running " + name) }
	table, err := lesson.CompareLocal(cmd.Context(), n, flags.runs, opts, timeout, starting)
	status("")
	switch {
	case err != nil:
		return err
	case flags.json:
		return printJSON(out, table)
	}
	_, err = io.WriteString(out, localComparisonText(table, timeout))
	return err
}

func localComparisonText(c lesson.LocalComparison, timeout time.Duration) string {
	cells := [][]string{{"algorithm", "runs", "solved", "steps if solved", "if stuck", "time per run"}}
	var notes []string
	for _, row := range c.Rows {
		name := row.Algorithm
		if row.Sideways > 0 {
			name = fmt.Sprintf("  with %d sideways", row.Sideways)
		}
		steps := func(mean float64) string { return english.Sprintf("%.1f", mean) }
		cells = append(cells, []string{
			name, english.Sprint(row.Runs),
			orDash(row.SuccessRate, func(rate float64) string { return fmt.Sprintf("%.1f%%", 100*rate) }),
			orDash(row.StepsSolved, steps), orDash(row.StepsStuck, steps), orDash(row.Seconds, shortTime),
		})
		if row.Status == lesson.TooLarge {
			notes = append(notes, fmt.Sprintf("%s is past its largest n, %d.", row.Algorithm, row.MaxN))
		}
		if row.Status == lesson.TimedOut {
			notes = append(notes, fmt.Sprintf("%s timed out after %v.", row.Algorithm, timeout))
		}
	}
	return strings.Join(append(alignColumns(cells), slices.Compact(notes)...), "\n") + "\n"
}
