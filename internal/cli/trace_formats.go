package cli

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/internal/lesson"
	"github.com/nqueens/nqueens/internal/slides"
	"github.com/nqueens/nqueens/notation"
	"github.com/nqueens/nqueens/textbook"
)

// traceWriters write the steps of an exhaustive search, in each of traceFormats.
var traceWriters = map[string]func(context.Context, io.Writer, lesson.Trace) error{
	"text": writeText, "plain": writePlain, "json": writeJSON, "gif": slides.WriteAnimation, "svg": slides.WriteTree,
}

// writeText prints a sentence for each step, indented by its depth, and under
// it the algorithm's variables if they have changed.
func writeText(ctx context.Context, out io.Writer, run lesson.Trace) error {
	lastState := ""
	last, stoppedBy, err := run.Run(ctx, func(number uint64, s *textbook.Step) error {
		e := lesson.Describe(number, s)
		indent := ""
		switch s.Kind {
		case textbook.Try, textbook.Undo:
			indent = strings.Repeat("  ", len(e.Queens))
		case textbook.Place:
			indent = strings.Repeat("  ", len(e.Queens)-1)
		}
		var below strings.Builder
		if s.Kind == textbook.Solution {
			if err := writeSolution(&below, s, notation.Grid); err != nil {
				return err
			}
		} else if state := variables(e); state != lastState {
			below.WriteString(state)
			lastState = state
		}
		text := fmt.Appendf(nil, "%-5d %s%s\n", number, indent, e.Sentence())
		for line := range strings.Lines(below.String()) {
			text = fmt.Appendf(text, "%5s %s  %s", "", indent, line)
		}
		_, err := out.Write(text)
		return err
	})
	if err != nil {
		return err
	}
	how := "done"
	if stoppedBy != "" {
		how = "stopped by --" + stoppedBy
	}
	_, err = fmt.Fprintf(out, "%s: tries %d, placements %d, solutions %d, work %d\n",
		how, last.Tries, last.Placements, last.Solutions, last.Work)
	return err
}

// variables writes an algorithm's own state, in whole lines.
func variables(e lesson.Event) string {
	switch s := e.State; {
	case e.Kind == textbook.TryBoard.String():
		return "" // the sentence has the whole board
	case s.Attacked != nil:
		return squareMap(s.Attacked, "1", e.Queens)
	case s.Remaining != nil:
		return squareMap(s.Remaining, "0", e.Queens)
	case s.Free != "":
		return fmt.Sprintf("cols %s  diag %s  anti %s  free %s\n", s.Cols, s.Diag, s.Anti, s.Free)
	case s.Cols != "":
		return fmt.Sprintf("cols %s  diag %s  anti %s\n", s.Cols, s.Diag, s.Anti)
	}
	cols := make([]int, len(e.Queens))
	for row, q := range e.Queens {
		cols[row] = q.Col
	}
	return fmt.Sprintln("queens", cols)
}

// squareMap draws the squares whose digit means attacked as x, and the queens as Q.
func squareMap(rows []string, attacked string, queens []nqueens.Square) string {
	picture := []byte(strings.NewReplacer(attacked, "x", "0", ".", "1", ".").Replace(strings.Join(rows, "\n") + "\n"))
	for _, q := range queens {
		picture[q.Row*(len(rows)+1)+q.Col] = 'Q'
	}
	return string(picture)
}

// writePlain prints the classroom form: the result of each try, and the solutions.
func writePlain(ctx context.Context, out io.Writer, run lesson.Trace) error {
	run.SkipMoves = true
	last, stoppedBy, err := run.Run(ctx, func(_ uint64, s *textbook.Step) error {
		tried := []nqueens.Square{s.Square}
		switch s.Kind {
		case textbook.Solution:
			return writeSolution(out, s, notation.Bits)
		case textbook.TryBoard:
			tried = s.Queens()
		}
		var text []byte
		for _, square := range tried {
			text = fmt.Appendf(text, " [%d][%d]", square.Row, square.Col)
		}
		_, err := fmt.Fprintf(out, "%s=%t\n", bytes.TrimSpace(text), s.Safe)
		return err
	})
	if err != nil {
		return err
	}
	label := "Total solutions"
	if stoppedBy != "" {
		label = "Stopped by --" + stoppedBy + "; solutions so far"
	}
	_, err = fmt.Fprintf(out, "%s: %d\n", label, last.Solutions)
	return err
}

// writeJSON prints one event on each line. Every event has the running counts, so there is no closing line.
func writeJSON(ctx context.Context, out io.Writer, run lesson.Trace) error {
	_, _, err := run.Run(ctx, func(number uint64, s *textbook.Step) error {
		return printJSON(out, lesson.Describe(number, s))
	})
	return err
}

func writeSolution(out io.Writer, s *textbook.Step, format notation.Format) error {
	queens := s.Queens()
	w := notation.NewWriter(out, format)
	return cmp.Or(w.WritePuzzle(nqueens.Puzzle{N: len(queens), Queens: queens}), w.Close())
}

// writeLocalText prints a sentence for each step of a local search, and under it the
// columns of the queens, unless the board is large or unchanged.
func writeLocalText(ctx context.Context, out io.Writer, run lesson.LocalTrace) (lesson.LocalEnd, error) {
	end, err := run.Run(ctx, func(number uint64, s *textbook.LocalStep) error {
		e := lesson.DescribeLocal(number, s)
		text := fmt.Appendf(nil, "%-5d %s\n", number, e.Sentence())
		if b := e.Breeding; b != nil {
			text = fmt.Appendf(text, "        parents %v and %v, cut before row %d", b.Parents[0], b.Parents[1], b.Cut)
			if b.Mutated >= 0 {
				text = fmt.Appendf(text, ", mutation in row %d", b.Mutated)
			}
			text = append(text, '\n')
		}
		unchanged := s.Kind == textbook.Reject || s.Kind == textbook.Stuck
		if s.Kind == textbook.Solution || run.N <= nqueens.MaxN && !unchanged {
			text = fmt.Appendln(text, "        queens", s.Board())
		}
		_, err := out.Write(text)
		return err
	})
	if err != nil {
		return end, err
	}
	how := "gave up"
	if end.Solved {
		how = "solved"
	} else if end.Cut {
		how = "stopped by --limit"
	}
	_, err = fmt.Fprintf(out, "%s: starts %d, steps %d, seed %d\n", how, end.Starts, end.Steps, run.Options.Seed)
	return end, err
}
