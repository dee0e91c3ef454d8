package cli

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
)

var sizeRange = regexp.MustCompile(`^([-+]?\d+)\.\.([-+]?\d+)$`)

// countRange is count 1..18. It prints a row for each size as soon as that is counted.
func (f *countFlags) countRange(cmd *cobra.Command, from, to string) error {
	first, err := parseSearchSize(from)
	if err != nil {
		return err
	}
	last, err := parseSearchSize(to)
	if err != nil {
		return err
	} else if last < first {
		return fmt.Errorf("the range %s..%s is empty; put the smaller size first", from, to)
	}
	// The limit is for the whole table, since each row takes longer than the one before.
	ctx, cancel := withTimeout(cmd.Context(), f.timeout)
	defer cancel()
	f.unique = true // A textbook algorithm finds that column only if it is asked to.
	for n := first; n <= last; n++ {
		p, err := f.puzzle.load(ctx, cmd, strconv.Itoa(n))
		if err != nil {
			return err
		}
		bar := newProgressBar(cmd.ErrOrStderr(), 0)
		a, err := f.count(ctx, p, bar.show)
		bar.clear()
		if err != nil {
			return err
		}
		if err := f.printRow(cmd, a, n == first, last); err != nil {
			return err
		}
	}
	return nil
}

// printRow prints a row of a table that goes up to a size, below the header if it is the first.
func (f *countFlags) printRow(cmd *cobra.Command, a answer, isFirst bool, largest int) error {
	a.reportTrust(cmd)
	out := cmd.OutOrStdout()
	header := []string{"n", "total", "unique", "seconds"}
	row := []string{strconv.Itoa(a.N), a.Total, a.Unique, fmt.Sprintf("%.6f", a.Seconds)}
	if f.format == plainText && isTerminal(out) {
		header[3] = "time"
		row = []string{row[0], withCommas(a.Total), withCommas(a.Unique), shortTime(a.Seconds)}
	}
	if a.Unique == "" { // A puzzle has no count up to symmetry.
		header, row = slices.Delete(header, 2, 3), slices.Delete(row, 2, 3)
	}
	// The rows are aligned before the last is known. A total has about n − 9 digits, and a comma for every three.
	width := max(largest-8, 6) * 4 / 3
	format := func(cells []string) string {
		if f.format == csvText {
			return strings.Join(cells, ",") + "\n"
		}
		line := fmt.Sprintf("%2s", cells[0])
		for _, cell := range cells[1 : len(cells)-1] {
			line += fmt.Sprintf("  %*s", width, cell)
		}
		return fmt.Sprintf("%s  %10s\n", line, cells[len(cells)-1])
	}
	text := format(row)
	if isFirst {
		text = format(header) + text
	}
	return printAnswer(out, f.format == jsonText, a, text)
}

// withCommas groups the digits of a number's whole part in threes.
func withCommas(number string) string {
	whole, _, _ := strings.Cut(number, ".")
	for i := len(whole) - 3; i > 0; i -= 3 {
		number = number[:i] + "," + number[i:]
	}
	return number
}
