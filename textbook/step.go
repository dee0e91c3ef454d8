package textbook

import (
	"slices"
	"strconv"
	"strings"

	"github.com/nqueens/nqueens"
)

// A Kind says what happened in a [Step] or a [LocalStep].
type Kind int

// The two brute-force algorithms report TryBoard and Solution, and those that backtrack
// Try, Place, Undo and Solution. A local search reports Solution and the kinds after it.
const (
	Try      Kind = iota // a square was tested
	TryBoard             // a board of n queens was tested
	Place                // a queen was placed
	Undo                 // a queen was taken back
	Solution             // the queens are a solution

	Start      // the search starts, or starts again, from random queens
	Move       // a queen moved along its row
	Reject     // annealing proposed a move and did not make it
	Generation // genetic replaced its population
	Stuck      // the search gave up on this start
)

// kinds gives each Kind's name, and the call that reports it in an algorithm's source.
var kinds = [...]struct{ name, call string }{
	Try:      {"try", "b.try"},
	TryBoard: {"board", "b.tryBoard("},
	Place:    {"place", "b.place("},
	Undo:     {"undo", "b.undo("},
	Solution: {"solution", "b.found("},

	Start:      {"start", "b.start("},
	Move:       {"move", "b.move("},
	Reject:     {"reject", "b.reject("},
	Generation: {"generation", "b.generation("},
	Stuck:      {"stuck", "b.stuck("},
}

// String returns the name of the constant in lower case, and "board" for TryBoard.
func (k Kind) String() string {
	if k < 0 || int(k) >= len(kinds) {
		return "Kind(" + strconv.Itoa(int(k)) + ")"
	}
	return kinds[k].name
}

// lineIn returns the line of source, from 1, that reports steps of this kind.
func (k Kind) lineIn(source string) int {
	before, _, _ := strings.Cut(source, kinds[k].call)
	return strings.Count(before, "\n") + 1
}

// A Step is one event of a search. Its fields are cheap, and its methods do
// their work only when called, so steps can be skipped quickly.
//
// A Step is valid until the search goes on. What its methods return is the
// caller's to keep.
type Step struct {
	Kind   Kind
	Square nqueens.Square // of a Try, Place or Undo
	Safe   bool           // false for a Try or TryBoard that failed
	Counts                // so far, this step included

	// Along is the line through Square whose squares the search is trying in
	// turn. It is Row, except that dancing-links may also choose a Column.
	Along nqueens.Line

	algorithm *Algorithm
	board     *board
}

// Counts measure a search.
type Counts struct {
	Tries      uint64 // squares tested, or boards by the two brute-force algorithms
	Placements uint64
	Solutions  uint64

	// Work counts elementary operations: a comparison of two queens, and a
	// lookup, mark or copy of one cell, array element, bit or mask.
	Work uint64
}

// Queens returns the queens on the board after the step, in the order in which
// they were placed. For the ladder, that is from the top down.
func (s *Step) Queens() []nqueens.Square {
	if s.Placements == 0 && s.Kind != Try { // brute force sets whole boards
		return slices.Clone(s.board.queens)
	}
	return append([]nqueens.Square{}, s.board.path...)
}

// State returns the algorithm's own variables after the step.
func (s *Step) State() State {
	if s.board.state == nil {
		return State{}
	}
	return s.board.state()
}

// Line returns the line of [Algorithm.Source], from 1, that the search is on.
func (s *Step) Line() int { return s.Kind.lineIn(s.algorithm.Source()) }
