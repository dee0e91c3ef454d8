package lesson

import (
	"context"
	"fmt"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/textbook"
)

// A LocalEvent describes a step of a local search in full, and stays valid when the search goes on.
type LocalEvent struct {
	Step   uint64           `json:"step"`   // its number, from 1
	Kind   string           `json:"kind"`   // start, move, reject, generation, stuck or solution
	Queens []nqueens.Square `json:"queens"` // by row, after the step
	Pairs  int              `json:"pairs"`  // of queens that attack each other
	Line   int              `json:"line"`   // in the algorithm's source, from 1

	// These describe a move or a reject.
	From        *nqueens.Square `json:"from,omitempty"`
	To          *nqueens.Square `json:"to,omitempty"`
	Change      *int            `json:"change,omitempty"`
	Temperature float64         `json:"temperature,omitempty"` // of annealing
	Chance      *float64        `json:"chance,omitempty"`      // of annealing

	Breeding *Breeding `json:"breeding,omitempty"` // of a generation

	// These grow with n², so only boards up to nqueens.MaxN have them.
	Attacks []Attack `json:"attacks,omitzero"` // every attacking pair
	Scores  [][]int  `json:"scores,omitempty"` // by row and column, Pairs if that row's queen moved there

	Steps  uint64 `json:"steps,string"` // moves, rejects and generations so far
	Starts uint64 `json:"starts,string"`
}

// A Breeding is a [textbook.Breeding] with the names that JSON gives its fields.
type Breeding struct {
	Parents [2]nqueens.Board `json:"parents"`
	Cut     int              `json:"cut"`
	Mutated int              `json:"mutated"`
}

// DescribeLocal explains the step of that number, counted from 1.
func DescribeLocal(number uint64, step *textbook.LocalStep) LocalEvent {
	board := step.Board()
	e := LocalEvent{
		Step: number, Kind: step.Kind.String(), Queens: board.Puzzle().Queens, Pairs: step.Pairs,
		Line: step.Line(), Temperature: step.Temperature, Steps: step.Steps, Starts: step.Starts,
	}
	switch step.Kind {
	case textbook.Move, textbook.Reject:
		e.From, e.To, e.Change = new(step.From), new(step.To), new(step.Change)
	case textbook.Generation:
		e.Breeding = new(Breeding(step.Breeding()))
	}
	if step.Temperature > 0 {
		e.Chance = new(step.Chance)
	}
	if len(board) <= nqueens.MaxN {
		e.Attacks = everyAttack(board)
		e.Scores = make([][]int, len(board))
		for row := range board {
			for col := range board {
				e.Scores[row] = append(e.Scores[row], step.Score(row, col))
			}
		}
	}
	return e
}

// everyAttack lists the pairs that [nqueens.Puzzle.AttackingPairs] counts.
func everyAttack(board nqueens.Board) []Attack {
	attacks := []Attack{}
	for row, col := range board {
		for above, c := range board[:row] {
			along := nqueens.Column
			switch col - c {
			case 0:
			case row - above:
				along = nqueens.Diagonal
			case above - row:
				along = nqueens.Antidiagonal
			default:
				continue
			}
			queen, target := nqueens.Square{Row: above, Col: c}, nqueens.Square{Row: row, Col: col}
			attacks = append(attacks, Attack{queen, target, along.String()})
		}
	}
	return attacks
}

// Sentence says what happened, in a line.
func (e LocalEvent) Sentence() string {
	pairs := fmt.Sprintf("%d attacking pairs", e.Pairs)
	if e.Pairs == 1 {
		pairs = "1 attacking pair"
	}
	switch e.Kind {
	case textbook.Start.String():
		return fmt.Sprintf("start %d: %s", e.Starts, pairs)
	case textbook.Stuck.String():
		return "stuck with " + pairs
	case textbook.Solution.String():
		return "solution: no queen is attacked"
	case textbook.Generation.String():
		return "new generation: its best board has " + pairs
	}
	from, to := formatSquares(*e.From), formatSquares(*e.To)
	if from == to {
		return fmt.Sprintf("keep %v, as no square of its row is better: %s", from, pairs)
	}
	text := fmt.Sprintf("%s %v to %v: %s (%+d)", e.Kind, from, to, pairs, *e.Change)
	if e.Kind == textbook.Reject.String() {
		text = fmt.Sprintf("reject %v to %v: worse by %d", from, to, *e.Change)
	}
	if e.Chance != nil {
		text += fmt.Sprintf(", temperature %.2f, chance %.1f%%", e.Temperature, 100**e.Chance)
	}
	return text
}

// A History is the score of a local search over time.
type History struct {
	Pairs  []int `json:"pairs"`       // after each step, so Pairs[0] belongs to step 1
	Starts []int `json:"start_steps"` // the numbers of the steps that are a start
	Solved bool  `json:"solved"`
	Cut    bool  `json:"cut"` // the search had not ended at the last step allowed
}

// LocalHistory runs a search to its end or its limit.
func LocalHistory(ctx context.Context, run LocalTrace) (History, error) {
	var h History
	end, err := run.Run(ctx, func(number uint64, step *textbook.LocalStep) error {
		h.Pairs = append(h.Pairs, step.Pairs)
		if step.Kind == textbook.Start {
			h.Starts = append(h.Starts, int(number))
		}
		return nil
	})
	h.Solved, h.Cut = end.Solved, end.Cut
	return h, err
}

// LocalFrames replays a local search and returns the steps that s picks, as far as
// the run goes. The clock counts the steps before a step, so it is 0 at the first board.
func LocalFrames(ctx context.Context, run LocalTrace, s Sampling) ([]LocalEvent, error) {
	frames := make([]LocalEvent, 0, s.Count)
	run.Limit = 1 + int(s.From) + (s.Count-1)*int(s.Stride)
	_, err := run.Run(ctx, func(number uint64, step *textbook.LocalStep) error {
		if number-1 == s.From+uint64(len(frames))*s.Stride {
			frames = append(frames, DescribeLocal(number, step))
		}
		return nil
	})
	return frames, err
}
