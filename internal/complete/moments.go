package complete

import "slices"

// The empty rows and columns fix three sums over the k queens left, wherever
// they go. With diag = row − col and anti = row + col,
//
//	Σ diag = Σ row − Σ col
//	Σ anti = Σ row + Σ col
//	Σ diag² + Σ anti² = 2 Σ row² + 2 Σ col²
//
// The queens need k different diagonals in each direction. When many are gone,
// those that remain are spread so wide that their squares add up to too much.

// maxMomentsN keeps the sums, at most about 16 n³, within an int64.
const maxMomentsN = 500_000

// sumsArePossible returns false if no queens on these lines, each list ascending, can
// make the three sums.
func sumsArePossible(rows, cols, diags, antis []int) bool {
	var diagSum, antiSum, squares int64
	for i := range rows {
		row, col := int64(rows[i]), int64(cols[i])
		diagSum += row - col
		antiSum += row + col
		squares += 2 * (row*row + col*col)
	}
	diagSquares, diagsOK := leastSquares(diags, len(rows), diagSum)
	antiSquares, antisOK := leastSquares(antis, len(rows), antiSum)
	return diagsOK && antisOK && diagSquares+antiSquares <= squares
}

// leastSquares returns a lower bound on Σ x² over any k ≥ 1 of the ascending
// values that add up to sum. It fails if none are small enough, or large enough.
//
// For any lo and hi, Σ x² = Σ (x − lo)(x − hi) + (lo + hi) sum − k lo hi. The
// products are negative only between lo and hi, so no choice gets below the total
// of all the values there. That is tightest for a run with about the right sum.
func leastSquares(values []int, k int, sum int64) (least int64, ok bool) {
	if len(values) < k {
		return 0, false
	}
	excess := -sum
	for _, x := range values[:k] {
		excess += int64(x)
	}
	if excess > 0 {
		return 0, false
	}
	run := values[:k]
	for next := k; excess < 0; next++ {
		if next == len(values) {
			return 0, false
		}
		run = values[next-k : next+1]
		excess += int64(run[k] - run[0])
	}
	lo, hi := int64(run[0]), int64(run[len(run)-1])
	least = (lo+hi)*sum - int64(k)*lo*hi
	for _, x := range run {
		least += (int64(x) - lo) * (int64(x) - hi)
	}
	return least, true
}

// diagonalsSuffice applies the bound to a position too large to list its squares.
func diagonalsSuffice(p *Position) bool {
	if p.left() <= maxField || p.n > maxMomentsN {
		return true
	}
	rows, cols := slices.Collect(p.rows.Missing(p.n)), slices.Collect(p.cols.Missing(p.n))
	diags, antis := slices.Collect(p.diags.Missing(2*p.n-1)), slices.Collect(p.antis.Missing(2*p.n-1))
	for i := range diags {
		diags[i] -= p.last
	}
	return sumsArePossible(rows, cols, diags, antis)
}

// diagonalsAreScarce reports whether the bound is likely to cut the search: on
// a board that is sparse, rows and columns run out of squares long before diagonals do.
func (l *layout) diagonalsAreScarce() bool {
	return len(l.values)-2*l.k < 4*l.k && 4*len(l.squares) > l.k*l.k
}

// sumsStayPossible applies the bound to the current node. It needs the loads that weighLines sets.
func (d *dense) sumsStayPossible() bool {
	liveLines := func(from, to int) []int {
		list := d.liveLines[from:to]
		count := 0
		for line, load := range d.loads[from:to] {
			list[count] = d.values[from+line]
			count += int(uint32(-load) >> 31) // This keeps the line if its load is above 0, without a branch.
		}
		return list[:count]
	}
	return sumsArePossible(liveLines(0, d.k), liveLines(d.k, 2*d.k),
		liveLines(2*d.k, d.firstAnti), liveLines(d.firstAnti, len(d.values)))
}
