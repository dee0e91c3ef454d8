package lesson

import (
	"context"
	"errors"
	"math"
	"slices"
	"testing"
	"testing/synctest"
	"time"
)

func TestCompare(t *testing.T) {
	var started []string
	c, err := Compare(t.Context(), 5, time.Hour, func(name string) { started = append(started, name) })
	if err != nil {
		t.Fatal(err)
	}
	names := []string{"any-squares", "one-per-row", "backtrack", "attack-map", "arrays", "bitset", "shift",
		"forward-checking", "dancing-links", "checkerboard"}
	if !slices.Equal(started, names) || len(c.Rows) != len(names) {
		t.Fatalf("ran %v and has %d rows, want %v", started, len(c.Rows), names)
	}
	// 25 choose 5, 5⁵, and from OEIS A319284 five squares under each of 44 nodes, or 53 placements.
	// Dancing links saves two of those by choosing columns too.
	tries := []uint64{53130, 3125, 220, 220, 220, 220, 53, 53, 51}
	for i, row := range c.Rows {
		if row.Algorithm != names[i] || row.Status != Done || *row.Solutions != 10 || row.Seconds <= 0 {
			t.Errorf("row %d is %+v", i, row)
		}
		if i == len(tries) {
			if row.Tries != nil || row.Work != nil {
				t.Errorf("the engine has tries or work: %+v", row)
			}
		} else if *row.Tries != tries[i] || *row.Work == 0 || (row.Tried == "boards") != (i < 2) {
			t.Errorf("%s tried %d %s with %d work, want %d", row.Algorithm, *row.Tries, row.Tried, *row.Work, tries[i])
		}
	}
}

func TestUnfinishedRowsHaveNoFigures(t *testing.T) {
	c, err := Compare(t.Context(), 22, time.Millisecond, func(string) {})
	if err != nil {
		t.Fatal(err)
	}
	for i, row := range c.Rows {
		want := Row{Algorithm: row.Algorithm, Status: TimedOut, MaxN: row.MaxN}
		if i < 2 {
			want.Status = TooLarge
		}
		if row != want || c.Baseline != "" {
			t.Errorf("got %+v with baseline %q, want %+v and none", row, c.Baseline, want)
		}
	}
}

func TestCallersDeadlineIsNotARowsTimeout(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), time.Millisecond)
	defer cancel()
	if _, err := Compare(ctx, 22, time.Hour, func(string) {}); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got the error %v", err)
	}
}

func TestTimeIsThatOfAWholeRun(t *testing.T) {
	for _, tt := range []struct {
		run, timeout time.Duration
		status       string
	}{
		{30 * time.Microsecond, time.Second, Done},
		{30 * time.Microsecond, 70 * time.Microsecond, Done}, // only a repeat is cut off
		{2 * time.Second, 3 * time.Second, Done},
		{4 * time.Second, 3 * time.Second, TimedOut},
	} {
		synctest.Test(t, func(t *testing.T) {
			var row Row
			err := row.measureTime(t.Context(), 8, tt.timeout, func(ctx context.Context, _ int) (uint64, error) {
				select {
				case <-time.After(tt.run):
					return 92, nil
				case <-ctx.Done():
					return 0, context.Cause(ctx)
				}
			})
			if err != nil || row.Status != tt.status || row.Status == Done && !near(row.Seconds, tt.run.Seconds()) {
				t.Errorf("%+v gives %+v, %v", tt, row, err)
			}
		})
	}
}

func TestRank(t *testing.T) {
	c := Comparison{Rows: []Row{
		{Algorithm: "late", Status: TimedOut},
		{Algorithm: "middle", Status: Done, Seconds: 2},
		{Algorithm: "slow", Status: Done, Seconds: 8},
		{Algorithm: "fast", Status: Done, Seconds: 1},
		{Algorithm: Engine, Status: Done, Seconds: 16},
	}}
	c.rank()
	for i, want := range []struct{ speedup, bar float64 }{{0, 0}, {4, 0.4}, {1, 0.8}, {8, 0.2}, {0.5, 1}} {
		if row := c.Rows[i]; !near(row.Speedup, want.speedup) || !near(row.Bar, want.bar) || c.Baseline != "slow" {
			t.Errorf("got %+v against %q, want %+v against slow", row, c.Baseline, want)
		}
	}
}

func near(a, b float64) bool { return math.Abs(a-b) < 1e-9 }
