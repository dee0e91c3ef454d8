package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"time"

	"golang.org/x/term"
)

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// printJSON prints one object on a line.
func printJSON(w io.Writer, object any) error {
	return json.NewEncoder(w).Encode(object)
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
