package lesson

import (
	"context"
	"errors"
	"time"

	"github.com/nqueens/nqueens/textbook"
)

// A LocalComparison is the table of how each local search fares on one board, over many seeds.
type LocalComparison struct {
	N        int        `json:"n"`
	Seed     uint64     `json:"seed,string"` // of the first run; the others follow it
	Runs     int        `json:"runs,string"` // asked of each search
	Restarts int        `json:"restarts"`    // allowed in each run
	Timeout  float64    `json:"timeout_seconds"`
	Rows     []LocalRow `json:"algorithms"`
}

// A LocalRow sums up the runs of one search that finished. If its status is TimedOut,
// they are fewer than were asked for. A mean is nil if it would be over no runs.
type LocalRow struct {
	Algorithm string `json:"algorithm"`
	Sideways  int    `json:"sideways,omitempty"`
	Status    string `json:"status"`
	MaxN      int    `json:"max_n"`

	Runs        int      `json:"runs,string"`
	Solved      int      `json:"solved,string"`
	SuccessRate *float64 `json:"success_rate,omitempty"`      // from 0 to 1
	StepsSolved *float64 `json:"steps_when_solved,omitempty"` // the mean over the runs that found a solution
	StepsStuck  *float64 `json:"steps_when_stuck,omitempty"`  // the mean over the others
	Seconds     *float64 `json:"seconds,omitempty"`           // the mean over all
}

// CompareLocal runs each local search from the seeds opts.Seed, opts.Seed + 1 and so on,
// for so many runs or until timeout. Hill climbing has a row without sideways moves, and
// one with opts.Sideways if that is not 0. It tells starting each name in turn.
func CompareLocal(
	ctx context.Context, n, runs int, opts textbook.LocalOptions, timeout time.Duration, starting func(name string),
) (LocalComparison, error) {
	c := LocalComparison{N: n, Seed: opts.Seed, Runs: runs, Restarts: opts.MaxStarts - 1, Timeout: timeout.Seconds()}
	for _, search := range textbook.LocalSearches() {
		sidewaysLimits := []int{0}
		if TakesSideways(search) && opts.Sideways > 0 {
			sidewaysLimits = append(sidewaysLimits, opts.Sideways)
		}
		for _, sideways := range sidewaysLimits {
			starting(search.Name())
			run := LocalTrace{Search: search, N: n, Options: opts}
			run.Options.Sideways = sideways
			row, err := measureLocal(ctx, run, runs, timeout)
			if err != nil {
				return LocalComparison{}, err
			}
			c.Rows = append(c.Rows, row)
		}
	}
	return c, nil
}

// TakesSideways reports whether a search heeds the option Sideways.
func TakesSideways(search *textbook.LocalSearch) bool { return search.Name() == "hill-climbing" }

func measureLocal(ctx context.Context, run LocalTrace, runs int, timeout time.Duration) (LocalRow, error) {
	row := LocalRow{Algorithm: run.Search.Name(), Sideways: run.Options.Sideways, Status: Done, MaxN: run.Search.MaxN()}
	if run.N > row.MaxN {
		row.Status = TooLarge
		return row, nil
	}
	limited, cancel := context.WithTimeoutCause(ctx, timeout, errTimedOut)
	defer cancel()
	var stepsSolved, stepsStuck, seconds float64
	for start := time.Now(); row.Runs < runs; run.Options.Seed++ {
		end, err := run.Run(limited, func(uint64, *textbook.LocalStep) error { return nil })
		if errors.Is(err, errTimedOut) {
			row.Status = TimedOut
			break
		} else if err != nil {
			return row, err
		}
		row.Runs++
		seconds = time.Since(start).Seconds()
		if end.Solved {
			row.Solved++
			stepsSolved += float64(end.Steps)
		} else {
			stepsStuck += float64(end.Steps)
		}
	}
	row.SuccessRate = mean(float64(row.Solved), row.Runs)
	row.Seconds = mean(seconds, row.Runs)
	row.StepsSolved, row.StepsStuck = mean(stepsSolved, row.Solved), mean(stepsStuck, row.Runs-row.Solved)
	return row, nil
}

func mean(sum float64, count int) *float64 {
	if count == 0 {
		return nil
	}
	return new(sum / float64(count))
}
