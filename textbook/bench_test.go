package textbook_test

import (
	"math/bits"
	"slices"
	"testing"
	"time"
)

// BenchmarkObserver times two rungs unobserved and observed, in turn with a
// copy that has no observer calls and counts no work. It reports the median ratios.
func BenchmarkObserver(b *testing.B) {
	const n, total = 11, 2680
	for _, rung := range []struct {
		name string
		bare func() uint64
	}{
		{"backtrack", func() uint64 { return bareBacktrack(make([]int, n), 0) }},
		{"shift", func() uint64 { return bareShift(make([]int, n), 0, 0, 0, 0) }},
	} {
		b.Run(rung.name, func(b *testing.B) {
			a := lookup(b, rung.name)
			unobserved := func() uint64 { count, _ := a.Count(b.Context(), n); return count }
			observed := func() (count uint64) {
				for step := range a.Steps(b.Context(), n) {
					count = step.Solutions
				}
				return count
			}
			var times [3][]float64
			for b.Loop() {
				for i, count := range []func() uint64{rung.bare, unobserved, observed} {
					start := time.Now()
					if got := count(); got != total {
						b.Fatalf("%d solutions, want %d", got, total)
					}
					times[i] = append(times[i], time.Since(start).Seconds())
				}
			}
			median := func(i int) float64 { slices.Sort(times[i]); return times[i][len(times[i])/2] }
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(median(1)/median(0), "unobserved/bare")
			b.ReportMetric(median(2)/median(0), "observed/bare")
		})
	}
}

func bareBacktrack(cols []int, row int) (solutions uint64) {
	if row == len(cols) {
		return 1
	}
squares:
	for col := range cols {
		for r, c := range cols[:row] {
			if c == col || row-r == max(col-c, c-col) {
				continue squares
			}
		}
		cols[row] = col
		solutions += bareBacktrack(cols, row+1)
	}
	return solutions
}

func bareShift(queens []int, row int, cols, diag, anti uint64) (solutions uint64) {
	if row == len(queens) {
		return 1
	}
	for free := (1<<len(queens) - 1) &^ (cols | diag | anti); free != 0; free &= free - 1 {
		queen := free & -free
		queens[row] = bits.TrailingZeros64(queen)
		solutions += bareShift(queens, row+1, cols|queen, (diag|queen)<<1, (anti|queen)>>1)
	}
	return solutions
}
