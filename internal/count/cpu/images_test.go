package cpu

import (
	"slices"
	"testing"

	"github.com/nqueens/nqueens/internal/count/checkerboard"
	"github.com/nqueens/nqueens/internal/count/cpu/kernel"
	"github.com/nqueens/nqueens/internal/testkit"
)

// A symmetricBox has the orbits of the stored and the query rows, and of the stored and the query columns.
type symmetricBox struct {
	name   string
	orbits [4]checkerboard.Set
	images int // of the four joins
}

// symmetricBoxes returns a box for each way to be symmetric. P and q must have no symmetry of their own.
func symmetricBoxes(n int, p, q checkerboard.Set) []symmetricBox {
	mirror := checkerboard.Block{Board: checkerboard.Board{N: n}}.MirrorOf
	return []symmetricBox{
		{"no symmetry", [...]checkerboard.Set{p, p, p, q}, 0},
		{"quarters", [...]checkerboard.Set{p, p, q, q}, 2},
		{"quarters, with the rows mirrored", [...]checkerboard.Set{p, mirror(p), q, q}, 2},
		{"quarters, with the columns mirrored", [...]checkerboard.Set{p, p, q, mirror(q)}, 2},
		{"axes", [...]checkerboard.Set{p, q, p, q}, 1},
		{"quarters and axes together", [...]checkerboard.Set{p, q, q, p}, 1},
		{"quarters and axes separately", [...]checkerboard.Set{p, p, p, p}, 2},
	}
}

func (s symmetricBox) on(n int) checkerboard.Box {
	block := func(i int) checkerboard.Block {
		b := checkerboard.Block{Board: checkerboard.Board{N: n, Cyclic: true}, Parity: i % 2}
		return b.With(b.RotationOrbit(s.orbits[i]))
	}
	return checkerboard.Box{StoredRows: block(0), QueryRows: block(1), StoredCols: block(2), QueryCols: block(3)}
}

func TestSymmetricBoxesAgainstNaiveCounts(t *testing.T) {
	const n = 16
	known := naive{}
	for _, s := range symmetricBoxes(n, 0b0001_0111, 0b0010_1011) {
		t.Run(s.name, func(t *testing.T) {
			want := known.task(s.on(n))
			if want == 0 {
				t.Error("the box has no solution, and so tests little")
			}
			wantCount(t, s.on(n), want)
		})
	}
}

func TestCopiedCellsEqualCountedOnes(t *testing.T) {
	const n = 28
	for _, s := range symmetricBoxes(n, 0b0_0001_0100_1011, 0b0_0100_1000_1101) {
		t.Run(s.name, func(t *testing.T) {
			rows, cols := checkerboard.NewAxes(s.on(n))
			c := newCounter(n, kernel.Usable()[0])
			testkit.Check(t, c.fillTable(newLoops(), rows, cols, heavy))
			copied, counted := &c.tables[heavy], new(table)
			counted.layOut(rows.Pairs[heavy], cols.Pairs[heavy], nil, 0)

			_, images := checkerboard.Joins(rows, cols, heavy)
			if len(images) != s.images {
				t.Errorf("%d joins are images, want %d", len(images), s.images)
			}
			for _, image := range images {
				testkit.Check(t, c.fillJoin(newLoops(), counted, image.Join))
				got, want := copied.cellsOf(image.Join), counted.cellsOf(image.Join)
				if !slices.Equal(got, want) {
					t.Errorf("the copy of %v differs from its count", image.Join)
				}
				if largest := slices.Max(want); largest < 256 {
					t.Errorf("the largest cell is only %d, so it has no higher digit to copy", largest)
				}
			}
		})
	}
}

func (t *table) cellsOf(join checkerboard.Join) (cells []uint64) {
	rows, cols := t.rows[join.Rows], t.cols[join.Cols]
	for row := rows.First; row < rows.End(); row++ {
		for col := cols.First; col < cols.End(); col++ {
			cells = append(cells, t.cell(row, col))
		}
	}
	return cells
}
