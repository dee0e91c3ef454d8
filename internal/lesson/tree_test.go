package lesson

import (
	"fmt"
	"slices"
	"testing"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/internal/testkit"
	"github.com/nqueens/nqueens/textbook"
)

// TestTreeOfChosenLines compares the tree at every step with one that remembers every node.
func TestTreeOfChosenLines(t *testing.T) {
	for _, name := range []string{"forward-checking", "dancing-links"} {
		a := testkit.Must(textbook.Lookup(name))
		solutionsBelow := map[string]int{} // by path, for every node tried
		for _, f := range testkit.Must(Frames(t.Context(), a, 7, Sampling{From: 1, Stride: 1, Count: 2000})) {
			path := f.Queens
			if f.Kind == "try" || f.Kind == "undo" {
				path = append(slices.Clip(path), *f.Square)
			}
			if len(f.Tree) != len(path) || f.Choice != nil && f.Tree[len(path)-1].Line.String() != f.Choice.String() {
				t.Fatalf("%s, step %d: the tree is %+v for the path %v", name, f.Step, f.Tree, path)
			}
			for depth, l := range f.Tree {
				solutionsBelow[fmt.Sprint(path[:depth+1])] += map[string]int{"solution": 1}[f.Kind]
				for branch, got := range l.Branches {
					square := nqueens.Square{Row: l.Line.Index, Col: branch}
					if l.Line.Along == "column" {
						square = nqueens.Square{Row: branch, Col: l.Line.Index}
					}
					want, tried := solutionsBelow[fmt.Sprint(append(path[:depth:depth], square))]
					if !tried {
						want = Untried
					}
					if got != want || (branch == l.At) != (square == path[depth]) {
						t.Fatalf("%s, step %d: level %d is %+v, want %v marked %d",
							name, f.Step, depth, l, square, want)
					}
				}
			}
		}
	}
}
