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
func localRunOf(q *query) (lesson.LocalTrace, error) {
	search, err := textbook.LookupLocal(q.text("algorithm", "hill-climbing"))
	q.fail(err)
	n := int(q.number("n", 1, watchMaxN))
	opts := textbook.LocalOptions{
		Seed:     uint64(q.numberOrLeast("seed", 0, math.MaxInt64)),
		Sideways: int(q.numberOrLeast("sideways", 0, maxSideways)),
	}
	return lesson.LocalTrace{Search: search, N: n, Options: opts, Limit: maxLocalSteps}, q.done()
}

// localHistory runs a local search to its end, for its score at each step.
func localHistory(r *http.Request) (any, error) {
	run, err := localRunOf(newQuery(r))
	if err != nil {
		return nil, err
	}
	return lesson.LocalHistory(r.Context(), run)
}

// localFrames replays a local search, and returns evenly spaced steps of it.
func localFrames(r *http.Request) (any, error) {
	q := newQuery(r)
	sampling := samplingOf(q)
	run, err := localRunOf(q)
	if err != nil {
		return nil, err
	}
	return lesson.LocalFrames(r.Context(), run, sampling)
}
