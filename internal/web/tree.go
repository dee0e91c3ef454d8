package web

import (
	"github.com/nqueens/nqueens/internal/lesson"
	"github.com/nqueens/nqueens/textbook"
)

// A level is the choice of one queen on the current path of a search.
type level struct {
	First    int   `json:"first"`    // the first branch: 0, or for any-squares the square after the previous queen's
	At       int   `json:"at"`       // the branch that the path takes
	Branches []int `json:"branches"` // from First on: untried, refuted, or the solutions found below
}

const (
	untried = -2
	refuted = -1
)

// A tree follows a search, and keeps only what lies along its current path: n
// levels, each with a number for every branch. A branch is a column, or for
// any-squares a square.
type tree struct {
	n, width    int
	bySquare    bool
	wholeBoards bool

	tests [ladderMaxN + 1][ladderMaxN]test // by row and column, since the queen above was placed

	lastSolution []int   // its path
	found        [][]int // the solutions below each branch of the levels of lastSolution
}

// A test is how trying a square went; zero if it was not tried.
type test uint8

const (
	failed test = iota + 1
	passed
)

func newTree(a *textbook.Algorithm, n int) *tree {
	t := &tree{n: n, width: n, bySquare: a.Name() == "any-squares"}
	if t.bySquare {
		t.width = n * n
	}
	for range n {
		t.found = append(t.found, make([]int, t.width))
	}
	return t
}

// follow notes a step. It sees millions, so it leaves all that it can to levels.
func (t *tree) follow(step *textbook.Step) {
	row, col := step.Square.Row, step.Square.Col
	switch step.Kind {
	case textbook.Try:
		t.tests[row][col] = failed
	case textbook.Place:
		t.tests[row][col] = passed
		clear(t.tests[row+1][:])
	case textbook.TryBoard:
		t.wholeBoards = true
	case textbook.Solution:
		var path []int
		for _, queen := range step.Queens() {
			path = append(path, t.branch(queen.Row, queen.Col))
		}
		shared := sharedStart(path, t.lastSolution)
		for depth, branch := range path {
			if depth > shared {
				clear(t.found[depth])
			}
			t.found[depth][branch]++
		}
		t.lastSolution = path
	}
}

func (t *tree) branch(row, col int) int {
	if t.bySquare {
		return row*t.n + col
	}
	return col
}

// levels returns the tree at e, the step that it followed last.
func (t *tree) levels(e lesson.Event) []level {
	var path []int
	for _, queen := range e.Queens {
		path = append(path, t.branch(queen[0], queen[1]))
	}
	if e.Square != nil && e.Square[0] == len(path) {
		path = append(path, e.Square[1])
	}
	shared := sharedStart(path, t.lastSolution)
	levels := make([]level, len(path))
	for depth, at := range path {
		l := level{At: at}
		if t.bySquare && depth > 0 {
			l.First = path[depth-1] + 1
		}
		for branch := l.First; branch < t.width; branch++ {
			mark := 0
			switch {
			case branch > at:
				mark = untried
			case depth <= shared && t.found[depth][branch] > 0:
				mark = t.found[depth][branch]
			case branch == at:
				if depth == len(path)-1 && e.Attack != nil {
					mark = refuted
				}
			case t.wholeBoards:
				if depth == t.n-1 {
					mark = refuted
				}
			case t.tests[depth][branch] == failed:
				mark = refuted
			case t.tests[depth][branch] != passed:
				mark = untried // shift passes over attacked squares
			}
			l.Branches = append(l.Branches, mark)
		}
		levels[depth] = l
	}
	return levels
}

// sharedStart returns how many leading branches two paths share.
func sharedStart(a, b []int) int {
	shared := 0
	for shared < min(len(a), len(b)) && a[shared] == b[shared] {
		shared++
	}
	return shared
}
