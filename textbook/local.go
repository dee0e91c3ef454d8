package textbook

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"math/rand/v2"
	"slices"

	"github.com/nqueens/nqueens"
)

// A LocalSearch looks for one solution. It starts with a queen in every row, and
// changes the board until no pair attacks. It can fail, and can never prove that
// there is no solution. It is safe for concurrent use.
type LocalSearch struct {
	name, summary string
	maxN          int
	attempt       func(*fullBoard) // from one random start, to a solution or until it is stuck
}

var localSearches = []*LocalSearch{
	{"hill-climbing", "make the move that leaves the fewest attacking pairs", 500, hillClimbing},
	{"min-conflicts", "move an attacked queen to the least attacked square of its row", 100_000, minConflicts},
	{"annealing", "accept worse moves too, less often as the temperature falls", 1000, annealing},
	{"genetic", "breed a population of boards by selection, crossover and mutation", 50, genetic},
}

// LocalSearches returns hill-climbing, min-conflicts, annealing and genetic.
func LocalSearches() []*LocalSearch { return slices.Clone(localSearches) }

// LookupLocal returns the local search of that name.
func LookupLocal(name string) (*LocalSearch, error) {
	return lookup("local search", name, localSearches)
}

// Name returns the name that [LookupLocal] takes.
func (l *LocalSearch) Name() string { return l.name }

// Summary returns the method in a phrase.
func (l *LocalSearch) Summary() string { return l.summary }

// Source returns the Go file that holds the algorithm.
func (l *LocalSearch) Source() string { return sourceOf(l.name) }

// MaxN returns the largest board size that the search accepts.
func (l *LocalSearch) MaxN() int { return l.maxN }

// CheckSize returns an error unless n is from 0 to MaxN.
func (l *LocalSearch) CheckSize(n int) error {
	if n < 0 || n > l.maxN {
		return fmt.Errorf("board size %d must be from 0 to %d for %s", n, l.maxN, l.name)
	}
	return nil
}

// LocalOptions steer a local search. The zero value restarts until it finds a solution.
type LocalOptions struct {
	// Seed decides every random choice: within one release, the same options repeat a run.
	Seed uint64

	// Sideways is how many moves in a row hill-climbing may make that leave the
	// score unchanged. The other searches ignore it.
	Sideways int

	// MaxStarts is how many random starts the search may use, so 1 allows no restart.
	// Zero means no limit, except at n = 2 and 3, which have no solution and get 10.
	MaxStarts int
}

// ErrGaveUp is the error of a local search that used all its starts. A solution may still exist.
var ErrGaveUp = errors.New("gave up without a solution")

// Solve returns a solution of an n × n board. If the search uses up its starts, the
// error wraps [ErrGaveUp]. If ctx ends first, it is [context.Cause].
func (l *LocalSearch) Solve(ctx context.Context, n int, opts LocalOptions) (nqueens.Board, error) {
	for step, err := range l.Steps(ctx, n, opts) {
		if err != nil {
			return nil, err
		}
		if step.Kind == Solution {
			return step.Board(), nil
		}
	}
	return nil, fmt.Errorf("%s %w", l.name, ErrGaveUp)
}

// Steps yields every step of the run that Solve makes. The first is a Start, and the last
// a Solution or Stuck. If an argument is out of range or ctx ends first, the last pair
// holds the error.
func (l *LocalSearch) Steps(ctx context.Context, n int, opts LocalOptions) iter.Seq2[*LocalStep, error] {
	return func(yield func(*LocalStep, error) bool) {
		if err := l.run(ctx, n, opts, yield); err != nil {
			yield(nil, err)
		}
	}
}

func (l *LocalSearch) run(ctx context.Context, n int, opts LocalOptions, observer func(*LocalStep, error) bool) error {
	if err := l.CheckSize(n); err != nil {
		return err
	}
	if opts.Sideways < 0 || opts.MaxStarts < 0 {
		return fmt.Errorf("the options Sideways (%d) and MaxStarts (%d) must be 0 or more",
			opts.Sideways, opts.MaxStarts)
	}
	if opts.MaxStarts == 0 && (n == 2 || n == 3) {
		opts.MaxStarts = 10
	}
	rng := rand.New(rand.NewPCG(opts.Seed, 0))
	b := &fullBoard{n: n, rng: rng, maxSideways: opts.Sideways, observer: observer}
	b.ctx = ctx
	b.step.search = l
	return b.catch(func() {
		for starts := 1; ; starts++ {
			l.attempt(b)
			if b.pairs == 0 || starts == opts.MaxStarts {
				return
			}
		}
	})
}

// A LocalStep is one event of a local search. Like a [Step], it is valid until
// the search goes on, and what its methods return is the caller's to keep.
type LocalStep struct {
	Kind  Kind
	Pairs int // of queens that attack each other, after the step

	// From, To and Change describe a Move or Reject. Change is what the move adds to Pairs,
	// or would have added. From and To are equal if min-conflicts finds no better square.
	From, To nqueens.Square
	Change   int

	// Temperature and Chance, the probability of accepting the move, are set by annealing.
	Temperature, Chance float64

	// Steps counts the moves, rejections and generations so far, and Starts the random starts.
	Steps, Starts uint64

	search *LocalSearch
	board  *fullBoard
}

// A Breeding says how genetic made a board.
type Breeding struct {
	Parents [2]nqueens.Board
	Cut     int // rows before this one come from Parents[0], and the others from Parents[1]
	Mutated int // the row whose queen then moved at random, or −1
}

// Board returns the queens after the step. For genetic it is the best board of the population.
func (s *LocalStep) Board() nqueens.Board { return slices.Clone(s.board.queens) }

// Score returns what Pairs would be if the queen of a row moved to col. Both must be on the board.
func (s *LocalStep) Score(row, col int) int { return s.board.score(row, col) }

// Breeding returns the origin of the board of a Generation. For other steps it is zero.
func (s *LocalStep) Breeding() Breeding {
	if s.Kind != Generation {
		return Breeding{}
	}
	origin := s.board.breeding
	origin.Parents = [2]nqueens.Board{slices.Clone(origin.Parents[0]), slices.Clone(origin.Parents[1])}
	return origin
}

// Line returns the line of [LocalSearch.Source], from 1, that the search is on.
func (s *LocalStep) Line() int { return s.Kind.lineIn(s.search.Source()) }
