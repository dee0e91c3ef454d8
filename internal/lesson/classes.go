package lesson

import (
	"context"
	"fmt"

	"github.com/nqueens/nqueens"
)

// A NumberedSolution is a board with its place in the order of "nqueens list", and
// its class's place in the order of "nqueens list --unique". Both count from 1.
type NumberedSolution struct {
	Number int           `json:"number"`
	Class  int           `json:"class"`
	Cols   nqueens.Board `json:"cols"`
}

// Classify returns every solution of a small board in order, and the same
// solutions grouped into those that rotations and reflections turn into each other.
func Classify(ctx context.Context, n int) (all []NumberedSolution, classes [][]NumberedSolution, err error) {
	classOf := map[string]int{}
	for board, err := range nqueens.Solutions(ctx, n, nqueens.ListOptions{Threads: 1}) {
		if err != nil {
			return nil, nil, err
		}
		key := fmt.Sprint(board)
		if classOf[key] == 0 {
			classes = append(classes, nil)
			for image := range board.Symmetries() {
				classOf[fmt.Sprint(image)] = len(classes)
			}
		}
		s := NumberedSolution{len(all) + 1, classOf[key], board}
		all = append(all, s)
		classes[s.Class-1] = append(classes[s.Class-1], s)
	}
	return all, classes, nil
}
