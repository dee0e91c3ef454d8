package cli

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"iter"
	"strconv"

	"github.com/spf13/cobra"
)

// A countResult is what became of one puzzle of a stream. It has either an answer or an error.
type countResult struct {
	Line int `json:"line"`
	*answer
	Error string `json:"error,omitempty"`

	name string
}

// countStream counts each puzzle in turn, and prints a line for each as soon as it ends.
func (f *countFlags) countStream(cmd *cobra.Command, inputs iter.Seq[puzzleInput]) error {
	count := func(in puzzleInput) (r countResult, status int) {
		ctx, cancel := withTimeoutSince(cmd.Context(), in.start, f.timeout)
		defer cancel()
		r = countResult{Line: in.line, name: in.name()}
		if in.err == nil {
			bar := newProgressBar(cmd.ErrOrStderr(), 0)
			defer bar.clear()
			var a answer
			if a, in.err = f.count(ctx, in.puzzle, bar.show); in.err == nil {
				r.answer = &a
			}
		}
		status, r.Error = outcome(ctx, in.err)
		return r, status
	}
	rows := [][]string{{"line", "n", "total", "seconds", "error"}}
	seen := 0
	counts, err := tallyEach(cmd.Context(), inputs, count, func(r countResult) error {
		seen++
		row := []string{strconv.Itoa(r.Line), "", "", "", r.Error}
		if r.answer != nil {
			row = []string{row[0], strconv.Itoa(r.N), r.Total, fmt.Sprintf("%.6f", r.Seconds), ""}
		}
		if f.format != csvText {
			return printAnswer(cmd.OutOrStdout(), f.format == jsonText, r, r.name+": "+cmp.Or(r.Error, row[2])+"\n")
		}
		defer func() { rows = nil }()
		return csv.NewWriter(cmd.OutOrStdout()).WriteAll(append(rows, row))
	})
	return cmp.Or(err, counts.failure(fmt.Sprintf("%d of %d puzzles were counted", counts[exitDone], seen)))
}
