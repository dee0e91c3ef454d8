package lesson

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/internal/message"
	"github.com/nqueens/nqueens/notation"
)

// A Verdict is what can be seen of a position without a search.
type Verdict struct {
	Solved    bool                `json:"solved"`
	Problems  []string            `json:"problems"`
	Attacks   [][2]nqueens.Square `json:"attacks"`
	Offenders []nqueens.Square    `json:"offenders"` // the queens that have a problem
	Attacked  []nqueens.Square    `json:"attacked"`  // the squares, empty and not forbidden, that a queen attacks
}

// Inspect judges a valid position that is small enough to draw, and words its problems in a language.
func Inspect(ctx context.Context, p nqueens.Puzzle, language message.Language) (Verdict, error) {
	// With the queens in reading order, each attack joins two neighbors on their line.
	p.Queens = slices.SortedFunc(slices.Values(p.Queens), func(a, b nqueens.Square) int {
		return cmp.Or(a.Row-b.Row, a.Col-b.Col)
	})
	name := func(s nqueens.Square) string { return notation.SquareName(s, p.N) }
	v := Verdict{
		Problems: []string{}, Attacks: [][2]nqueens.Square{}, Offenders: []nqueens.Square{},
		Attacked: attackedSquares(p),
	}
	report := func(problem error, queens ...nqueens.Square) {
		v.Problems = append(v.Problems, language.Of(problem))
		for _, queen := range queens {
			if !slices.Contains(v.Offenders, queen) {
				v.Offenders = append(v.Offenders, queen)
			}
		}
	}
	for a := range p.Attacks() {
		v.Attacks = append(v.Attacks, [2]nqueens.Square{a.A, a.B})
		along := message.Phrase(a.Along.String())
		report(message.Errorf("%s and %s attack each other along their %s.", name(a.A), name(a.B), along), a.A, a.B)
	}
	for _, queen := range p.Queens {
		if why := forbids(p, queen); why != "" {
			report(message.Errorf("%s stands on %s.", name(queen), why), queen)
		}
	}
	v.Solved = len(v.Problems) == 0 && len(p.Queens) == p.N
	return v, context.Cause(ctx)
}

// forbids says why no queen may stand on s, whatever the other queens do, or returns "".
func forbids(p nqueens.Puzzle, s nqueens.Square) message.Phrase {
	switch {
	case slices.Contains(p.Blocked, s):
		return "a blocked square"
	case slices.Contains(p.ExcludedDiags, s.Row-s.Col), slices.Contains(p.ExcludedAntis, s.Row+s.Col):
		return "an excluded diagonal"
	}
	return ""
}

func attackedSquares(p nqueens.Puzzle) []nqueens.Square {
	squares := []nqueens.Square{}
	for i := range p.N * p.N {
		s := nqueens.Square{Row: i / p.N, Col: i % p.N}
		attacks := func(q nqueens.Square) bool {
			return q.Row == s.Row || q.Col == s.Col || q.Row-q.Col == s.Row-s.Col || q.Row+q.Col == s.Row+s.Col
		}
		if slices.ContainsFunc(p.Queens, attacks) && !slices.Contains(p.Queens, s) && forbids(p, s) == "" {
			squares = append(squares, s)
		}
	}
	return squares
}

// Heat counts the completions of p by square, on one thread. It refuses a position whose total alone
// is slow to count, since such a count would take gigabytes of memory and still not end in time.
func Heat(ctx context.Context, p nqueens.Puzzle) (nqueens.SquareCounts, error) {
	if !p.IsQuickToCount(ctx) {
		const remedy message.Phrase = "place more queens first"
		tooMany := message.Errorf("there are too many completions to count here; %s", remedy)
		return nqueens.SquareCounts{}, cmp.Or(context.Cause(ctx), tooMany)
	}
	return p.CountBySquare(ctx, nqueens.CountOptions{Threads: 1})
}

// A Completion says whether a position can be finished, and how.
type Completion struct {
	Possible bool             `json:"possible"`
	Rest     []nqueens.Square `json:"rest"`             // the queens to add, from the top down
	Remove   *nqueens.Square  `json:"remove,omitempty"` // if impossible, the latest queen without which it is possible
}

// Complete solves p. If that is impossible, it looks for a queen to remove until ctx ends.
func Complete(ctx context.Context, p nqueens.Puzzle) (Completion, error) {
	c, queens := Completion{Rest: []nqueens.Square{}}, p.Queens
	board, err := nqueens.Solve(ctx, p, nqueens.SolveOptions{})
	if !errors.Is(err, nqueens.ErrNoSolution) {
		isPlaced := func(s nqueens.Square) bool { return slices.Contains(queens, s) }
		c.Possible, c.Rest = err == nil, slices.DeleteFunc(board.Puzzle().Queens, isPlaced)
		return c, err
	}
	for i := len(queens) - 1; i >= 0 && c.Remove == nil && ctx.Err() == nil; i-- {
		p.Queens = slices.Concat(queens[:i], queens[i+1:])
		if _, err := nqueens.Solve(ctx, p, nqueens.SolveOptions{}); err == nil {
			c.Remove = new(queens[i])
		}
	}
	return c, nil
}
