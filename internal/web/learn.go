package web

import (
	"fmt"
	"net/http"
	"time"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/internal/lesson"
	"github.com/nqueens/nqueens/textbook"
)

const (
	ladderMaxN  = 12
	maxFrames   = 256
	maxPosition = 1 << 40     // far past the end of any run, and safe to multiply by maxFrames
	compareTime = time.Second // for each algorithm
)

// learnMaxN is the largest board on which a can be watched. A seek replays the
// run from its start, so no run may have much over ten million steps.
func learnMaxN(a *textbook.Algorithm) int {
	switch a.Name() {
	case "any-squares":
		return 5
	case "one-per-row":
		return 8
	}
	return ladderMaxN
}

// A frame is one step, with all that the page shows of it.
type frame struct {
	lesson.Event
	Text string  `json:"text"`
	Tree []level `json:"tree,omitempty"`
}

func newFrame(number uint64, step *textbook.Step) frame {
	event := lesson.Describe(number, step)
	return frame{Event: event, Text: event.Sentence()}
}

// startFrame is step 0. The first step is a test, which changes no variable.
func startFrame(first *textbook.Step) frame {
	state := lesson.Describe(1, first).State
	return frame{Event: lesson.Event{Kind: "start", Queens: []lesson.Square{}, State: state}, Text: "the board is empty"}
}

// runOf reads which algorithm to run, and on what board. It finishes q.
func runOf(q *query) (*textbook.Algorithm, int, error) {
	a, err := textbook.Lookup(q.text("algorithm", "backtrack"))
	if err != nil {
		return nil, 0, err
	}
	n := int(q.number("n", 1, ladderMaxN))
	if most := learnMaxN(a); n > most {
		q.fail(fmt.Errorf("%s can be watched up to n = %d, not %d; choose a smaller board or a later algorithm", a.Name(), most, n))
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
	var steps, work uint64
	var lastSolution []nqueens.Square
	found := []uint64{}
	for step, err := range a.Steps(r.Context(), n) {
		if err != nil {
			return nil, err
		}
		steps, work = steps+1, step.Work
		if step.Kind == textbook.Solution {
			found, lastSolution = append(found, steps), step.Queens()
		}
	}
	return struct {
		Steps        uint64   `json:"steps"`
		Work         uint64   `json:"work"`
		Solutions    []uint64 `json:"solution_steps"`
		LastSolution []square `json:"last_solution"`
	}{steps, work, found, distinct(lastSolution, squareOf)}, nil
}

// frames replays a run, and returns the first step at which the clock reaches
// each of from, from + stride, and so on. The list stops where the run does.
func frames(r *http.Request) (any, error) {
	q := newQuery(r)
	byWork := q.choice("clock", "step", "work") == "work"
	next := uint64(q.numberOrLeast("from", 0, maxPosition))
	stride := uint64(q.numberOrLeast("stride", 1, maxPosition))
	count := int(q.numberOrLeast("count", 1, maxFrames))
	a, n, err := runOf(q)
	if err != nil {
		return nil, err
	}
	list := make([]frame, 0, count)
	tree := newTree(a, n)
	var number uint64
	for step, err := range a.Steps(r.Context(), n) {
		if err != nil {
			return nil, err
		}
		number++
		tree.follow(step)
		if next == 0 {
			list, next = append(list, startFrame(step)), stride
		}
		clock := number
		if byWork {
			clock = step.Work
		}
		for ; next <= clock && len(list) < count; next += stride {
			f := newFrame(number, step)
			f.Tree = tree.levels(f.Event)
			list = append(list, f)
		}
		if len(list) == count {
			break
		}
	}
	return list, nil
}

// compare returns the table of "nqueens compare", with the lengths of its bars.
func compare(r *http.Request) (any, error) {
	q := newQuery(r)
	n := int(q.number("n", 1, ladderMaxN))
	if err := q.done(); err != nil {
		return nil, err
	}
	table, err := lesson.Compare(r.Context(), n, compareTime, nil)
	if err != nil {
		return nil, err
	}
	var bars []float64
	for _, row := range table.Rows {
		bars = append(bars, row.Bar)
	}
	return struct {
		lesson.Comparison
		Bars []float64 `json:"bars"`
	}{table, bars}, nil
}
