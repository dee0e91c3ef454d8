package web

import (
	"context"
	"errors"
	"fmt"
	"net/http"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/notation"
)

// read returns the first position in a text, and how many the text holds.
func read(r *http.Request) (any, error) {
	opts, err := readOptions(newQuery(r))
	if err != nil {
		return nil, err
	}
	var first nqueens.Puzzle
	boards := 0
	for entry, err := range notation.Scan(r.Body, opts) {
		if err == nil {
			err = context.Cause(r.Context())
		}
		if err != nil {
			return nil, err
		}
		if boards == 0 {
			first = entry.Puzzle()
		}
		boards++
	}
	if boards == 0 {
		return nil, errors.New("the text holds no board; try the columns 1 3 0 2, or a grid of . and Q")
	}
	if first.N < 1 || first.N > playMaxN {
		return nil, refusal{http.StatusUnprocessableEntity, cannotDraw(first)}
	}
	return map[string]any{"position": positionOf(first), "boards": boards}, nil
}

func readOptions(q *query) (notation.ReadOptions, error) {
	optional := func(name string, most int64) *int {
		if !q.unread.Has(name) {
			return nil
		}
		return new(int(q.number(name, 0, most)))
	}
	return notation.ReadOptions{
		From:           notation.Format(q.text("from", "")),
		XMeans:         notation.Cell(q.text("x-means", "")),
		Base:           optional("base", 1),
		FirstDiagonals: optional("first-diagonals", maxBodyBytes),
	}, q.done()
}

// cannotDraw still gives the verdict on a board that Play cannot show.
func cannotDraw(p nqueens.Puzzle) error {
	board, err := p.Board()
	if err == nil {
		err = p.Verify(board)
	}
	verdict := "is a solution"
	if err != nil {
		verdict = fmt.Sprintf("is not a solution: %v", err)
	}
	return fmt.Errorf("this %d × %[1]d board %s; the page draws only sizes from 1 to %d", p.N, verdict, playMaxN)
}
