package cpu

import (
	"fmt"
	"math/bits"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/nqueens/nqueens/internal/count/checkerboard"
	"github.com/nqueens/nqueens/internal/count/cpu/kernel"
	"github.com/nqueens/nqueens/internal/count/plan"
	"github.com/nqueens/nqueens/internal/testkit"
)

// The worked example of package checkerboard's doc comment is recomputed here, since its
// last step needs a back end.
func TestWorkedExample(t *testing.T) {
	doc := strings.Join(strings.Fields(strings.ReplaceAll(
		string(testkit.Must(os.ReadFile("../checkerboard/doc.go"))), "//", "")), " ")
	wantInDoc := func(parts ...string) {
		t.Helper()
		if text := strings.Join(parts, " "); !strings.Contains(doc, text) {
			t.Errorf("the example lacks: %s", text)
		}
	}
	name := func(lines uint32) string {
		return fmt.Sprintf("{%d, %d}", bits.TrailingZeros32(lines), bits.Len32(lines)-1)
	}
	slid := func(lines uint32) uint32 { return lines >> bits.TrailingZeros32(lines) }

	squares := checkerboard.NewSquares(4)
	word := func(row, col int) string {
		return fmt.Sprintf("(%d, %d) is %0*b", row, col, squares.Diagonals, squares.Words[col][row%2][row/2])
	}
	wantInDoc(word(2, 0)+",", word(1, 3))
	wantInDoc(word(2, 0)+",", word(1, 1))

	const all = 0b1111
	known, lines := naive{}, []uint32{0b0011, 0b1001, 0b0110, 0b1100}
	var terms, links []string
	var shapes []uint32
	total := uint64(0)
	for _, rows := range lines {
		terms = append(terms, name(rows))
		for _, cols := range lines {
			dark, light := known.cell(rows, cols, 0), known.cell(all^rows, all^cols, 1)
			terms, total = append(terms, fmt.Sprint(dark, " × ", light)), total+dark*light
			if dark != known.cell(slid(rows), slid(cols), 0) || light != known.cell(slid(all^rows), slid(all^cols), 0) {
				t.Errorf("sliding changes a cell of %s and %s", name(rows), name(cols))
			}
		}
		links = append(links, name(rows), name(slid(rows)), name(all^rows), name(slid(all^rows)))
		if !slices.Contains(shapes, slid(rows)) {
			shapes = append(shapes, slid(rows))
		}
	}
	wantInDoc(append(terms, fmt.Sprintf("They add up to Q(4) = %d.", total))...)
	wantInDoc(links...)
	var cells []string
	for _, rows := range shapes {
		cells = append(cells, name(rows))
		for _, cols := range shapes {
			cells = append(cells, fmt.Sprint(known.cell(rows, cols, 0)))
		}
	}
	wantInDoc(cells...)

	p := testkit.Must(plan.New(4))
	task := p.Task(0)
	rows, _ := checkerboard.NewAxes(p.Box(0))
	if !p.IsCheck(1) || rows.Shapes != [2]int{2 * len(shapes), 2 * len(shapes)} || len(rows.Links) != len(lines) {
		t.Errorf("the plan has %d tasks, and the first has %v shapes and %d links", p.Len(), rows.Shapes, len(rows.Links))
	}
	result := testkit.Must(newCounter(4, kernel.Usable()[0]).Count(t.Context(), p.Box(0), nil))
	wantInDoc(fmt.Sprintf("%d products, with the result %d and the weight %d/%d, give Q(4) = %d",
		task.Products(), result, task.Weight, plan.WeightUnit, result*uint64(task.Weight)/plan.WeightUnit))
}
