package cli

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/internal/lesson"
	"github.com/nqueens/nqueens/notation"
	"github.com/nqueens/nqueens/textbook"
)

// A textTracer prints a sentence for each step, indented by its row, and under
// it the algorithm's variables if they have changed.
type textTracer struct {
	out   io.Writer
	state string // as last printed
}

func (t *textTracer) step(number uint64, s *textbook.Step) error {
	e := lesson.Describe(number, s)
	indent := strings.Repeat("  ", s.Square.Row)
	below := ""
	if s.Kind == textbook.Solution {
		var grid bytes.Buffer
		if err := writeSolution(&grid, s, notation.Grid); err != nil {
			return err
		}
		below = grid.String()
	} else if state := variables(e); state != t.state {
		below, t.state = state, state
	}
	text := fmt.Appendf(nil, "%-5d %s%s\n", number, indent, e.Sentence())
	for line := range strings.Lines(below) {
		text = fmt.Appendf(text, "%5s %s  %s", "", indent, line)
	}
	_, err := t.out.Write(text)
	return err
}

// variables writes an algorithm's own state, in whole lines.
func variables(e lesson.Event) string {
	switch s := e.State; {
	case e.Kind == textbook.TryBoard.String():
		return "" // the sentence has the whole board
	case s.Attacked != nil:
		return attackMap(s.Attacked, e.Queens)
	case s.Free != "":
		return fmt.Sprintf("cols %s  diag %s  anti %s  free %s\n", s.Cols, s.Diag, s.Anti, s.Free)
	case s.Cols != "":
		return fmt.Sprintf("cols %s  diag %s  anti %s\n", s.Cols, s.Diag, s.Anti)
	}
	cols := make([]int, len(e.Queens))
	for row, q := range e.Queens {
		cols[row] = q[1]
	}
	return fmt.Sprintln("queens", cols)
}

// attackMap draws the attacked squares as x, and the queens as Q.
func attackMap(rows []string, queens []lesson.Square) string {
	picture := []byte(strings.NewReplacer("0", ".", "1", "x").Replace(strings.Join(rows, "\n") + "\n"))
	for _, q := range queens {
		picture[q[0]*(len(rows)+1)+q[1]] = 'Q'
	}
	return string(picture)
}

func (t *textTracer) end(last textbook.Counts, stoppedBy string) error {
	how := "done"
	if stoppedBy != "" {
		how = "stopped by --" + stoppedBy
	}
	_, err := fmt.Fprintf(t.out, "%s: tries %d, placements %d, solutions %d, work %d\n",
		how, last.Tries, last.Placements, last.Solutions, last.Work)
	return err
}

// A plainTracer prints the classroom form: the result of each try, and the solutions.
type plainTracer struct {
	out io.Writer
}

func (t plainTracer) step(_ uint64, s *textbook.Step) error {
	tried := []nqueens.Square{s.Square}
	switch s.Kind {
	case textbook.Solution:
		return writeSolution(t.out, s, notation.Bits)
	case textbook.TryBoard:
		tried = s.Queens()
	}
	var text []byte
	for _, square := range tried {
		text = fmt.Appendf(text, " [%d][%d]", square.Row, square.Col)
	}
	_, err := fmt.Fprintf(t.out, "%s=%t\n", bytes.TrimSpace(text), s.Safe)
	return err
}

func (t plainTracer) end(last textbook.Counts, stoppedBy string) error {
	label := "Total solutions"
	if stoppedBy != "" {
		label = "Stopped by --" + stoppedBy + "; solutions so far"
	}
	_, err := fmt.Fprintf(t.out, "%s: %d\n", label, last.Solutions)
	return err
}

// A jsonTracer prints one event on each line. Every event has the running counts, so there is no closing line.
type jsonTracer struct {
	out io.Writer
}

func (jsonTracer) end(textbook.Counts, string) error { return nil }

func (t jsonTracer) step(number uint64, s *textbook.Step) error {
	return printJSON(t.out, lesson.Describe(number, s))
}

func writeSolution(out io.Writer, s *textbook.Step, format notation.Format) error {
	queens := s.Queens()
	w := notation.NewWriter(out, format)
	return cmp.Or(w.WritePuzzle(nqueens.Puzzle{N: len(queens), Queens: queens}), w.Close())
}
