package lesson

import (
	"context"
	"errors"
	"fmt"
	"math"
	"runtime"
	"time"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/textbook"
)

// A Comparison is the table of how each algorithm fares on one board.
type Comparison struct {
	N        int     `json:"n"`
	Timeout  float64 `json:"timeout_seconds"`
	Baseline string  `json:"baseline,omitempty"` // the slowest textbook algorithm that finished; its speed-up is 1
	Rows     []Row   `json:"algorithms"`
}

// How an algorithm's run ended.
const (
	Done     = "done"
	TimedOut = "timeout"
	TooLarge = "too-large"
)

// A Row is one algorithm's result. It has figures only if its status is Done.
type Row struct {
	Algorithm string `json:"algorithm"`
	Status    string `json:"status"`
	MaxN      int    `json:"max_n"`

	Solutions *uint64 `json:"solutions,omitempty,string"`
	Tries     *uint64 `json:"tries,omitempty,string"` // the engine has neither tries nor work
	Tried     string  `json:"tried,omitempty"`        // what Tries counts: squares or boards
	Work      *uint64 `json:"work,omitempty,string"`
	Seconds   float64 `json:"seconds,omitempty"`
	Speedup   float64 `json:"speedup,omitempty"`

	// Bar is the length of the time's bar on a log scale, above 0 and at most 1.
	Bar float64 `json:"-"`
}

// Engine names the last row of a comparison.
const Engine = "checkerboard"

// Compare runs every exhaustive algorithm and then the engine on an n × n board,
// each on one thread. Each is timed with no observer and given timeout to
// finish. The algorithms that do finish run once more, observed, for their
// tries and work. It tells starting each name in turn.
func Compare(ctx context.Context, n int, timeout time.Duration, starting func(name string)) (Comparison, error) {
	c := Comparison{N: n, Timeout: timeout.Seconds()}
	for _, a := range textbook.Exhaustive() {
		starting(a.Name())
		row, err := measure(ctx, a, n, timeout)
		if err != nil {
			return Comparison{}, err
		}
		c.Rows = append(c.Rows, row)
	}
	starting(Engine)
	row := Row{Algorithm: Engine, MaxN: nqueens.MaxN}
	if err := row.measureTime(ctx, n, timeout, countWithEngine); err != nil {
		return Comparison{}, err
	}
	c.Rows = append(c.Rows, row)
	c.rank()
	return c, nil
}

func measure(ctx context.Context, a *textbook.Algorithm, n int, timeout time.Duration) (Row, error) {
	row := Row{Algorithm: a.Name(), Status: TooLarge, MaxN: a.MaxN()}
	if runtime.GOARCH == "wasm" { // In a browser, a timer cannot interrupt a running search.
		row.MaxN = WatchMaxN(a)
	}
	if n > row.MaxN {
		return row, nil
	}
	err := row.measureTime(ctx, n, timeout, a.Count)
	if err == nil && row.Status == Done {
		err = row.measureWork(ctx, n, a)
	}
	return row, err
}

func countWithEngine(ctx context.Context, n int) (uint64, error) {
	result, err := nqueens.Count(ctx, n, nqueens.CountOptions{Threads: 1})
	if err != nil {
		return 0, err
	}
	if !result.Total.IsUint64() {
		return 0, fmt.Errorf("the count %v is too large for the table", result.Total)
	}
	return result.Total.Uint64(), nil
}

// One short run would mostly measure the clock, cold caches and other programs.
// So runs are repeated in batches, and the quickest batch counts.
var shortestBatch, shortestTiming = 2 * time.Millisecond, 30 * time.Millisecond

func init() {
	if runtime.GOARCH == "wasm" { // a browser may round its clock to a whole millisecond
		shortestBatch, shortestTiming = 20*time.Millisecond, 60*time.Millisecond
	}
}

var errTimedOut = errors.New("timed out")

type counter func(ctx context.Context, n int) (uint64, error)

// measureTime sets the row's status and, if count finishes, its solutions and time.
func (r *Row) measureTime(ctx context.Context, n int, timeout time.Duration, count counter) error {
	limited, cancel := context.WithTimeoutCause(ctx, timeout, errTimedOut)
	defer cancel()
	r.Status = TimedOut
	for start := time.Now(); r.Status != Done || time.Since(start) < shortestTiming; {
		solutions, seconds, err := timeBatch(limited, n, count)
		if seconds > 0 && (r.Status != Done || seconds < r.Seconds) {
			r.Status = Done
			r.Solutions = &solutions
			r.Seconds = seconds
		}
		if errors.Is(err, errTimedOut) {
			break
		} else if err != nil {
			return err
		}
	}
	return nil
}

// timeBatch returns the mean time of the runs that finished, even if a later one failed.
func timeBatch(ctx context.Context, n int, count counter) (solutions uint64, seconds float64, err error) {
	for start, runs := time.Now(), 1; runs == 1 || time.Since(start) < shortestBatch; runs++ {
		found, err := count(ctx, n)
		if err != nil {
			return solutions, seconds, err
		}
		solutions = found
		seconds = time.Since(start).Seconds() / float64(runs)
	}
	return solutions, seconds, nil
}

// measureWork follows every step of a run, and sets the row's tries and work.
func (r *Row) measureWork(ctx context.Context, n int, a *textbook.Algorithm) error {
	var last textbook.Counts
	r.Tried = "squares"
	for step, err := range a.Steps(ctx, n) {
		if err != nil {
			return err
		}
		if step.Kind == textbook.TryBoard {
			r.Tried = "boards"
		}
		last = step.Counts
	}
	r.Tries, r.Work = &last.Tries, &last.Work
	return nil
}

// rank sets the speed-ups and bars of the rows that finished. The engine, which comes last,
// is the baseline only if nothing else finished: on a small board its time is all start-up.
func (c *Comparison) rank() {
	var baseline, slowest float64
	fastest := math.Inf(1)
	for _, row := range c.Rows {
		if row.Status != Done {
			continue
		}
		if row.Seconds > baseline && (row.Algorithm != Engine || c.Baseline == "") {
			baseline = row.Seconds
			c.Baseline = row.Algorithm
		}
		slowest, fastest = max(slowest, row.Seconds), min(fastest, row.Seconds)
	}
	origin := fastest / 2 // The scale starts below the fastest time, so that its bar is not empty.
	for i, row := range c.Rows {
		if row.Status == Done {
			c.Rows[i].Speedup = baseline / row.Seconds
			c.Rows[i].Bar = math.Log(row.Seconds/origin) / math.Log(slowest/origin)
		}
	}
}
