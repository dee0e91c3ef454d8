package web

import (
	"context"
	"errors"
	"iter"
	"math"
	"net/http"
	"time"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/internal/lesson"
	"github.com/nqueens/nqueens/internal/message"
)

// check judges the position in a request, which takes no search.
func check(r *http.Request) (any, error) {
	p, err := puzzleOf(r)
	if err != nil {
		return nil, err
	}
	return lesson.Inspect(r.Context(), p, languageOf(r))
}

// search makes a route that studies the position in a request, for a limited time.
// The remedy tells the user what to do if that is not enough.
func search[Reply any](
	find func(context.Context, nqueens.Puzzle) (Reply, error), limit time.Duration, remedy message.Phrase,
) handler {
	return func(r *http.Request) (any, error) {
		p, err := puzzleOf(r)
		if err != nil {
			return nil, err
		}
		ctx, cancel := searchContext(r, limit, remedy)
		defer cancel()
		return find(ctx, p)
	}
}

func searchContext(r *http.Request, limit time.Duration, remedy message.Phrase) (context.Context, context.CancelFunc) {
	cause := message.Errorf("the search takes more than %v; %s", limit, remedy)
	ctx, cancel := context.WithTimeoutCause(r.Context(), limit, refusal{http.StatusUnprocessableEntity, cause})
	return yieldingContext{ctx}, cancel
}

// generate makes a puzzle of given queens that has exactly one completion.
func (s *server) generate(r *http.Request) (any, error) {
	q := newQuery(r)
	n := int(q.number("n", 1, playMaxN))
	seed := uint64(q.numberOrLeast("seed", 0, math.MaxInt64))
	if err := q.done(); err != nil {
		return nil, err
	}
	ctx, cancel := searchContext(r, s.searchTime, "choose a smaller board")
	defer cancel()
	next, stop := iter.Pull2(nqueens.Generate(ctx, n, nqueens.GenerateOptions{Seed: seed}))
	defer stop()
	p, err, _ := next()
	if errors.Is(err, nqueens.ErrNoSolution) {
		return nil, message.Errorf("a %d × %[1]d board has no solution, and so no puzzle", n)
	}
	return positionOf(p), err
}
