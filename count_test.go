package nqueens_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"slices"
	"testing"
	"time"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/internal/testkit"
)

func ExampleCount() {
	result, err := nqueens.Count(context.Background(), 8, nqueens.CountOptions{})
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println(result.Total, result.Unique)
	// Output: 92 12
}

// OEIS A000170 and A002562.
var publishedCounts = [][2]string{
	{"1", "1"}, {"1", "1"}, {"0", "0"}, {"0", "0"}, {"2", "1"}, {"10", "2"}, {"4", "1"}, {"40", "6"}, {"92", "12"},
	{"352", "46"}, {"724", "92"}, {"2680", "341"}, {"14200", "1787"}, {"73712", "9233"}, {"365596", "45752"},
	{"2279184", "285053"}, {"14772512", "1846955"}, {"95815104", "11977939"}, {"666090624", "83263591"},
}

func TestCountMatchesPublishedValues(t *testing.T) {
	for _, kernel := range []string{"avx512", "avx2", "neon", "go"} {
		t.Run(kernel, func(t *testing.T) {
			if _, err := nqueens.Count(t.Context(), 1, nqueens.CountOptions{Kernel: kernel}); err != nil && kernel != "go" {
				t.Skip(err)
			}
			for n, want := range publishedCounts {
				if testing.Short() && n > 16 {
					break
				}
				got := testkit.Must(nqueens.Count(t.Context(), n, nqueens.CountOptions{Kernel: kernel, Threads: n % 4}))
				if [2]string{got.Total.String(), got.Unique.String()} != want || got.Kernel != kernel {
					t.Errorf("Count(%d) = %v, want %v", n, got, want)
				}
			}
		})
	}
}

func TestCountRefusesBadArguments(t *testing.T) {
	for _, c := range []struct {
		n    int
		opts nqueens.CountOptions
		want string
	}{
		{-1, nqueens.CountOptions{}, "board size -1 must be from 0 to 32"},
		{33, nqueens.CountOptions{}, "board size 33 must be from 0 to 32"},
		{8, nqueens.CountOptions{Threads: -2}, "thread count -2"},
		{8, nqueens.CountOptions{Kernel: "sse"}, `kernel "sse"`},
	} {
		_, err := nqueens.Count(t.Context(), c.n, c.opts)
		testkit.WantError(t, err, c.want)
	}
}

func TestCanceledCountIsAnError(t *testing.T) {
	enough := errors.New("enough")
	for _, n := range []int{0, 8, 24, 29, 32} {
		ctx, cancel := context.WithCancelCause(t.Context())
		if n <= 8 {
			cancel(enough)
		}
		result, err := nqueens.Count(ctx, n, nqueens.CountOptions{Threads: 2, Progress: func(float64) { cancel(enough) }})
		if cancel(nil); !errors.Is(err, enough) || result.Total != nil {
			t.Errorf("Count(%d) = %v, %v; want only the cause", n, result, err)
		}
	}
}

func TestProgressEndsAtOne(t *testing.T) {
	var shares []float64
	opts := nqueens.CountOptions{Progress: func(done float64) { shares = append(shares, done) }}
	testkit.Must(nqueens.Count(t.Context(), 15, opts))
	if !slices.IsSorted(shares) || shares[0] < 0 || shares[len(shares)-1] != 1 {
		t.Errorf("progress went %v", shares)
	}
}

// This count lasts many ticks on any machine, and yet has steps short enough for an emulator.
func TestProgressRisesDuringACount(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	defer cancel()
	shares := []float64{0}
	_, err := nqueens.Count(ctx, 21, nqueens.CountOptions{Threads: 1, Progress: func(done float64) {
		shares = slices.Compact(append(shares, done))
		if len(shares) > 2 {
			cancel()
		}
	}})
	if !errors.Is(err, context.Canceled) || !slices.IsSorted(shares) || shares[len(shares)-1] >= 1 {
		t.Errorf("progress went %v, and Count returned %v; want two rises short of 1", shares, err)
	}
}

// BenchmarkCancel reports the longest that Count took to return, over
// cancellations in the first six seconds.
func BenchmarkCancel(b *testing.B) {
	for _, n := range []int{22, 26, 29, 32} {
		b.Run(fmt.Sprint("n=", n), func(b *testing.B) {
			var longest time.Duration
			for wait := 10 * time.Millisecond; wait < 6*time.Second; wait *= 2 {
				ctx, cancel := context.WithTimeout(b.Context(), wait)
				start := time.Now()
				if _, err := nqueens.Count(ctx, n, nqueens.CountOptions{}); err == nil {
					b.Fatal("the count finished")
				}
				longest = max(longest, time.Since(start)-wait)
				cancel()
			}
			b.ReportMetric(longest.Seconds()*1000, "ms-to-stop")
		})
	}
}

func ExampleCount_table() {
	for n := 6; n <= 8; n++ {
		result, err := nqueens.Count(context.Background(), n, nqueens.CountOptions{})
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(n, result.Total, result.Unique)
	}
	// Output:
	// 6 4 1
	// 7 40 6
	// 8 92 12
}
