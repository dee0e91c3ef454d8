// Package lesson explains the textbook algorithms, for the command and the page
// alike: what each step means, and how the algorithms compare.
//
// To follow a search, range over the algorithm's Steps, which costs some ten
// nanoseconds a step, and [Describe] only the steps that are shown.
package lesson

import (
	"fmt"
	"slices"
	"strings"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/textbook"
)

// An Event describes a step in full. Unlike the step, it stays valid when the search goes on.
type Event struct {
	Step   uint64           `json:"step"`             // its number, from 1
	Kind   string           `json:"kind"`             // try, board, place, undo or solution
	Square *nqueens.Square  `json:"square,omitempty"` // of a try, place or undo
	Safe   *bool            `json:"safe,omitempty"`   // of a try or board
	Attack *Attack          `json:"attack,omitempty"` // why it is not safe
	Queens []nqueens.Square `json:"queens"`           // on the board after the step, in the order placed
	State  State            `json:"state,omitzero"`
	Line   int              `json:"line"` // in the algorithm's source, from 1

	// Only forward-checking and dancing-links have these.
	Choice  *BoardLine `json:"choice,omitempty"`   // of a try: the line chosen for having the fewest squares left
	DeadEnd *BoardLine `json:"dead_end,omitempty"` // of a place: a line that has no square left

	// The running counts are strings in JSON, like every count.
	Tries      uint64 `json:"tries,string"`
	Placements uint64 `json:"placements,string"`
	Solutions  uint64 `json:"solutions,string"`
	Work       uint64 `json:"work,string"`
}

// An Attack is the reason that a try fails.
type Attack struct {
	Queen  nqueens.Square `json:"queen"`
	Target nqueens.Square `json:"target"` // the square tried, or a later queen of a whole board
	Along  string         `json:"along"`  // row, column, diagonal (╲) or anti-diagonal (╱)
}

// A BoardLine is a row or a column.
type BoardLine struct {
	Along   string `json:"along"`
	Index   int    `json:"index"`
	Squares int    `json:"squares,omitempty"` // of a choice: how many can still take a queen
}

func (l BoardLine) String() string { return fmt.Sprint(l.Along, " ", l.Index) }

// A State is a [textbook.State] with each array written as 0s and 1s, index 0 first.
type State struct {
	Attacked []string `json:"attacked,omitempty"`
	Cols     string   `json:"cols,omitempty"`
	Diag     string   `json:"diag,omitempty"`
	Anti     string   `json:"anti,omitempty"`
	Free     string   `json:"free,omitempty"`

	Remaining []string `json:"remaining,omitempty"`
}

// Describe explains the step of that number, counted from 1.
func Describe(number uint64, step *textbook.Step) Event {
	queens := step.Queens()
	state := step.State()
	e := Event{
		Step: number, Kind: step.Kind.String(), Line: step.Line(), Queens: queens, State: stateOf(state),
		Tries: step.Tries, Placements: step.Placements, Solutions: step.Solutions, Work: step.Work,
	}
	switch step.Kind {
	case textbook.Try:
		e.Square, e.Safe = new(step.Square), new(step.Safe)
		if !step.Safe {
			e.Attack = attackOn(step.Square, queens, state.Cols != nil)
		}
		if state.Remaining != nil {
			index, _ := lineAndBranch(step.Along, step.Square)
			e.Choice = remainingOn(step.Along, index, state.Remaining)
		}
	case textbook.TryBoard:
		e.Safe = new(step.Safe)
		for i := 1; i < len(queens) && e.Attack == nil; i++ {
			e.Attack = attackOn(queens[i], queens[:i], false)
		}
	case textbook.Place:
		e.Square = new(step.Square)
		e.DeadEnd = deadEnd(queens, state)
	case textbook.Undo:
		e.Square = new(step.Square)
	}
	return e
}

