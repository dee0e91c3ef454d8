package slides

import (
	"context"
	"fmt"
	"image"
	"io"
	"slices"
	"strconv"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/internal/lesson"
	"github.com/nqueens/nqueens/internal/picture"
	"github.com/nqueens/nqueens/textbook"
)

// A node is a position that the search reached. Its branches are the squares
// of the row or column in which the search put the next queen.
type node struct {
	queens   []nqueens.Square
	line     lesson.BoardLine
	branches []*node // those that the search got to, in order; nil if pruned
	solution int     // its number, from 1, or 0

	x, y int // of the middle of its top edge
}

// buildTree rebuilds the search tree from the events. If they are cut short, the nodes on
// the last path lack the branches that the search did not get to.
func buildTree(events []lesson.Event, n int, cut bool) *node {
	root := &node{line: lesson.BoardLine{Along: nqueens.Row.String()}}
	path := []*node{root}
	for _, e := range events {
		current := path[len(path)-1]
		switch e.Kind {
		case textbook.Try.String():
			if e.Choice != nil {
				current.line = *e.Choice
			}
			current.padBranches(current.branchOf(*e.Square) + 1)
		case textbook.Place.String():
			child := &node{queens: e.Queens, line: lesson.BoardLine{Along: nqueens.Row.String(), Index: len(e.Queens)}}
			if e.DeadEnd != nil {
				child.line = *e.DeadEnd
			}
			current.branches[len(current.branches)-1] = child
			path = append(path, child)
		case textbook.Solution.String():
			current.solution = int(e.Solutions)
		case textbook.Undo.String():
			current.padBranches(n)
			path = path[:len(path)-1]
		}
	}
	last := events[len(events)-1]
	current := path[len(path)-1]
	if last.Kind == textbook.Try.String() && *last.Safe { // The run was cut between a try and its placement.
		current.branches = current.branches[:len(current.branches)-1]
	}
	if !cut {
		root.padBranches(n)
	}
	return root
}

// padBranches adds pruned branches until there are count of them. A solution has none.
func (t *node) padBranches(count int) {
	for len(t.branches) < count && t.solution == 0 {
		t.branches = append(t.branches, nil)
	}
}

func (t *node) isByColumn() bool { return t.line.Along == nqueens.Column.String() }

func (t *node) branchOf(s nqueens.Square) int {
	if t.isByColumn() {
		return s.Row
	}
	return s.Col
}

func (t *node) squareOf(branch int) nqueens.Square {
	if t.isByColumn() {
		return nqueens.Square{Row: branch, Col: t.line.Index}
	}
	return nqueens.Square{Row: t.line.Index, Col: branch}
}

// The layout of a tree, in pixels.
const (
	treeCell   = 18
	treeMargin = 24
	treeGap    = 16  // between two leaves
	stubLength = 22  // of the short line that starts each branch
	levelGap   = 84  // between a board and the boards below it
	treeHeader = 84  // the title and the legend
	titleWidth = 680 // the least width of the picture
)

// A treeLayout gives the leaves one column each, from left to right.
type treeLayout struct {
	n      int
	next   int // the left edge of the next leaf
	bottom int
}

// place sets the position of t and of the nodes below it. A parent is centered over its children.
func (l *treeLayout) place(t *node, y int) {
	side := l.n * treeCell
	var xs []int
	for _, child := range t.branches {
		if child != nil {
			l.place(child, y+side+levelGap)
			xs = append(xs, child.x)
		}
	}
	if len(xs) == 0 {
		width := max(side, 4*treeCell) // a label needs that much
		xs = append(xs, l.next+width/2)
		l.next += width + treeGap
	}
	t.x, t.y = (slices.Min(xs)+slices.Max(xs))/2, y
	l.bottom = max(l.bottom, y+side+stubLength+treeCell)
}

// WriteTree writes the search tree of a run as SVG. It fails for the brute-force algorithms.
func WriteTree(ctx context.Context, w io.Writer, run lesson.Trace) error {
	events, cut, err := record(ctx, run)
	if len(events) > 0 && events[0].Kind == textbook.TryBoard.String() {
		return fmt.Errorf("%s tests whole boards and prunes nothing, so it has no search tree; choose backtrack",
			run.Algorithm.Name())
	}
	if err != nil {
		return err
	}
	root := buildTree(events, run.N, cut)
	layout := treeLayout{n: run.N}
	layout.place(root, treeHeader)
	width := layout.next - treeGap
	size := image.Pt(max(width+2*treeMargin, titleWidth), layout.bottom+treeMargin)
	layout.next = (size.X - width) / 2 // now that the width is known, center the tree
	layout.place(root, treeHeader)

	last := events[len(events)-1]
	title := fmt.Sprintf("%s, n = %d: tries %d, placements %d, solutions %d",
		run.Algorithm.Name(), run.N, last.Tries, last.Placements, last.Solutions)
	if cut {
		title += fmt.Sprintf(" (the first %d steps)", last.Step)
	}
	return picture.WriteSVG(w, size, title, func(c picture.Canvas) {
		c.Rectangle(image.Rectangle{Max: size}, picture.PaperPaint)
		c.Text(title, image.Pt(size.X/2, 24), 16, picture.QueenPaint)
		c.Text("× is a pruned branch: a queen attacks that square", image.Pt(size.X/2, 50), 13, picture.AttackPaint)
		root.draw(c, run.N)
	})
}

// draw draws the node as a small board. Its branches fan out below, and a pruned one ends in a cross.
func (t *node) draw(c picture.Canvas, n int) {
	side := n * treeCell
	b := board{picture.Board{Canvas: c, N: n, Corner: image.Pt(t.x-side/2, t.y), Cell: treeCell}}
	bottom := image.Pt(t.x, t.y+side)
	for i, child := range t.branches {
		end := image.Pt(b.middleOf(0, i).X, bottom.Y+stubLength)
		if child != nil {
			bend := end.Add(image.Pt(0, treeCell))
			c.Lines(polyline(bottom, end, bend, image.Pt(child.x, child.y)), 1.5, picture.FramePaint)
			child.draw(c, n)
		} else {
			c.Lines(polyline(bottom, end), 1, picture.AttackPaint)
			c.Stamp(picture.Cross, end.Sub(image.Pt(treeCell/2, treeCell/4)), treeCell, picture.AttackPaint)
		}
	}
	if t.solution > 0 {
		b.DrawEmpty(4, solvedPaint)
		c.Text("solution "+strconv.Itoa(t.solution), bottom.Add(image.Pt(0, treeCell)), 13, solvedPaint)
	} else {
		b.DrawEmpty(1, picture.FramePaint)
	}
	for i, child := range t.branches {
		if child == nil {
			b.stamp(picture.Cross, t.squareOf(i), picture.AttackPaint)
		}
	}
	if len(t.queens) > 0 {
		b.tint(t.queens[len(t.queens)-1], chosenPaint)
	}
	b.drawQueens(t.queens)
}

func polyline(points ...image.Point) (segments []picture.Segment) {
	exact := func(p image.Point) picture.Point { return picture.Point{X: float64(p.X), Y: float64(p.Y)} }
	for i := 1; i < len(points); i++ {
		segments = append(segments, picture.Segment{From: exact(points[i-1]), To: exact(points[i])})
	}
	return segments
}
