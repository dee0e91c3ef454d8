package web

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"strings"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/internal/grade"
	"github.com/nqueens/nqueens/internal/message"
	"github.com/nqueens/nqueens/internal/pattern"
	"github.com/nqueens/nqueens/notation"
)

// A paste is a text to read, with the options of the dialog.
type paste struct {
	grade.Grader
	text  []byte
	task  string // "all", "some" or "count", or empty to find it from the text
	size  *int   // nil to find it from the text
	openN int    // the size of the board that is open
}

// A reading is what the page shows for a pasted text: one position, or the grading of a program's output.
type reading struct {
	Position *nqueens.Puzzle `json:"position,omitempty"` // the first wrong board, or else the first
	Number   int             `json:"number"`             // of that position, from 1
	Boards   int             `json:"boards"`
	Invalid  int             `json:"invalid"` // the boards that verify finds wrong
	Grading  *grading        `json:"grading,omitempty"`
}

// sources pairs a sign of each language that the judge knows with a name for the file. The first that matches counts.
var sources = []struct {
	sign *pattern.Regexp
	file string
}{
	{pattern.PythonSource, "queens.py"},
	{pattern.GoSource, "queens.go"},
	{pattern.CppSource, "queens.cpp"},
	{pattern.JavaSource, "Queens.java"},
	{pattern.JavaScriptSource, "queens.js"},
	{pattern.CSource, "queens.c"},
}

// read takes a text as one position if it is no more than that. Otherwise it grades the text as verify does.
func read(r *http.Request) (any, error) {
	p, err := pasteOf(r)
	if err != nil {
		return nil, err
	}
	for _, source := range sources {
		if source.sign.Match(p.text) {
			return nil, message.Errorf("this is source code, which the page never runs; paste what the program prints, "+
				"or save it as %s and run this in a terminal:\nnqueens judge %[1]s", source.file)
		}
	}
	if pattern.OnlyNumber.Match(p.text) && p.Read.From == "" && !pattern.IsBoardInDigits(bytes.TrimSpace(p.text)) {
		p.task = cmp.Or(p.task, "count")
	}
	if p.task != "" || p.size != nil || pattern.AnswerOfLeetCode.Match(p.text) {
		return p.grade(r)
	}
	return p.detect(r)
}

// detect finds out whether the text is a puzzle, one board, or an output with more to it.
func (p paste) detect(r *http.Request) (any, error) {
	if len(bytes.TrimSpace(p.text)) == 0 {
		return nil, message.Errorf("the text holds no board; try the columns 1 3 0 2, or a grid of . and Q")
	}
	puzzle, notPuzzle := p.puzzle()
	// The reader of puzzles takes "n = 8" above "Solutions: 92" for an empty board with a title.
	hasMarks := len(puzzle.Queens)+len(puzzle.Blocked)+len(puzzle.ExcludedDiags)+len(puzzle.ExcludedAntis) > 0
	if notPuzzle == nil && len(puzzle.Queens) < puzzle.N && (hasMarks || !p.mayBeOutput()) {
		if puzzle.N > playMaxN {
			return nil, refusal{http.StatusUnprocessableEntity,
				message.Errorf("it is a puzzle; the page draws only sizes from 1 to %d, not %d", playMaxN, puzzle.N)}
		}
		return reading{Position: drawn(puzzle), Number: 1, Boards: 1}, nil
	}
	report, err := p.Check(r.Context(), "the text", bytes.NewReader(p.text))
	shown := report.Shown.Puzzle()
	isFull := report.Boards == 1 && shown.N > 0 && len(shown.Queens) >= shown.N
	if err == nil && isFull && shown.N <= playMaxN && !report.HasTotal {
		if parts, _, err := p.Split(r.Context(), p.text); err == nil && len(parts) == 1 {
			return reading{Position: drawn(shown), Number: 1, Boards: 1, Invalid: report.Invalid}, nil
		}
	}
	graded, err := p.grade(r)
	isBadPuzzle := notPuzzle != nil && (report.Boards == 0 && err != nil || report.Boards == 1 && !isFull)
	if isBadPuzzle && r.Context().Err() == nil && !p.mayBeOutput() {
		return nil, notPuzzle
	}
	return graded, err
}

// mayBeOutput reports whether the text speaks of solutions or of an error, as a puzzle hardly does.
func (p paste) mayBeOutput() bool {
	return pattern.SignOfTotal.Match(p.text) || pattern.Solutions.Match(p.text) || pattern.NoSolution.Match(p.text) ||
		pattern.Crash.Match(p.text)
}

// puzzle reads the text as a puzzle. A line of squares is on the open board, unless it fills one of its own.
func (p paste) puzzle() (nqueens.Puzzle, error) {
	puzzle, err := notation.ReadPuzzle(bytes.NewReader(p.text), p.Read)
	if err == nil && puzzle.N >= 4 || !pattern.OnlySquares.Match(p.text) {
		return puzzle, err
	}
	puzzle = nqueens.Puzzle{N: p.openN}
	for name := range strings.FieldsSeq(strings.NewReplacer(",", " ", ";", " ").Replace(string(p.text))) {
		queen, err := notation.ParseSquare(name, p.openN)
		if err != nil {
			return puzzle, err
		}
		puzzle.Queens = append(puzzle.Queens, queen)
	}
	return puzzle, nil
}

func pasteOf(r *http.Request) (p paste, err error) {
	q := newQuery(r)
	optional := func(name string, least, most int64) *int {
		if !q.unread.Has(name) {
			return nil
		}
		return new(int(q.number(name, least, most)))
	}
	p.task = q.choice("task", "", "all", "some", "count")
	p.size = optional("n", 1, grade.MaxSize)
	p.openN = *cmp.Or(optional("open", 1, playMaxN), new(8))
	p.Language = languageOf(r)
	p.Read = notation.ReadOptions{
		From:           notation.Format(q.text("from", "")),
		XMeans:         notation.Cell(q.text("x-means", "")),
		Base:           optional("base", 0, 1),
		FirstDiagonals: optional("first-diagonals", 0, maxBodyBytes),
	}
	if ignore := q.text("ignore", ""); ignore != "" {
		if p.Ignore, err = regexp.Compile(ignore); err != nil {
			return p, fmt.Errorf("--ignore: %w", err)
		}
	}
	p.text, err = io.ReadAll(r.Body)
	return p, cmp.Or(err, q.done(), p.Read.Validate())
}