// attackOn returns the attack on target at which the algorithm stops looking, or nil. The
// queens must not attack each other. A scan of the queens stops at the topmost attacker.
// With byLine, the column is looked up first, then the diagonal, then the anti-diagonal.
func attackOn(target nqueens.Square, queens []nqueens.Square, byLine bool) (first *Attack) {
	position := nqueens.Puzzle{N: nqueens.MaxN, Queens: append(slices.Clip(queens), target)}
	for attack := range position.Attacks() {
		if first == nil || !byLine && attack.A.Row < first.Queen.Row {
			first = &Attack{attack.A, target, attack.Along.String()}
		}
	}
	return first
}

// lineAndBranch returns the index of the row or column through s, and the place of s on it.
func lineAndBranch(along nqueens.Line, s nqueens.Square) (line, branch int) {
	if along == nqueens.Column {
		return s.Col, s.Row
	}
	return s.Row, s.Col
}

// remainingOn counts the remaining squares of a row or a column.
func remainingOn(along nqueens.Line, index int, remaining [][]bool) *BoardLine {
	l := &BoardLine{Along: along.String(), Index: index}
	for i := range remaining {
		if along == nqueens.Row && remaining[index][i] || along == nqueens.Column && remaining[i][index] {
			l.Squares++
		}
	}
	return l
}

// deadEnd returns the first line that needs a queen and has no square left for
// one, among the lines that the algorithm watches, or nil.
func deadEnd(queens []nqueens.Square, state textbook.State) *BoardLine {
	lines := []nqueens.Line{nqueens.Row}
	if state.ByColumn {
		lines = append(lines, nqueens.Column)
	}
	for _, along := range lines {
		for index := range state.Remaining {
			isOnLine := func(q nqueens.Square) bool { line, _ := lineAndBranch(along, q); return line == index }
			l := remainingOn(along, index, state.Remaining)
			if l.Squares == 0 && !slices.ContainsFunc(queens, isOnLine) {
				return l
			}
		}
	}
	return nil
}

// Sentence says what happened, in a line.
func (e Event) Sentence() string {
	switch e.Kind {
	case textbook.Try.String():
		if e.Attack != nil {
			return fmt.Sprintf("try %v: same %s as the queen at %v",
				formatSquares(*e.Square), e.Attack.Along, formatSquares(e.Attack.Queen))
		}
		if e.Choice != nil {
			return fmt.Sprintf("try %v: %v has the fewest squares left, %d",
				formatSquares(*e.Square), e.Choice, e.Choice.Squares)
		}
		return fmt.Sprintf("try %v: safe", formatSquares(*e.Square))
	case textbook.TryBoard.String():
		if a := e.Attack; a != nil {
			return fmt.Sprintf("try %s: %v attacks %v along its %s",
				formatSquares(e.Queens...), formatSquares(a.Queen), formatSquares(a.Target), a.Along)
		}
		return strings.TrimSpace("try "+formatSquares(e.Queens...)) + ": safe"
	case textbook.Solution.String():
		return strings.TrimSpace(fmt.Sprintf("solution %d: %s", e.Solutions, formatSquares(e.Queens...)))
	}
	if e.DeadEnd != nil {
		return fmt.Sprintf("place %v: %v has no square left", formatSquares(*e.Square), e.DeadEnd)
	}
	return fmt.Sprintf("%s %v", e.Kind, formatSquares(*e.Square))
}

// formatSquares writes each square as (row,col), with spaces between them.
func formatSquares(squares ...nqueens.Square) string {
	texts := make([]string, len(squares))
	for i, s := range squares {
		texts[i] = fmt.Sprintf("(%d,%d)", s.Row, s.Col)
	}
	return strings.Join(texts, " ")
}

func stateOf(s textbook.State) State {
	state := State{Cols: digits(s.Cols), Diag: digits(s.Diag), Anti: digits(s.Anti), Free: digits(s.Free)}
	for _, row := range s.Attacked {
		state.Attacked = append(state.Attacked, digits(row))
	}
	for _, row := range s.Remaining {
		state.Remaining = append(state.Remaining, digits(row))
	}
	return state
}

func digits(values []bool) string {
	text := make([]byte, len(values))
	for i, set := range values {
		text[i] = '0'
		if set {
			text[i] = '1'
		}
	}
	return string(text)
}
