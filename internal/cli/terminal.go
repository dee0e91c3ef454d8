package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"math"
	"os"
	"strconv"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"
)

// fileOf returns the file that w writes to, if there is one.
func fileOf(w io.Writer) (*os.File, bool) {
	if wrapper, ok := w.(*interruptibleWriter); ok {
		return fileOf(wrapper.out)
	}
	file, ok := w.(*os.File)
	return file, ok
}

func isTerminal(w io.Writer) bool {
	file, ok := fileOf(w)
	return ok && term.IsTerminal(int(file.Fd()))
}

// tellPerson prints a line on stderr if that is a terminal, and keeps it out of logs and scripts.
func tellPerson(cmd *cobra.Command, format string, args ...any) {
	if isTerminal(cmd.ErrOrStderr()) {
		cmd.PrintErrln(fmt.Sprintf(format, args...))
	}
}

// widthOf returns the columns of a terminal. Other output has no limit.
func widthOf(out io.Writer) int {
	if file, ok := fileOf(out); ok {
		if width, _, err := term.GetSize(int(file.Fd())); err == nil && width > 0 {
			return width
		}
	}
	return math.MaxInt
}

// statusWidth is the most columns that a status line takes.
const statusWidth = 79

// statusLine returns a function that rewrites one line of a terminal, and does nothing
// elsewhere. It erases with spaces, since the older console of Windows has no escape codes.
func statusLine(out io.Writer) func(string) {
	if !isTerminal(out) || os.Getenv("TERM") == "dumb" {
		return func(string) {}
	}
	return func(text string) { fmt.Fprintf(out, "\r%-[1]*.[1]*s\r", min(widthOf(out)-1, statusWidth), text) }
}

// printAnswer prints an answer in the form that --json chooses: the object, or else the text.
func printAnswer(out io.Writer, asJSON bool, object any, text string) error {
	if asJSON {
		return printJSON(out, object)
	}
	_, err := io.WriteString(out, text)
	return err
}

// printJSON prints one object on a line.
func printJSON(w io.Writer, object any) error {
	return json.NewEncoder(w).Encode(object)
}

// tabulate aligns the cells of a table, which are separated by tabs.
func tabulate(table string) string {
	var aligned strings.Builder
	w := tabwriter.NewWriter(&aligned, 0, 0, 2, ' ', 0)
	fmt.Fprint(w, table)
	_ = w.Flush() // Writing to memory cannot fail.
	return aligned.String()
}

// roughly writes a number of seconds to the precision that a forecast deserves.
// Forecasts for the largest boards do not fit a time.Duration.
func roughly(seconds float64) string {
	const hour, day, year = 3600, 24 * 3600, 365.25 * 24 * 3600
	switch {
	case seconds < 10:
		return fmt.Sprintf("%.2gs", seconds)
	case seconds < hour:
		return time.Duration(seconds * float64(time.Second)).Round(time.Second).String()
	case seconds < 2*day:
		return fmt.Sprintf("%.1f hours", seconds/hour)
	case seconds < year:
		return fmt.Sprintf("%.1f days", seconds/day)
	}
	return fmt.Sprintf("%.1f years", seconds/year)
}

// shortTime writes a measured time to three digits.
func shortTime(seconds float64) string {
	value := seconds
	units := []string{"s", "ms", "µs", "ns"}
	// The odd factors allow for rounding, which turns 0.9996 s into 1.00 s and 9.996 s into 10.0 s.
	for value < 0.9995 && len(units) > 1 {
		value *= 1000
		units = units[1:]
	}
	decimals := max(2-int(math.Log10(value*1.0005)), 0)
	return strconv.FormatFloat(value, 'f', decimals, 64) + " " + units[0]
}
