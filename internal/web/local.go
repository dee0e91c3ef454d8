package web

import (
	"math"
	"net/http"

	"github.com/nqueens/nqueens/internal/lesson"
	"github.com/nqueens/nqueens/textbook"
)

const (
	maxLocalSteps = 20_000 // the chart of the score has a point for each
	maxSideways   = 1000
)

// localRunOf reads which local search to run, on what board and with what options.
// It must be the last to read q.
func localRunOf(q *query) (*textbook.LocalSearch, int, textbook.LocalOptions, error) {
	search, err := textbook.LookupLocal(q.text("algorithm", "hill-climbing"))
	q.fail(err)
	n := int(q.number("n", 1, watchMaxN))
	opts := textbook.LocalOptions{
		Seed:     uint64(q.numberOrLeast("seed", 0, math.MaxInt64)),
		Sideways: int(q.numberOrLeast("sideways", 0, maxSideways)),
	}
	return search, n, opts, q.done()
}

// localHistory runs a local search to its end, for its score at each step.
func localHistory(r *http.Request) (any, error) {
	search, n, opts, err := localRunOf(newQuery(r))
	if err != nil {
		return nil, err
	}
	return lesson.LocalHistory(r.Context(), search, n, opts, maxLocalSteps)
}

// localFrames replays a local search, and returns evenly spaced steps of it.
func localFrames(r *http.Request) (any, error) {
	q := newQuery(r)
	sampling := samplingOf(q)
	search, n, opts, err := localRunOf(q)
	if err != nil {
		return nil, err
	}
	return lesson.LocalFrames(r.Context(), search, n, opts, sampling)
}
