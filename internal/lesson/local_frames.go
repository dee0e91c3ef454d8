package lesson

import (
	"context"

	"github.com/nqueens/nqueens/textbook"
)

// LocalFrames replays a local search and returns the steps that s picks, as far as
// the run goes. The clock counts the steps before a step, so it is 0 at the first board.
func LocalFrames(
	ctx context.Context, search *textbook.LocalSearch, n int, opts textbook.LocalOptions, s Sampling,
) ([]LocalEvent, error) {
	frames := make([]LocalEvent, 0, s.Count)
	next := s.From
	var clock uint64
	for step, err := range search.Steps(ctx, n, opts) {
		if err != nil {
			return nil, err
		}
		if clock == next {
			frames = append(frames, DescribeLocal(clock+1, step))
			next += s.Stride
		}
		if len(frames) == s.Count {
			break
		}
		clock++
	}
	return frames, nil
}
