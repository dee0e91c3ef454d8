package textbook

import (
	"slices"
	"strconv"
	"strings"

	"github.com/nqueens/nqueens"
)

// A Kind says what happened in a [Step].
type Kind int

// The two brute-force algorithms report only TryBoard and Solution, and the
// others everything but TryBoard.
const (
	Try      Kind = iota // a square was tested
	TryBoard             // a board of n queens was tested
	Place                // a queen was placed
	Undo                 // a queen was taken back
	Solution             // the queens are a solution
)

// kinds gives each Kind's name, and the call that reports it in an algorithm's source.
var kinds = [...]struct{ name, call string }{
	Try:      {"try", "b.try"},
	TryBoard: {"board", "b.tryBoard("},
	Place:    {"place", "b.place("},
	Undo:     {"undo", "b.undo("},
	Solution: {"solution", "b.found("},
}

// String returns "try", "board", "place", "undo" or "solution".
func (k Kind) String() string {
	if k < 0 || int(k) >= len(kinds) {
		return "Kind(" + strconv.Itoa(int(k)) + ")"
	}
	return kinds[k].name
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

// Queens returns the queens on the board after the step, from the top down.
func (s *Step) Queens() []nqueens.Square {
	placed := s.board.n
	switch s.Kind {
	case Try, Undo:
		placed = s.Square.Row
	case Place:
		placed = s.Square.Row + 1
	}
	return slices.Clone(s.board.queens[:placed])
}

// State returns the algorithm's own variables after the step.
func (s *Step) State() State {
	if s.board.state == nil {
		return State{}
	}
	return s.board.state()
}

// Line returns the line of [Algorithm.Source], from 1, that the search is on.
func (s *Step) Line() int {
	before, _, _ := strings.Cut(s.algorithm.Source(), kinds[s.Kind].call)
	return strings.Count(before, "\n") + 1
}
