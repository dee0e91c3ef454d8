package nqueens

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/nqueens/nqueens/internal/complete"
)

// maxSearchN is the largest board that is searched, and so held in memory.
const maxSearchN = 100_000_000

// ErrNoSolution says that a board or puzzle is proved to have no solution.
var ErrNoSolution = errors.New("no solution exists")

// SolveOptions vary the solution that [Solve] returns. With the zero value, a
// puzzle always gives the same one.
type SolveOptions struct {
	// Random asks for a solution chosen at random, though not uniformly.
	Random bool

	// Seed decides the choice if Random is set: the same puzzle and seed give
	// the same board.
	Seed uint64
}

// Solve returns a completion of p, which has passed [Puzzle.Verify]. The size
// may be up to 10⁸; [Construct] solves larger empty boards.
//
// The error wraps [ErrNoSolution] only if it is proved that p has no completion,
// and also an [Attack] if that is the reason. Completion is NP-complete, so a
// puzzle can take very long: if ctx ends first, the error is [context.Cause].
// Solve runs on one thread, and takes linear time on an empty board.
func Solve(ctx context.Context, p Puzzle, opts SolveOptions) (Board, error) {
	position, err := p.position(ctx)
	if err != nil {
		return nil, err
	}
	// Construct runs even for a random board, since its error for n = 2 and 3 is the clearer one.
	if p.isEmpty() {
		cols, err := Construct(p.N)
		if err != nil {
			return nil, err
		}
		if !opts.Random {
			return p.verified(slices.AppendSeq(make(Board, 0, p.N), cols)), nil
		}
	}
	if !opts.Random {
		opts.Seed = 0
	}
	b, err := position.Find(ctx, complete.Options(opts))
	if b == nil {
		return nil, cmp.Or(err, fmt.Errorf("%w for this puzzle", ErrNoSolution))
	}
	return p.verified(b), nil
}

// verified checks the solver's work with code that the solver does not share.
func (p Puzzle) verified(b Board) Board {
	if err := p.Verify(b); err != nil {
		panic("nqueens: the solver's board is wrong: " + err.Error())
	}
	return b
}

// isEmpty reports whether p is nothing but a size.
func (p Puzzle) isEmpty() bool {
	return len(p.Queens)+len(p.Blocked)+len(p.ExcludedDiags)+len(p.ExcludedAntis) == 0
}

// position sets p up for the solver. If the given queens already break a rule,
// the error wraps ErrNoSolution and names them.
func (p Puzzle) position(ctx context.Context) (*complete.Position, error) {
	if err := p.Validate(); err != nil {
		return nil, err
	}
	if p.N > maxSearchN {
		return nil, fmt.Errorf("board size %d is too large to search, the limit being %d; "+
			"only an empty board can be larger, by construction", p.N, maxSearchN)
	}
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	for attack := range p.Attacks() {
		return nil, fmt.Errorf("%w: %w", ErrNoSolution, attack)
	}
	position := complete.NewPosition(p.N)
	for _, blocked := range p.Blocked {
		position.Block(blocked.Row, blocked.Col)
	}
	for _, diag := range p.ExcludedDiags {
		position.ExcludeDiag(diag)
	}
	for _, anti := range p.ExcludedAntis {
		position.ExcludeAnti(anti)
	}
	for _, queen := range p.Queens {
		// With no attacks, a second queen in a row can only repeat the first.
		if position.HasQueen(queen.Row) || position.Place(queen.Row, queen.Col) {
			continue
		}
		where := "an excluded diagonal"
		if slices.Contains(p.Blocked, queen) {
			where = "a blocked square"
		}
		return nil, fmt.Errorf("%w: the queen at %s is on %s", ErrNoSolution, place(queen), where)
	}
	return position, nil
}
