package cli

import (
	"fmt"
	"io"
	"math"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/spf13/cobra"
	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/nqueens/nqueens/internal/lesson"
)

func newCompareCommand() *cobra.Command {
	timeout, asJSON := durationFlag(3*time.Second), false
	cmd := &cobra.Command{
		Use:   "compare N",
		Short: "Race the textbook algorithms and the checkerboard engine",
		Long: `Count the solutions with each textbook algorithm and with the checkerboard
engine, on one thread, and print what each tried and how long it took. Work is
elementary operations: queens compared, cells marked or copied, and lookups.`,
		Example: `  nqueens compare 8
  nqueens compare 14 --timeout 10s --json`,
		Args: oneArgument("a board size from 0 to 32"),
		RunE: func(cmd *cobra.Command, args []string) error {
			n, err := parseSearchSize(args[0])
			if err != nil {
				return err
			}
			out, limit, status := cmd.OutOrStdout(), time.Duration(timeout), statusLine(cmd.ErrOrStderr())
			table, err := lesson.Compare(cmd.Context(), n, limit, func(name string) { status("running " + name) })
			status("")
			switch {
			case err != nil:
				return err
			case asJSON:
				return printJSON(out, table)
			}
			_, err = io.WriteString(out, comparisonText(table, limit, widthOf(out)))
			return err
		},
	}
	cmd.Flags().Var(&timeout, "timeout", "time allowed to each algorithm")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print one JSON object, with counts as decimal strings")
	return cmd
}

// comparisonText puts the bars beside the figures, or below them if a line
// would be longer than width.
func comparisonText(c lesson.Comparison, timeout time.Duration, width int) string {
	names, bars := []string{"algorithm"}, []string{"time, log scale"}
	cells := [][]string{{"solutions", "squares tried", "work", "time", "speed-up"}}
	for _, row := range c.Rows {
		names, cells, bars = append(names, row.Algorithm), append(cells, figures(row)), append(bars, bar(row, timeout))
	}
	widths := make([]int, len(cells[0]))
	for _, line := range cells {
		for i, cell := range line {
			widths[i] = max(widths[i], utf8.RuneCountInString(cell))
		}
	}
	var beside, table, chart []string
	fits := true
	for i, name := range names {
		line := fmt.Sprintf("%-12s", name)
		chart = append(chart, line+"  "+bars[i])
		for j, cell := range cells[i] {
			line += fmt.Sprintf("  %*s", widths[j], cell)
		}
		table, beside = append(table, line), append(beside, line+"  "+bars[i])
		fits = fits && utf8.RuneCountInString(beside[i]) <= width
	}
	if fits {
		return strings.Join(beside, "\n") + "\n"
	}
	return strings.Join(table, "\n") + "\n\n" + strings.Join(chart, "\n") + "\n"
}

// bar returns the bar of a row's time, or why it has none.
func bar(row lesson.Row, timeout time.Duration) string {
	const longest = 16
	switch row.Status {
	case lesson.TimedOut:
		return fmt.Sprintf("timed out after %v", timeout)
	case lesson.TooLarge:
		return fmt.Sprintf("past its largest n, %d", row.MaxN)
	}
	return strings.Repeat("█", int(math.Ceil(row.Bar*longest)))
}

// figures returns a row's solutions, tries, work, time and speed-up, with a dash for any it lacks.
func figures(row lesson.Row) []string {
	if row.Status != lesson.Done {
		return []string{"-", "-", "-", "-", "-"}
	}
	english := message.NewPrinter(language.AmericanEnglish)
	count := func(value *uint64) string {
		if value == nil {
			return "-"
		}
		return english.Sprint(*value)
	}
	tries := count(row.Tries)
	if row.Tried == "boards" {
		tries += " board"
		if *row.Tries != 1 {
			tries += "s"
		}
	}
	speedup := english.Sprintf("%.0f×", row.Speedup)
	if row.Speedup < 10 {
		speedup = fmt.Sprintf("%.1f×", row.Speedup)
	}
	return []string{count(row.Solutions), tries, count(row.Work), shortTime(row.Seconds), speedup}
}
