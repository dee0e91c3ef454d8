package cli

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/notation"
)

// writeSquares is count --by-square for one puzzle.
func (f *countFlags) writeSquares(cmd *cobra.Command, p nqueens.Puzzle) error {
	bar := newProgressBar(cmd.ErrOrStderr(), 0)
	defer bar.clear()
	return f.path.write(cmd, string(f.format), func(out io.Writer) error {
		a, err := f.count(cmd.Context(), p, bar.show)
		bar.clear()
		switch {
		case err != nil:
			return err
		case f.format.IsPicture():
			return notation.WriteHeatMap(out, f.format, a.squares)
		}
		return printAnswer(out, f.format == jsonText, a, gridOfCounts(a, f.format == csvText))
	})
}

// newSquaresAnswer returns the counts of a board's squares as they are printed.
func newSquaresAnswer(s nqueens.SquareCounts, seconds float64) answer {
	a := answer{N: len(s.Counts), Total: fmt.Sprint(s.Total), Seconds: seconds, Counts: [][]string{}, squares: s}
	for _, counts := range s.Counts {
		var row []string
		for _, count := range counts {
			row = append(row, strconv.FormatUint(count, 10))
		}
		a.Counts = append(a.Counts, row)
	}
	return a
}

// gridOfCounts returns a line for each row of the board, with its counts aligned or else as CSV.
func gridOfCounts(a answer, asCSV bool) string {
	width, separator := 0, ","
	if !asCSV {
		separator = " "
		for _, count := range slices.Concat(a.Counts...) {
			width = max(width, len(count))
		}
	}
	var grid strings.Builder
	for _, row := range a.Counts {
		gap := ""
		for _, count := range row {
			fmt.Fprintf(&grid, "%s%*s", gap, width, count)
			gap = separator
		}
		grid.WriteByte('\n')
	}
	return grid.String()
}
