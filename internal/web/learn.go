package web

import (
	"fmt"
	"net/http"
	"time"

	"github.com/nqueens/nqueens/internal/lesson"
	"github.com/nqueens/nqueens/textbook"
)

const (
	watchMaxN   = 12
	maxFrames   = 256
	maxPosition = 1 << 40 // far past the end of any run, and safe to multiply by maxFrames
)

// compareTime is what each algorithm gets in a comparison. Tests lengthen it.
var compareTime = time.Second

// runOf reads which algorithm to run, and on what board. It must be the last to read q.
func runOf(q *query) (*textbook.Algorithm, int, error) {
	a, err := textbook.Lookup(q.text("algorithm", "backtrack"))
	if err != nil {
		return nil, 0, err
	}
	n := int(q.number("n", 1, watchMaxN))
	if n > lesson.WatchMaxN(a) {
		q.fail(fmt.Errorf("%s can be watched up to n = %d, not %d; choose a smaller board or a later algorithm",
			a.Name(), lesson.WatchMaxN(a), n))
	}
	return a, n, q.done()
}

// outline runs an algorithm to its end, for its totals and the steps at which
// it finds a solution.
func outline(r *http.Request) (any, error) {
	a, n, err := runOf(newQuery(r))
	if err != nil {
		return nil, err
	}
	return lesson.OutlineOf(r.Context(), a, n)
}

func samplingOf(q *query) lesson.Sampling {
	return lesson.Sampling{
		From:   uint64(q.numberOrLeast("from", 0, maxPosition)),
		Stride: uint64(q.numberOrLeast("stride", 1, maxPosition)),
		Count:  int(q.numberOrLeast("count", 1, maxFrames)),
	}
}

// frames replays a run, and returns evenly spaced steps of it.
func frames(r *http.Request) (any, error) {
	q := newQuery(r)
	sampling := samplingOf(q)
	sampling.ByWork = q.choice("clock", "step", "work") == "work"
	a, n, err := runOf(q)
	if err != nil {
		return nil, err
	}
	return lesson.Frames(r.Context(), a, n, sampling)
}

// compare returns the table of "nqueens compare", with the lengths of its bars.
func compare(r *http.Request) (any, error) {
	q := newQuery(r)
	n := int(q.number("n", 1, watchMaxN))
	if err := q.done(); err != nil {
		return nil, err
	}
	table, err := lesson.Compare(r.Context(), n, compareTime, func(string) {})
	var bars []float64
	for _, row := range table.Rows {
		bars = append(bars, row.Bar)
	}
	return struct {
		lesson.Comparison
		Bars []float64 `json:"bars"`
	}{table, bars}, err
}
