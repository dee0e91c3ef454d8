package cli

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"iter"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/notation"
)

// A solveResult is what became of one puzzle of a batch.
type solveResult struct {
	File    string  `json:"file"`
	Line    int     `json:"line,omitempty"` // where it starts in a stream
	N       *int    `json:"n,omitempty"`    // nil if the file could not be read
	Verdict string  `json:"verdict"`
	Message string  `json:"message,omitempty"`
	Seconds float64 `json:"seconds"`
	Nodes   uint64  `json:"nodes"`
	Uniform *bool   `json:"uniform,omitempty"` // nil unless a board was drawn at random

	name   string
	puzzle nqueens.Puzzle
	cols   iter.Seq[int] // nil unless it is solved
}

// verdicts names the exit status that a puzzle would give by itself.
var verdicts = map[int]string{exitDone: "solved", exitNo: "unsolvable", exitBad: "error", exitTimeout: "timeout"}

// solveBatch solves the puzzles of the first argument and then those of the others, and prints a line for each
// as soon as it ends. If boards are asked for in some format or file, the lines go to stderr without them.
func (f *solveFlags) solveBatch(cmd *cobra.Command, ofFirst iter.Seq[puzzleInput], others []string) error {
	inputs := func(yield func(puzzleInput) bool) {
		for i, puzzles := 0, ofFirst; ; i++ {
			for in := range puzzles {
				if !yield(in) {
					return
				}
			}
			if i == len(others) {
				return
			}
			_, puzzles = f.puzzle.loadAll(cmd, others[i], f.timeout)
		}
	}
	solve := func(in puzzleInput) (solveResult, int) { return f.solveOne(cmd, in) }
	var counts tally
	var err error
	if f.output != (outputFlags{}) {
		err = f.output.write(cmd, notation.Cols, 0, func(w *notation.Writer) (err error) {
			writeBoard := func(r solveResult) error { return r.writeBoard(cmd, w, f) }
			counts, err = tallyEach(cmd.Context(), inputs, solve, writeBoard)
			return cmp.Or(err, refuseToSave(counts, f.output.path))
		})
	} else {
		out := bufio.NewWriterSize(cmd.OutOrStdout(), 1<<16)
		counts, err = tallyEach(cmd.Context(), inputs, solve, func(r solveResult) error { return r.print(out, f.json) })
	}
	if err != nil {
		return err
	}
	return batchError(counts)
}

// solveOne also returns the exit status that the puzzle would give alone.
func (f *solveFlags) solveOne(cmd *cobra.Command, in puzzleInput) (r solveResult, status int) {
	ctx, cancel := withTimeoutSince(cmd.Context(), in.start, f.timeout)
	defer cancel()
	r = solveResult{File: in.arg, Line: in.line, name: in.name(), puzzle: in.puzzle}
	err := in.err
	if err == nil {
		r.N = &in.puzzle.N
		err = f.output.chosen(notation.Cols).CheckSize(in.puzzle.N)
	}
	if err == nil {
		f.opts.Nodes = &r.Nodes
		r.cols, err = f.find(ctx, cmd, in.puzzle, r.name)
	}
	if err != nil {
		r.cols = nil
	} else if f.opts.Random {
		r.Uniform = f.opts.Uniform
	}
	status, r.Message = outcome(ctx, err)
	r.Verdict = verdicts[status]
	r.Seconds = time.Since(in.start).Seconds()
	return r, status
}

// batchError counts the verdicts, unless every puzzle was solved.
func batchError(counts tally) error {
	var parts []string
	for _, status := range bySeverity {
		if counts[status] > 0 {
			parts = append(parts, fmt.Sprintf("%s: %d", verdicts[status], counts[status]))
		}
	}
	return counts.failure(strings.Join(parts, ", "))
}

// refuseToSave fails if the boards of a finished batch must not replace a file, because
// an input was bad or there are no boards. Any other destination has them already.
func refuseToSave(counts tally, to destination) error {
	switch {
	case !to.isFile():
		return nil
	case counts[exitBad] > 0:
		return fmt.Errorf("%w; nothing was written to %s; correct or leave out each input that gave an error",
			batchError(counts), inputName(string(to)))
	case counts[exitDone] == 0:
		return fmt.Errorf("%w; nothing was written to %s", batchError(counts), inputName(string(to)))
	}
	return nil
}

// print prints the result's line. The board is streamed into it, since it may be too large to hold.
func (r solveResult) print(out *bufio.Writer, asJSON bool) error {
	if !asJSON {
		return printLine(out, r.label()+r.Message, r.cols, " ", "")
	}
	object, err := json.Marshal(r)
	if err != nil {
		return err
	}
	if r.cols == nil {
		return printLine(out, string(object), nil, "", "")
	}
	return printLine(out, strings.TrimSuffix(string(object), "}")+`,"board":[`, r.cols, ",", "]}")
}

func (r solveResult) writeBoard(cmd *cobra.Command, w *notation.Writer, flags *solveFlags) error {
	if r.cols == nil {
		cmd.PrintErrln(r.label() + r.Message)
		return nil
	}
	cmd.PrintErrln(r.label() + r.Verdict)
	if err := flags.writeSolution(w, r.puzzle, r.cols); err != nil {
		return err
	}
	return w.Flush()
}

// label starts a line with the puzzle's name, unless the message already does.
func (r solveResult) label() string {
	label := r.name + ": "
	if strings.HasPrefix(r.Message, label) {
		return ""
	}
	return label
}

// printLine prints any columns between two texts, and flushes the line.
func printLine(out *bufio.Writer, before string, cols iter.Seq[int], separator, after string) error {
	text := []byte(before)
	gap := ""
	if cols != nil {
		for col := range cols {
			if _, err := out.Write(text); err != nil {
				return err
			}
			text = strconv.AppendInt(append(text[:0], gap...), int64(col), 10)
			gap = separator
		}
	}
	fmt.Fprintf(out, "%s%s\n", text, after)
	return out.Flush()
}
