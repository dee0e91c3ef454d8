package cli

import (
	"fmt"
	"io"
	"math"
	"os"
	"strconv"
	"strings"
	"time"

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
			status := statusLine(cmd.ErrOrStderr())
			table, err := lesson.Compare(cmd.Context(), n, time.Duration(timeout), func(name string) { status("running " + name) })
			status("")
			switch {
			case err != nil:
				return err
			case asJSON:
				return printJSON(cmd.OutOrStdout(), table)
			}
			_, err = io.WriteString(cmd.OutOrStdout(), comparisonText(table, time.Duration(timeout)))
			return err
		},
	}
	cmd.Flags().Var(&timeout, "timeout", "time allowed to each algorithm")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print one JSON object, with counts as decimal strings")
	return cmd
}

// statusLine returns a function that rewrites one line of a terminal, and does nothing elsewhere.
func statusLine(out io.Writer) func(string) {
	if !isTerminal(out) || os.Getenv("TERM") == "dumb" {
		return func(string) {}
	}
	return func(text string) { fmt.Fprintf(out, "\r%-30s\r", text) }
}

func comparisonText(c lesson.Comparison, timeout time.Duration) string {
	const barWidth = 16
	cells := [][]string{{"solutions", "squares tried", "work", "time", "speed-up"}}
	widths := make([]int, len(cells[0]))
	for _, row := range c.Rows {
		cells = append(cells, figures(row))
	}
	for _, line := range cells {
		for i, cell := range line {
			widths[i] = max(widths[i], len([]rune(cell)))
		}
	}
	var text strings.Builder
	writeLine := func(name string, figures []string, last string) {
		fmt.Fprintf(&text, "%-12s", name)
		for i, figure := range figures {
			fmt.Fprintf(&text, "  %*s", widths[i], figure)
		}
		fmt.Fprintf(&text, "  %s\n", last)
	}
	writeLine("algorithm", cells[0], "time, log scale")
	for i, row := range c.Rows {
		last := strings.Repeat("█", int(math.Ceil(row.Bar*barWidth)))
		switch row.Status {
		case lesson.TimedOut:
			last = fmt.Sprintf("timed out after %v", timeout)
		case lesson.TooLarge:
			last = fmt.Sprintf("past its largest n, %d", row.MaxN)
		}
		writeLine(row.Algorithm, cells[i+1], last)
	}
	return text.String()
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

// shortTime writes a measured time to three digits.
func shortTime(seconds float64) string {
	value, units := seconds, []string{"s", "ms", "µs", "ns"}
	for value < 0.9995 && len(units) > 1 {
		value, units = value*1000, units[1:]
	}
	decimals := max(2-int(math.Log10(value*1.0005)), 0)
	return strconv.FormatFloat(value, 'f', decimals, 64) + " " + units[0]
}
