package cli

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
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
	N       *int    `json:"n,omitempty"` // nil if the file could not be read
	Verdict string  `json:"verdict"`
	Message string  `json:"message,omitempty"`
	Seconds float64 `json:"seconds"`
	Nodes   uint64  `json:"nodes"`

	status int
	puzzle nqueens.Puzzle
	cols   iter.Seq[int] // nil unless it is solved
}

// verdicts names the exit status that a puzzle would give by itself.
var verdicts = [...]string{exitDone: "solved", exitNo: "unsolvable", exitBad: "error", exitTimeout: "timeout"}

// solveBatch solves each puzzle in turn, and prints a line for each as soon as it ends.
// If boards are asked for in some format or file, the lines go to stderr without them.
func solveBatch(cmd *cobra.Command, args []string, flags *solveFlags) error {
	var counts [len(verdicts)]int
	each := func(report func(solveResult) error) error {
		for _, arg := range args {
			result := solveOne(cmd, arg, flags)
			if cmd.Context().Err() != nil {
				return context.Cause(cmd.Context())
			}
			counts[result.status]++
			if err := report(result); err != nil {
				return err
			}
		}
		return nil
	}
	out := bufio.NewWriterSize(cmd.OutOrStdout(), 1<<16)
	var err error
	switch wantsBoards := flags.output != (outputFlags{}); {
	case flags.json && wantsBoards:
		return refuseFlags(cmd, "does not go with --json, which prints its own lines to stdout", "format", "output")
	case flags.json:
		err = each(func(r solveResult) error { return r.printJSON(out) })
	case !wantsBoards:
		err = each(func(r solveResult) error { return r.printText(out) })
	default:
		err = flags.output.write(cmd, notation.Cols, func(w *notation.Writer) error {
			if err := each(func(r solveResult) error { return r.writeBoard(cmd, w, flags) }); err != nil {
				return err
			}
			return refuseToSave(counts, flags.output.path)
		})
	}
	if err != nil {
		return err
	}
	return batchError(counts)
}

func solveOne(cmd *cobra.Command, arg string, flags *solveFlags) (r solveResult) {
	ctx, cancel := withTimeout(cmd.Context(), flags.timeout)
	defer cancel()
	start := time.Now()
	p, err := flags.puzzle.load(ctx, cmd, arg)
	if err == nil {
		r.N, r.puzzle = &p.N, p
		err = flags.output.chosen(notation.Cols).CheckSize(p.N)
	}
	if err == nil {
		flags.opts.Nodes = &r.Nodes
		r.cols, err = flags.find(ctx, p)
	}
	if err != nil {
		r.cols = nil
	}
	r.status, r.Message = outcome(ctx, err)
	r.File, r.Seconds = arg, time.Since(start).Seconds()
	if r.status < len(verdicts) { // A signal has no verdict, since it ends the batch.
		r.Verdict = verdicts[r.status]
	}
	return r
}

// batchError sums up the puzzles without a board. Bad input decides the exit status
// ahead of a timeout, and that ahead of a proof that there is no solution.
func batchError(counts [len(verdicts)]int) error {
	var parts []string
	status := exitDone
	for _, next := range []int{exitDone, exitNo, exitTimeout, exitBad} {
		if counts[next] > 0 {
			status, parts = next, append(parts, fmt.Sprintf("%s: %d", verdicts[next], counts[next]))
		}
	}
	if status == exitDone {
		return nil
	}
	return statusError{status, errors.New(strings.Join(parts, ", "))}
}

// refuseToSave fails if the boards of a finished batch must not replace a file, because
// an input was bad or there are no boards. Any other destination has them already.
func refuseToSave(counts [len(verdicts)]int, to destination) error {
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

// printJSON streams the board into the object, since it may be too large to hold.
func (r solveResult) printJSON(out *bufio.Writer) error {
	object, err := json.Marshal(r)
	if err != nil {
		return err
	}
	if r.cols == nil {
		return printLine(out, string(object), nil, "", "")
	}
	return printLine(out, strings.TrimSuffix(string(object), "}")+`,"board":[`, r.cols, ",", "]}")
}

func (r solveResult) printText(out *bufio.Writer) error {
	return printLine(out, r.label()+r.Message, r.cols, " ", "")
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

// label starts a line with the file's name, unless the message already does.
func (r solveResult) label() string {
	label := inputName(r.File) + ": "
	if strings.HasPrefix(r.Message, label) {
		return ""
	}
	return label
}

// printLine prints any columns between two texts, and flushes the line.
func printLine(out *bufio.Writer, before string, cols iter.Seq[int], separator, after string) error {
	text, gap := []byte(before), ""
	if cols != nil {
		for col := range cols {
			if _, err := out.Write(text); err != nil {
				return err
			}
			text, gap = strconv.AppendInt(append(text[:0], gap...), int64(col), 10), separator
		}
	}
	fmt.Fprintf(out, "%s%s\n", text, after)
	return out.Flush()
}
