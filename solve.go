package nqueens

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/nqueens/nqueens/internal/complete"
)

// maxSearchN is the largest board that is searched, and so held in memory.
const maxSearchN = 100_000_000

// ErrNoSolution says that a board or puzzle is proved to have no solution.
var ErrNoSolution = errors.New("no solution exists")

var errNoCompletion = fmt.Errorf("%w for this puzzle", ErrNoSolution)

// SolveOptions vary the solution that [Solve] returns. With the zero value, a
// puzzle always gives the same one.
type SolveOptions struct {
	// Random asks for a solution chosen at random. If [Puzzle.IsQuickToCount] holds, it is the
	// first draw of [Puzzle.Sample], and so exactly uniform. Otherwise some are likelier than others.
	Random bool

	// Seed decides the choice if Random is set: the same puzzle and seed give
	// the same board.
	Seed uint64

	// Nodes, unless nil, receives the size of the search, even if Solve fails: the number of
	// queens that exact search tried, other than forced ones. It is 0 if none was needed.
	Nodes *uint64

	// Uniform, unless nil, receives whether the board was drawn uniformly.
	Uniform *bool

	// Count adjusts the counts that a uniform draw needs. It does not change the board.
	Count CountOptions
}

// Solve returns a completion of p, which has passed [Puzzle.Verify]. The size
// may be up to 10⁸; [Construct] solves larger empty boards.
//
// The error wraps [ErrNoSolution] only if it is proved that p has no completion,
// and also an [Attack] if that is the reason. Completion is NP-complete, so a
// puzzle can take very long: if ctx ends first, Solve returns within half a second,
// with [context.Cause]. Except for a uniform draw, it runs on one thread, and takes linear time
// on an empty board.
func Solve(ctx context.Context, p Puzzle, opts SolveOptions) (Board, error) {
	uniform := cmp.Or(opts.Uniform, new(bool))
	*uniform = false
	if opts.Nodes != nil {
		*opts.Nodes = 0
	}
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
			return p.verified(ctx, collect(ctx, p.N, cols))
		}
	}
	if !opts.Random {
		opts.Seed = 0
	} else if p.isQuickToCount(ctx, position) {
		for b, err := range p.Sample(ctx, 1, opts.Seed, opts.Count) {
			*uniform = err == nil
			return b, err
		}
		return nil, errNoCompletion
	}
	b, err := position.Find(ctx, complete.Options{Random: opts.Random, Seed: opts.Seed, Nodes: opts.Nodes})
	if b == nil {
		return nil, cmp.Or(err, errNoCompletion)
	}
	return p.verified(ctx, b)
}

// collect returns the n columns as a board, which is incomplete if ctx has ended.
func collect(ctx context.Context, n int, cols iter.Seq[int]) Board {
	b := make(Board, 0, n)
	for col := range cols {
		if ctx.Err() != nil {
			break
		}
		b = append(b, col)
	}
	return b
}

// verified checks the solver's work with code that the solver does not share.
func (p Puzzle) verified(ctx context.Context, b Board) (Board, error) {
	err := p.verify(ctx, b)
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	if err != nil {
		panic("nqueens: the solver's board is wrong: " + err.Error())
	}
	return b, nil
}

// untilDone yields the items of a list, but stops early once ctx ends.
func untilDone[T any](ctx context.Context, list []T) iter.Seq[T] {
	return func(yield func(T) bool) {
		for i := range complete.UntilDone(ctx, len(list)) {
			if !yield(list[i]) {
				return
			}
		}
	}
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
	position := complete.NewPosition(p.N)
	for blocked := range untilDone(ctx, p.Blocked) {
		position.Block(blocked.Row, blocked.Col)
	}
	for diag := range untilDone(ctx, p.ExcludedDiags) {
		position.ExcludeDiag(diag)
	}
	for anti := range untilDone(ctx, p.ExcludedAntis) {
		position.ExcludeAnti(anti)
	}
	position.Reserve(len(p.Queens))
	placed := newLineTable(p) // 1 + the column of each row's queen, to recognize a repeat
	for i := range complete.UntilDone(ctx, len(p.Queens)) {
		queen := p.Queens[i]
		if placed.swap(queen.Row, 1+queen.Col) != 1+queen.Col && !position.Place(queen.Row, queen.Col) {
			return nil, fmt.Errorf("%w: %w", ErrNoSolution, p.brokenRule(i))
		}
	}
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	return position, nil
}

// brokenRule says why the i-th given queen cannot join the ones before it.
func (p Puzzle) brokenRule(i int) error {
	queen := p.Queens[i]
	for _, other := range p.Queens[:i] {
		down, right := other.Row-queen.Row, other.Col-queen.Col
		if down == 0 || right == 0 || down == right || down == -right {
			for attack := range (Puzzle{N: p.N, Queens: []Square{other, queen}}).Attacks() {
				return attack
			}
		}
	}
	where := "an excluded diagonal"
	if slices.Contains(p.Blocked, queen) {
		where = "a blocked square"
	}
	return fmt.Errorf("the queen at %w is on %s", place(queen), where)
}
