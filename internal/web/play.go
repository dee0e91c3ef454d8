package web

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/notation"
)

// A verdict is what can be seen of a position without a search.
type verdict struct {
	Solved    bool        `json:"solved"`
	Problems  []string    `json:"problems"`
	Attacks   [][2]square `json:"attacks"`
	Offenders []square    `json:"offenders"` // the queens that have a problem
	Attacked  []square    `json:"attacked"`  // the squares, empty and not forbidden, that a queen attacks
}

func check(r *http.Request) (any, error) {
	p, err := puzzleOf(r)
	if err != nil {
		return nil, err
	}
	// In reading order, each attack joins two neighbors on their line.
	slices.SortFunc(p.Queens, func(a, b nqueens.Square) int { return cmp.Or(a.Row-b.Row, a.Col-b.Col) })
	name := func(s nqueens.Square) string { return notation.SquareName(s, p.N) }
	v := verdict{Problems: []string{}, Attacks: [][2]square{}, Attacked: attacked(p)}
	var offenders []nqueens.Square
	for a := range p.Attacks() {
		v.Problems = append(v.Problems, fmt.Sprintf("%s and %s attack each other along their %s.", name(a.A), name(a.B), a.Along))
		v.Attacks = append(v.Attacks, [2]square{squareOf(a.A), squareOf(a.B)})
		offenders = append(offenders, a.A, a.B)
	}
	for _, queen := range p.Queens {
		if why := forbids(p, queen); why != "" {
			v.Problems = append(v.Problems, fmt.Sprintf("%s stands on %s.", name(queen), why))
			offenders = append(offenders, queen)
		}
	}
	v.Offenders = distinct(offenders, squareOf)
	v.Solved = verify(p) == nil
	return v, nil
}

// verify returns nil if p's queens are a solution that p allows.
func verify(p nqueens.Puzzle) error {
	board, err := p.Board()
	if err != nil {
		return err
	}
	return p.Verify(board)
}

func attacked(p nqueens.Puzzle) []square {
	var rows, cols, diags, antis [2 * playMaxN]bool
	for _, q := range p.Queens {
		rows[q.Row], cols[q.Col], diags[q.Row-q.Col+p.N], antis[q.Row+q.Col] = true, true, true, true
	}
	squares := []square{}
	for row := range p.N {
		for col := range p.N {
			s := nqueens.Square{Row: row, Col: col}
			if (rows[row] || cols[col] || diags[row-col+p.N] || antis[row+col]) && !slices.Contains(p.Queens, s) && forbids(p, s) == "" {
				squares = append(squares, squareOf(s))
			}
		}
	}
	return squares
}

// searchContext limits a search of a position. remedy is what to do if that is not enough.
func (s *server) searchContext(r *http.Request, remedy string) (context.Context, context.CancelFunc) {
	cause := fmt.Errorf("the search takes more than %v; %s", s.searchTime, remedy)
	return context.WithTimeoutCause(r.Context(), s.searchTime, refusal{http.StatusUnprocessableEntity, cause})
}

// heat counts a position's completions, and how many have a queen on each square.
func (s *server) heat(r *http.Request) (any, error) {
	p, err := puzzleOf(r)
	if err != nil {
		return nil, err
	}
	ctx, cancel := s.searchContext(r, "place more queens first")
	defer cancel()
	total, counts := 0, make([][]int, p.N)
	for row := range counts {
		counts[row] = make([]int, p.N)
	}
	for board, err := range p.Solutions(ctx) {
		if err != nil {
			return nil, err
		}
		total++
		for row, col := range board {
			counts[row][col]++
		}
	}
	return struct {
		Total  int     `json:"total"`
		Counts [][]int `json:"counts"`
	}{total, counts}, nil
}

// A completion is the answer to "can this be finished, and how?".
type completion struct {
	Possible bool     `json:"possible"`
	Rest     []square `json:"rest"`             // the queens to add, from the top down
	Remove   *square  `json:"remove,omitempty"` // if impossible, a queen without which it is possible
}

func (s *server) solve(r *http.Request) (any, error) {
	p, err := puzzleOf(r)
	if err != nil {
		return nil, err
	}
	ctx, cancel := s.searchContext(r, "nqueens solve has no such limit")
	defer cancel()
	c := completion{Rest: []square{}}
	board, err := nqueens.Solve(ctx, p, nqueens.SolveOptions{})
	if errors.Is(err, nqueens.ErrNoSolution) {
		c.Remove = queenInTheWay(ctx, p)
		return c, nil
	} else if err != nil {
		return nil, err
	}
	c.Possible = true
	for _, queen := range board.Puzzle().Queens {
		if !slices.Contains(p.Queens, queen) {
			c.Rest = append(c.Rest, squareOf(queen))
		}
	}
	return c, nil
}

// queenInTheWay returns the latest queen without which p can be completed, or
// nil if it finds none before ctx ends.
func queenInTheWay(ctx context.Context, p nqueens.Puzzle) *square {
	queens := p.Queens
	for i := len(queens) - 1; i >= 0 && ctx.Err() == nil; i-- {
		p.Queens = slices.Concat(queens[:i], queens[i+1:])
		if _, err := nqueens.Solve(ctx, p, nqueens.SolveOptions{}); err == nil {
			return new(squareOf(queens[i]))
		}
	}
	return nil
}
