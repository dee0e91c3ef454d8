package web

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"regexp"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/internal/grade"
	"github.com/nqueens/nqueens/internal/message"
	"github.com/nqueens/nqueens/notation"
)

// A reading is the position that Play shows for a pasted text.
type reading struct {
	Position nqueens.Puzzle `json:"position"`
	Number   int            `json:"number"` // of that position, from 1
	Boards   int            `json:"boards"`
	Invalid  int            `json:"invalid"` // the boards that verify finds wrong
}

// read takes a text as a puzzle if it is one that is not yet filled. Otherwise it
// grades the text as verify does, and returns the first wrong board if there is one.
func read(r *http.Request) (any, error) {
	grader, err := graderOf(newQuery(r))
	if err != nil {
		return nil, err
	}
	text, err := io.ReadAll(r.Body)
	if err != nil {
		return nil, err
	}
	puzzle, notPuzzle := notation.ReadPuzzle(bytes.NewReader(text), grader.Read)
	if notPuzzle == nil && len(puzzle.Queens) < puzzle.N {
		return drawable(reading{Position: puzzle, Number: 1, Boards: 1}, message.Errorf("it is a puzzle"))
	}
	report, err := grader.Check(r.Context(), "the text", bytes.NewReader(text))
	shown := report.Shown.Puzzle()
	switch {
	case r.Context().Err() != nil:
		return nil, context.Cause(r.Context())
	case err == nil && report.Boards == 0:
		return nil, message.Errorf("the text holds no board; try the columns 1 3 0 2, or a grid of . and Q")
	case notPuzzle != nil && (report.Boards == 0 || report.Boards == 1 && len(shown.Queens) < shown.N):
		return nil, notPuzzle
	case err != nil:
		return nil, err
	}
	verdict := message.Errorf("boards that are solutions: %d of %d", report.Right, report.Boards)
	return drawable(reading{shown, report.ShownNumber, report.Boards, report.Invalid}, verdict)
}

// drawable still gives the verdict if Play cannot show the position.
func drawable(r reading, verdict error) (any, error) {
	if n := r.Position.N; n < 1 || n > playMaxN {
		return nil, refusal{http.StatusUnprocessableEntity,
			message.Errorf("%v; the page draws only sizes from 1 to %d, not %d", verdict, playMaxN, n)}
	}
	r.Position = positionOf(r.Position)
	return r, nil
}

func graderOf(q *query) (g *grade.Grader, err error) {
	optional := func(name string, most int64) *int {
		if !q.unread.Has(name) {
			return nil
		}
		return new(int(q.number(name, 0, most)))
	}
	g = &grade.Grader{Read: notation.ReadOptions{
		From:           notation.Format(q.text("from", "")),
		XMeans:         notation.Cell(q.text("x-means", "")),
		Base:           optional("base", 1),
		FirstDiagonals: optional("first-diagonals", maxBodyBytes),
	}}
	if ignore := q.text("ignore", ""); ignore != "" {
		if g.Ignore, err = regexp.Compile(ignore); err != nil {
			return nil, fmt.Errorf("--ignore: %w", err)
		}
	}
	return g, q.done()
}
