package cli

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/nqueens/nqueens/internal/lesson"
	"github.com/nqueens/nqueens/textbook"
)

// compareLocal is like compareExhaustive, for the local searches.
func (f *compareFlags) compareLocal(cmd *cobra.Command, size string, starting func(string)) (any, string, error) {
	largest := 0
	for _, search := range textbook.LocalSearches() {
		largest = max(largest, search.MaxN())
	}
	n, err := parseSize(size, largest)
	if err != nil {
		return nil, "", err
	}
	opts := textbook.LocalOptions{Seed: f.seed, Sideways: f.sideways, MaxStarts: f.restarts + 1}
	table, err := lesson.CompareLocal(cmd.Context(), n, f.runs, opts, f.timeout, starting)
	return table, localComparisonText(table, f.timeout), err
}

func localComparisonText(c lesson.LocalComparison, timeout time.Duration) string {
	cells := [][]string{{"algorithm", "runs", "solved", "steps if solved", "if stuck", "time per run"}}
	var notes []string
	for _, row := range c.Rows {
		name := row.Algorithm
		if row.Sideways > 0 {
			name = fmt.Sprintf("  with %d sideways", row.Sideways)
		}
		steps := func(mean float64) string { return withCommas(fmt.Sprintf("%.1f", mean)) }
		cells = append(cells, []string{
			name, withCommas(fmt.Sprint(row.Runs)),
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
