package lesson

import (
	"context"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/textbook"
)

// WatchMaxN is the largest board on which a can be watched. A seek replays the
// run from its start, so no run may have much over ten million steps.
func WatchMaxN(a *textbook.Algorithm) int {
	switch a.Name() {
	case "any-squares":
		return 5
	case "one-per-row":
		return 8
	}
	return 12
}

// An Outline is the length of a run, and the steps at which it finds a solution.
type Outline struct {
	Steps        uint64           `json:"steps"`
	Work         uint64           `json:"work"`
	Tries        uint64           `json:"tries"`
	Solutions    []uint64         `json:"solution_steps"`
	LastSolution []nqueens.Square `json:"last_solution"`
}

// OutlineOf runs a to its end on an n × n board.
func OutlineOf(ctx context.Context, a *textbook.Algorithm, n int) (Outline, error) {
	o := Outline{Solutions: []uint64{}, LastSolution: []nqueens.Square{}}
	for step, err := range a.Steps(ctx, n) {
		if err != nil {
			return Outline{}, err
		}
		o.Steps++
		o.Work, o.Tries = step.Work, step.Tries
		if step.Kind == textbook.Solution {
			o.Solutions = append(o.Solutions, o.Steps)
			o.LastSolution = step.Queens()
		}
	}
	return o, nil
}

// A Frame is a step together with its sentence and its search tree.
type Frame struct {
	Event
	Text string  `json:"text"`
	Tree []Level `json:"tree,omitempty"`
}

// A Sampling picks Count steps of a run: the first step at which the clock reaches
// From, then From + Stride, and so on. The clock counts steps, or work if ByWork is set.
type Sampling struct {
	From, Stride uint64
	Count        int
	ByWork       bool
}

// Frames replays a run from its start and returns the steps that s picks, as far
// as the run goes. Step 0 is the empty board.
func Frames(ctx context.Context, a *textbook.Algorithm, n int, s Sampling) ([]Frame, error) {
	frames := make([]Frame, 0, s.Count)
	tree := NewTree(a, n)
	next := s.From
	var number uint64
	for step, err := range a.Steps(ctx, n) {
		if err != nil {
			return nil, err
		}
		number++
		tree.Follow(step)
		if next == 0 {
			// Step 0 is not a step of the search. It takes its variables from step 1,
			// which only tests a square and so has not changed them.
			start := Event{Kind: "start", Queens: []nqueens.Square{}, State: Describe(1, step).State}
			frames = append(frames, Frame{Event: start, Text: "the board is empty"})
			next = s.Stride
		}
		clock := number
		if s.ByWork {
			clock = step.Work
		}
		for ; next <= clock && len(frames) < s.Count; next += s.Stride {
			e := Describe(number, step)
			frames = append(frames, Frame{e, e.Sentence(), tree.Levels(e)})
		}
		if len(frames) == s.Count {
			break
		}
	}
	return frames, nil
}
