package complete

import (
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/nqueens/nqueens/internal/testkit"
)

// A wrong bound would turn into a wrong "none exists", so try every subset.
func TestLeastSquaresIsALowerBound(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	exact := 0
	for range 200 {
		values := r.Perm(30)[:1+r.IntN(9)]
		for i := range values {
			values[i] -= 12
		}
		slices.Sort(values)
		for subset := uint(1); subset < 1<<len(values); subset++ {
			var sum, squares int64
			for i, x := range values {
				if subset>>i&1 != 0 {
					sum, squares = sum+int64(x), squares+int64(x*x)
				}
			}
			least, ok := leastSquares(values, bits.OnesCount(subset), sum)
			if !ok || least > squares {
				t.Fatalf("leastSquares(%v) = %d, %v, but subset %b makes %d", values, least, ok, subset, squares)
			}
			if least == squares {
				exact++
			}
		}
	}
	if exact < 1000 {
		t.Errorf("the bound was reached only %d times", exact)
	}
}

// naiveCount backtracks on the empty row that has the fewest live squares.
func naiveCount(p *Position) (count uint64) {
	rows, cols := slices.Collect(p.rows.Missing(p.n)), slices.Collect(p.cols.Missing(p.n))
	if len(rows) == 0 {
		return 1
	}
	var best []int
	bestRow := -1
	for _, row := range rows {
		live := slices.DeleteFunc(slices.Clone(cols), func(col int) bool { return !p.live(row, col) })
		if bestRow < 0 || len(live) < len(best) {
			best, bestRow = live, row
		}
	}
	for _, col := range best {
		p.push(bestRow, col)
		count += naiveCount(p)
		p.pop()
	}
	return count
}

// checkExact compares Split and List with naiveCount, and returns the count.
func checkExact(t *testing.T, p *Position) uint64 {
	t.Helper()
	want := naiveCount(p)
	parts := testkit.Must(p.Split(t.Context()))
	got := parts.Found
	for i := range parts.Len() {
		got += testkit.Must(parts.Count(t.Context(), i, i+1, func(float64) {}))
	}
	if got != want {
		t.Fatalf("n = %d: the parts have %d completions, want %d", p.n, got, want)
	}
	var all [][]int
	err := p.List(t.Context(), nil, func(b []int) bool {
		all = append(all, b)
		return true
	})
	listed := uint64(len(all))
	slices.SortFunc(all, slices.Compare)
	distinct := uint64(len(slices.CompactFunc(all, slices.Equal)))
	if listed != want || distinct != want || err != nil {
		t.Fatalf("n = %d: List gave %d boards, %d of them different, and %v; want %d", p.n, listed, distinct, err, want)
	}
	return want
}

// The bound on moments only acts with 14 queens left or more.
func TestScarceDiagonalsMatchNaiveCount(t *testing.T) {
	const n, boards = 14, 12
	r := rand.New(rand.NewPCG(1, 2))
	solvable := 0
	for range boards {
		p := NewPosition(n)
		for _, line := range r.Perm(4*n - 2)[:12] {
			if line%2 == 0 {
				p.ExcludeAnti(line / 2)
			} else {
				p.ExcludeDiag(line/2 - n + 1)
			}
		}
		if checkExact(t, p) > 0 {
			solvable++
		}
	}
	if solvable == 0 || solvable == boards {
		t.Errorf("%d of %d boards are solvable, which leaves one answer untested", solvable, boards)
	}
}

// Sparse boards around a known solution, with one row or column left wide open,
// need several words a state, and past size 63 the search that holds no list.
func TestSparseBoardsMatchNaiveCount(t *testing.T) {
	const spare = 140 // about so many other squares stay free
	r := rand.New(rand.NewPCG(1, 3))
	most := uint64(0)
	for _, n := range []int{26, 33, 62, 63, 64, 65, 70} {
		for seed := range uint64(4) {
			planted, err := NewPosition(n).Find(t.Context(), Options{Random: true, Seed: seed})
			if err != nil {
				t.Fatal(err)
			}
			p, open := NewPosition(n), r.IntN(n)
			for i := range n * n {
				row, col := i/n, i%n
				if col != planted[row] && []int{row, col}[seed%2] != open && r.IntN(n*n) >= spare {
					p.Block(row, col)
				}
			}
			most = max(most, checkExact(t, p))
		}
	}
	if most < 2 {
		t.Error("no board had a solution besides the planted one")
	}
}
