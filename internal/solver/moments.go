package solver

import "slices"

// The empty rows and columns fix three sums over the k queens left, wherever
// they go. With diag = row − col and anti = row + col,
//
//	Σ diag = Σ row − Σ col
//	Σ anti = Σ row + Σ col
//	Σ diag² + Σ anti² = 2 Σ row² + 2 Σ col²
//
// So for any two numbers lo and hi in each direction, they also fix the total
// of the prices (x − lo)(x − hi) of the 2k diagonals that the queens take. A
// price is negative between lo and hi, so the total is at least that of the open
// diagonals there, and what it exceeds that by is the slack. Taking a diagonal
// outside uses up slack, and so does skipping one inside: no completion can
// afford one whose price is beyond it. Any lo and hi are sound, and the bound is
// tightest when k diagonals between them have about the right sum.

// largestWithMoments keeps the sums, at most about 16 n³, within an int64.
const largestWithMoments = 500_000

// sums holds the three sums that the queens left must make.
type sums struct{ k, diags, antis, squares int64 }

func sumsOf(rows, cols []int) sums {
	s := sums{k: int64(len(rows))}
	for i := range rows {
		row, col := int64(rows[i]), int64(cols[i])
		s.diags += row - col
		s.antis += row + col
		s.squares += 2 * (row*row + col*col)
	}
	return s
}

// A window prices the diagonals of one direction.
type window struct{ lo, hi int64 }

func (w window) price(diagonal int) int64 {
	return (int64(diagonal) - w.lo) * (int64(diagonal) - w.hi)
}

// fit chooses the window for k of the ascending open diagonals that add up to
// sum, and returns a lower bound on the sum of their squares. It fails if no k
// of them are small enough, or large enough.
func fit(open []int, k int, sum int64) (w window, least int64, ok bool) {
	if len(open) < k {
		return w, 0, false
	}
	excess := -sum
	for _, x := range open[:k] {
		excess += int64(x)
	}
	if excess > 0 {
		return w, 0, false
	}
	first, last := 0, k-1
	for next := k; excess < 0; next++ {
		if next == len(open) {
			return w, 0, false
		}
		first, last = next-k, next
		excess += int64(open[last] - open[first])
	}
	w = window{int64(open[first]), int64(open[last])}
	least = (w.lo+w.hi)*sum - int64(k)*w.lo*w.hi
	for _, x := range open[first : last+1] {
		least += w.price(x)
	}
	return w, least, true
}

// slack returns a window for each direction and their slack, which is negative
// if the open diagonals cannot make the sums.
func (s sums) slack(diags, antis []int) (diagWindow, antiWindow window, slack int64) {
	diagWindow, diagSquares, diagsOK := fit(diags, int(s.k), s.diags)
	antiWindow, antiSquares, antisOK := fit(antis, int(s.k), s.antis)
	if !diagsOK || !antisOK {
		return diagWindow, antiWindow, -1
	}
	return diagWindow, antiWindow, s.squares - diagSquares - antiSquares
}

// diagonalsSuffice applies the bound to a position too large to list its squares.
func diagonalsSuffice(p *Position, rows, cols []int) bool {
	if len(rows)*len(cols) <= mostDense || p.n > largestWithMoments {
		return true
	}
	s := sumsOf(rows, cols)
	diags, antis := slices.Collect(p.diags.missing(2*p.n-1)), slices.Collect(p.antis.missing(2*p.n-1))
	for i := range diags {
		diags[i] -= p.last
	}
	_, _, slack := s.slack(diags, antis)
	return slack >= 0
}

// moments is the dense search's use of the bound.
type moments struct {
	useful bool
	open   []int
}

var Useful = 2.0

func newMoments(l *layout, n int) moments {
	return moments{
		useful: n <= largestWithMoments && float64(len(l.values)-2*l.k) < Useful*2*float64(l.k) && len(l.squares)*4 > l.k*l.k,
		open:   make([]int, len(l.values)),
	}
}

// affordable applies the bound to a node that has been weighed.
func (d *dense) affordable(at *node) bool {
	loads := d.impacts.loads
	open := func(from, to int) []int {
		list, count := d.moments.open[from:to], 0
		for line, load := range loads[from:to] {
			list[count] = d.values[from+line]
			count += int(uint32(-load) >> 31)
		}
		return list[:count]
	}
	s := sumsOf(open(0, d.k), open(d.k, 2*d.k))
	_, _, slack := s.slack(open(2*d.k, d.firstAnti), open(d.firstAnti, len(d.values)))
	return slack >= 0
}
