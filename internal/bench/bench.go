// Package bench times counting programs against each other, as whole processes.
//
// A machine's speed drifts, so the programs take turns, and each is judged by
// the median of its runs.
package bench

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"
)

// ErrDisagree means that two runs gave different counts.
var ErrDisagree = errors.New("the counts disagree")

// Options say how to measure.
type Options struct {
	Runs    int           // of each program
	Timeout time.Duration // of one run; a program that passes it is not run again

	// Starting is called before each run, which counts from 1.
	Starting func(program string, run int)
}

// A Table is the measurements of one board size.
type Table struct {
	N     int    `json:"n"`
	Total string `json:"total,omitempty"` // what every finished run printed
	Rows  []Row  `json:"programs"`
}

// A Row is one program's measurements. If it timed out, it has no median or ratio.
type Row struct {
	Name     string    `json:"name"`
	TimedOut bool      `json:"timed_out"`
	Seconds  []float64 `json:"seconds"` // of each finished run, by the wall clock
	Median   float64   `json:"median_seconds,omitempty"`
	Ratio    float64   `json:"ratio,omitempty"` // of its median to the fastest program's
}

// Measure has the programs count the n × n board in turn.
func Measure(ctx context.Context, n int, programs []Program, opts Options) (Table, error) {
	table := Table{N: n}
	for _, p := range programs {
		table.Rows = append(table.Rows, Row{Name: p.Name, Seconds: []float64{}})
	}
	first := "" // the program that the total came from
	for run := range opts.Runs {
		for i, p := range programs {
			row := &table.Rows[i]
			if row.TimedOut {
				continue
			}
			opts.Starting(p.Name, run+1)
			count, took, err := p.run(ctx, n, opts.Timeout)
			switch {
			case errors.Is(err, errTimedOut):
				row.TimedOut = true
				continue
			case err != nil:
				return Table{}, err
			case first == "":
				first = p.Name
				table.Total = count
			case count != table.Total:
				return Table{}, fmt.Errorf("%w at n = %d: %s gives %s, and %s gives %s",
					ErrDisagree, n, first, table.Total, p.Name, count)
			}
			row.Seconds = append(row.Seconds, took.Seconds())
		}
	}
	summarize(table.Rows)
	return table, nil
}

// summarize sets the median and the ratio of each program that finished all its runs.
func summarize(rows []Row) {
	fastest := math.Inf(1)
	for i := range rows {
		if !rows[i].TimedOut {
			rows[i].Median = median(rows[i].Seconds)
			fastest = min(fastest, rows[i].Median)
		}
	}
	for i := range rows {
		rows[i].Ratio = rows[i].Median / fastest
	}
}

func median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}
