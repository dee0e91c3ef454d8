package grade

import (
	"bytes"
	"context"
	"io"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/width"

	"github.com/nqueens/nqueens/internal/message"
	"github.com/nqueens/nqueens/internal/pattern"
	"github.com/nqueens/nqueens/internal/published"
	"github.com/nqueens/nqueens/notation"
)

// MaxSize is the largest size whose number of solutions is confirmed.
const MaxSize = published.FirstClaim - 1

// UnknownSize is the size of a part that neither names one nor has a board to show it.
const UnknownSize = -1

var lineBreaks = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u0085", "\n", "\u2028", "\n", "\u2029", "\n")

// A Part is what an output holds for one size.
type Part struct {
	N    int
	Text []byte // its lines keep their numbers

	start   int  // the index of its first line
	isNamed bool // a line gives its size, and not only its boards
}

// A splitter holds the state of one call of Split.
type splitter struct {
	*Grader
	lines     [][]byte
	parts     []Part
	hasBoards bool  // apart from those of size 1, which look like totals
	broken    error // why some board cannot be read
}

// Split cuts an output into a part for each size, and returns the task that they seem to be meant for. A part starts
// at a line that names another size, or at a larger board. If g's task is Total, boards do not matter.
func (g *Grader) Split(ctx context.Context, output []byte) ([]Part, Task, error) {
	// The lines here must be those that the reader of boards numbers. Reading from memory cannot fail.
	decoded, _, _ := transform.String(unicode.BOMOverride(transform.Nop), string(output))
	in, _ := g.withoutIgnored(strings.NewReader(lineBreaks.Replace(strings.ToValidUTF8(decoded, "\ufffd"))))
	output, _ = io.ReadAll(in)
	s := splitter{Grader: g, lines: slices.Collect(bytes.Lines(output)), parts: []Part{{N: UnknownSize}}}
	if err := s.findParts(ctx); err != nil {
		return nil, 0, err
	}
	for i, part := range s.parts {
		end := len(s.lines)
		if i+1 < len(s.parts) {
			end = s.parts[i+1].start
		}
		lines := s.lines[part.start:end]
		s.parts[i].Text = append(bytes.Repeat([]byte("\n"), part.start), bytes.Join(lines, nil)...)
		// Among boards that only show their size, a line such as "[]" belongs to a size that nothing gives.
		if len(s.parts) > 1 && !part.isNamed && slices.ContainsFunc(lines, pattern.NoSolution.Match) {
			return nil, 0, unclearSize(part.start + slices.IndexFunc(lines, pattern.NoSolution.Match))
		}
	}
	if g.Task == Total || !s.hasBoards || s.broken != nil {
		// A table of totals may look like broken boards.
		if totals := withTableRows(s.parts); s.broken == nil || len(totals) > len(s.parts) {
			return totals, Total, nil
		}
	}
	if s.broken != nil && s.parts[0].N == UnknownSize {
		return nil, 0, s.broken
	}
	return s.parts, AllSolutions, nil
}

func (s *splitter) findParts(ctx context.Context) error {
	sizes := text{n: UnknownSize, size: UnknownSize}
	start, isHeaded := 0, false
	for i, line := range s.lines {
		content := width.Fold.String(string(bytes.TrimSpace(line)))
		n := sizes.sizeOf(content)
		if n == UnknownSize {
			continue
		}
		if err := s.scan(ctx, start, i, isHeaded); err != nil {
			return err
		}
		if err := s.enter(i, n); err != nil {
			return err
		}
		s.parts[len(s.parts)-1].isNamed = true
		start, isHeaded = i, pattern.SizeHeading.MatchString(content)
		if isHeaded {
			s.lines[i] = []byte("\n") // A size below which nothing stands then has an empty output.
		}
	}
	return s.scan(ctx, start, len(s.lines), isHeaded)
}

// scan reads the boards in a range of lines. Below a heading such as "n = 8", a board of another size is just wrong.
func (s *splitter) scan(ctx context.Context, start, end int, isHeaded bool) error {
	in := bytes.NewReader(bytes.Join(s.lines[start:end], nil))
	for entry, err := range notation.ScanOutput(in, s.Read, max(s.parts[len(s.parts)-1].N, 0), nil) {
		if s.Task == Total {
			break
		} else if err != nil {
			s.broken = err
			break
		}
		s.hasBoards = s.hasBoards || entry.N != 1
		last, line := s.parts[len(s.parts)-1], start+entry.Line-1
		switch {
		case isHeaded || entry.N == 0 || entry.N == 1 && !bytes.Contains(s.lines[line], []byte("Q")):
		case entry.N > last.N:
			err = s.enter(line, entry.N)
		case entry.N < last.N:
			err = unclearSize(line)
		}
		if err != nil {
			return err
		}
	}
	return context.Cause(ctx)
}

// enter notes that size n is the subject from this line on.
func (s *splitter) enter(line, n int) error {
	switch last := &s.parts[len(s.parts)-1]; {
	case last.N == n || last.N == UnknownSize:
		last.N = n
	case line == last.start || len(s.parts) > MaxSize || hasSize(s.parts, n):
		return unclearSize(line)
	default:
		s.parts = append(s.parts, Part{N: n, start: line})
	}
	return nil
}

func hasSize(parts []Part, n int) bool {
	return slices.ContainsFunc(parts, func(p Part) bool { return p.N == n })
}

func unclearSize(index int) error {
	return message.Errorf("line %d: it is unclear which size this belongs to; "+
		"put a line such as n = 8 above the output for each size, or set --n", index+1)
}

// withTableRows adds a part for each size that a table gives a total for, so that no row goes unchecked.
func withTableRows(parts []Part) (all []Part) {
	for _, part := range parts {
		c := check{Grader: new(Grader), text: text{n: part.N, size: part.N, idle: map[string]bool{}}}
		_ = c.readText(bytes.NewReader(part.Text)) // Check meets the same error.
		first := len(all)
		for _, stated := range c.text.candidates {
			if !hasSize(all[first:], stated.size) {
				all = append(all, Part{N: stated.size, Text: part.Text})
			}
		}
		if len(all) == first {
			all = append(all, part)
		}
	}
	return all
}
