package lesson

import (
	"slices"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/textbook"
)

// A Level is the choice of one queen on the current path of a search. A branch
// is a column, or a row if Line is a column, or for any-squares the number of a square.
type Level struct {
	First    int   `json:"first"`    // the first branch: 0, or for any-squares the square after the previous queen's
	At       int   `json:"at"`       // the branch that the path takes
	Branches []int `json:"branches"` // from First on: Untried, Refuted, or the solutions found below

	// Line is set for the algorithms that choose which row or column to fill next.
	Line *BoardLine `json:"line,omitempty"`
}

// What a [Level] says of a branch that has no subtree.
const (
	Untried = -2
	Refuted = -1
)

// A Tree follows a search. It keeps only what lies along the current path, so
// its memory does not grow with the length of the run.
type Tree struct {
	n, width    int
	bySquare    bool
	wholeBoards bool

	depth        int            // the number of queens placed
	lines        []nqueens.Line // by depth, the kind of line whose squares are the branches
	tests        [][]testResult // by depth and branch, since the previous queen was placed
	lastSolution []int          // the path to the latest solution
	found        [][]int        // the solutions below each branch of each level of that path
}

// A testResult is the outcome of trying a square, or zero if it was not tried.
type testResult uint8

const (
	failed testResult = iota + 1
	passed
)

// NewTree returns the tree of a's search on an n × n board, before its first step.
func NewTree(a *textbook.Algorithm, n int) *Tree {
	t := &Tree{n: n, width: n, bySquare: a.Name() == "any-squares", lines: make([]nqueens.Line, n)}
	if t.bySquare {
		t.width = n * n
	}
	for range n + 1 {
		t.found = append(t.found, make([]int, t.width))
		t.tests = append(t.tests, make([]testResult, n))
	}
	return t
}

// Follow records a step. It is called millions of times, so most of the work
// is left to Levels.
func (t *Tree) Follow(step *textbook.Step) {
	_, branch := lineAndBranch(step.Along, step.Square)
	switch step.Kind {
	case textbook.Try:
		t.tests[t.depth][branch] = failed
		t.lines[t.depth] = step.Along
	case textbook.Place:
		t.tests[t.depth][branch] = passed
		t.depth++
		clear(t.tests[t.depth])
	case textbook.Undo:
		t.depth--
	case textbook.TryBoard:
		t.wholeBoards = true
	case textbook.Solution:
		path := t.path(step.Queens())
		shared := commonPrefix(path, t.lastSolution)
		for depth, branch := range path {
			if depth > shared {
				clear(t.found[depth])
			}
			t.found[depth][branch]++
		}
		t.lastSolution = path
	}
}

// path returns the branch that each queen stands for.
func (t *Tree) path(queens []nqueens.Square) (branches []int) {
	for depth, queen := range queens {
		line, branch := lineAndBranch(t.lines[depth], queen)
		branches = append(branches, (line*t.n+branch)%t.width)
	}
	return branches
}

// Levels returns the tree at e, which must be the step that it followed last.
func (t *Tree) Levels(e Event) []Level {
	squares := e.Queens
	if e.Square != nil && e.Kind != textbook.Place.String() {
		squares = append(slices.Clip(squares), *e.Square)
	}
	path := t.path(squares)
	shared := commonPrefix(path, t.lastSolution)
	levels := make([]Level, len(path))
	for depth, at := range path {
		l := Level{At: at}
		if e.State.Remaining != nil {
			index, _ := lineAndBranch(t.lines[depth], squares[depth])
			l.Line = &BoardLine{Along: t.lines[depth].String(), Index: index}
		}
		if t.bySquare && depth > 0 {
			l.First = path[depth-1] + 1
		}
		for branch := l.First; branch < t.width; branch++ {
			mark := 0
			switch {
			case branch > at:
				mark = Untried
			case depth <= shared && t.found[depth][branch] > 0:
				mark = t.found[depth][branch]
			case branch == at:
				if depth == len(path)-1 && e.Attack != nil {
					mark = Refuted
				}
			case t.wholeBoards:
				if depth == t.n-1 {
					mark = Refuted
				}
			case t.tests[depth][branch] == failed:
				mark = Refuted
			case t.tests[depth][branch] != passed:
				mark = Untried // some algorithms skip attacked squares without trying them
			}
			l.Branches = append(l.Branches, mark)
		}
		levels[depth] = l
	}
	return levels
}

// commonPrefix returns how many leading branches two paths share.
func commonPrefix(a, b []int) int {
	shared := 0
	for shared < min(len(a), len(b)) && a[shared] == b[shared] {
		shared++
	}
	return shared
}
