package cli

import (
	"cmp"
	"fmt"
	"math"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"github.com/nqueens/nqueens/internal/lesson"
)

type compareFlags struct {
	timeout     time.Duration
	json, local bool

	// These steer --local.
	runs, sideways, restarts int
	seed                     uint64
}

func newCompareCommand() *cobra.Command {
	flags := compareFlags{timeout: 3 * time.Second, runs: 1000, seed: 1, sideways: 100}
	cmd := &cobra.Command{
		Use:   "compare N",
		Short: "Race the textbook algorithms and the checkerboard engine",
		Long: `Count the solutions with each textbook algorithm and with the checkerboard
engine, on one thread, and print what each tried and how long it took. Work is
elementary operations: queens compared, cells marked or copied, and lookups.

With --local, run each local search from many seeds instead, and print how
often it found a solution, in how many steps, and how fast.`,
		Example: `  nqueens compare 8
  nqueens compare 14 --timeout 10s --json
  nqueens compare 8 --local`,
		Args: oneArgument("a board size"),
		RunE: flags.run,
	}
	cmd.Flags().Var(durationFlag(&flags.timeout), "timeout", "time allowed to each algorithm")
	cmd.Flags().BoolVar(&flags.json, "json", false, "print one JSON object, with counts as decimal strings")
	cmd.Flags().BoolVar(&flags.local, "local", false, "compare the local searches")
	cmd.Flags().Var(positiveFlag(&flags.runs), "runs", "with --local, the runs of each search, one for each seed")
	addSeedFlag(cmd, &flags.seed, "with --local, the first seed (default 1)")
	cmd.Flags().Var(naturalFlag(&flags.sideways), "sideways",
		"with --local, the sideways moves in hill-climbing's second row")
	cmd.Flags().Var(naturalFlag(&flags.restarts), "restarts", "with --local, the restarts allowed in a run (default 0)")
	return cmd
}

func (f *compareFlags) run(cmd *cobra.Command, args []string) error {
	compare := f.compareExhaustive
	if f.local {
		compare = f.compareLocal
	}
	status := statusLine(cmd.ErrOrStderr())
	table, text, err := compare(cmd, args[0], func(name string) { status("running " + name) })
	status("")
	if err != nil {
		return err
	}
	return printAnswer(cmd.OutOrStdout(), f.json, table, text)
}

// compareExhaustive returns the table, for JSON and as text. It tells starting each algorithm's name.
func (f *compareFlags) compareExhaustive(cmd *cobra.Command, size string, starting func(string)) (any, string, error) {
	misplaced := refuseFlags(cmd, "applies only with --local", "runs", "seed", "sideways", "restarts")
	n, err := parseSearchSize(size)
	if err := cmp.Or(misplaced, err); err != nil {
		return nil, "", err
	}
	table, err := lesson.Compare(cmd.Context(), n, f.timeout, starting)
	return table, comparisonText(table, f.timeout, widthOf(cmd.OutOrStdout())), err
}

// alignColumns returns a line for each row of cells, with the first column flush left and the others flush right.
func alignColumns(cells [][]string) (lines []string) {
	widths := make([]int, len(cells[0]))
	for _, row := range cells {
		for i, cell := range row {
			widths[i] = max(widths[i], utf8.RuneCountInString(cell))
		}
	}
	for _, row := range cells {
		line := fmt.Sprintf("%-*s", widths[0], row[0])
		for i := 1; i < len(row); i++ {
			line += fmt.Sprintf("  %*s", widths[i], row[i])
		}
		lines = append(lines, line)
	}
	return lines
}

// comparisonText puts the bars beside the figures, or below them if a line
// would be longer than width.
func comparisonText(c lesson.Comparison, timeout time.Duration, width int) string {
	cells := [][]string{{"algorithm", "solutions", "squares tried", "work", "time", "speed-up"}}
	bars := []string{"time, log scale"}
	for _, row := range c.Rows {
		cells = append(cells, append([]string{row.Algorithm}, figures(row)...))
		bars = append(bars, timeBar(row, timeout))
	}
	var beside, table, chart string
	fits := true
	for i, line := range alignColumns(cells) {
		beside += line + "  " + bars[i] + "\n"
		table += line + "\n"
		chart += cells[i][0] + "\t" + bars[i] + "\n"
		fits = fits && utf8.RuneCountInString(line+"  "+bars[i]) <= width
	}
	if fits {
		return beside
	}
	return table + "\n" + tabulate(chart)
}

// timeBar returns the bar of a row's time, or why it has none.
func timeBar(row lesson.Row, timeout time.Duration) string {
	const longest = 16
	switch row.Status {
	case lesson.TimedOut:
		return fmt.Sprintf("timed out after %v", timeout)
	case lesson.TooLarge:
		return fmt.Sprintf("past its largest n, %d", row.MaxN)
	}
	return strings.Repeat("█", int(math.Ceil(row.Bar*longest)))
}

func orDash[T any](value *T, format func(T) string) string {
	if value == nil {
		return "-"
	}
	return format(*value)
}

// figures returns a row's solutions, tries, work, time and speed-up, with a dash for any it lacks.
func figures(row lesson.Row) []string {
	if row.Status != lesson.Done {
		return []string{"-", "-", "-", "-", "-"}
	}
	count := func(value *uint64) string {
		return orDash(value, func(v uint64) string { return withCommas(fmt.Sprint(v)) })
	}
	tries := count(row.Tries)
	if row.Tried == "boards" {
		tries += " board"
		if *row.Tries != 1 {
			tries += "s"
		}
	}
	speedup := withCommas(fmt.Sprintf("%.0f", row.Speedup)) + "×"
	switch {
	case row.Speedup < 1:
		speedup = fmt.Sprintf("%.2g×", row.Speedup)
	case row.Speedup < 10:
		speedup = fmt.Sprintf("%.1f×", row.Speedup)
	}
	return []string{count(row.Solutions), tries, count(row.Work), shortTime(row.Seconds), speedup}
}
