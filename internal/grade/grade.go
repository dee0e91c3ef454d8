// Package grade judges a stream of boards, such as the output of a student's
// program. It finds the boards that are not solutions, and can check that the
// stream holds every solution exactly once.
package grade

import (
	"context"
	"fmt"
	"iter"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/notation"
)

// MaxFaults is the number of faults that are named one by one.
const MaxFaults = 20

// Options say what a stream is checked for.
type Options struct {
	Name    string          // what the verdict calls the stream
	Puzzle  *nqueens.Puzzle // if not nil, each board must complete it
	All     *int            // if not nil, the stream must hold every solution of this size exactly once
	OnFault func(string)    // receives each named fault as soon as it is found
}

// A Report is what [Check] found.
type Report struct {
	Valid   bool     `json:"valid"`
	Boards  int      `json:"boards,string"`
	Verdict string   `json:"verdict"`
	Faults  []string `json:"faults,omitempty"`
}

// A grader holds the state of one check.
type grader struct {
	Options
	Report
	invalid    int
	minN, maxN int
	seen       []seenBoard
}

// Check reads entries to their end and judges them. A wrong board is not an error, but unreadable input is.
func Check(ctx context.Context, entries iter.Seq2[notation.Entry, error], opts Options) (Report, error) {
	if opts.All != nil && opts.Puzzle != nil && opts.Puzzle.N != *opts.All {
		return Report{}, fmt.Errorf("--all is %d, but the puzzle has size %d", *opts.All, opts.Puzzle.N)
	}
	g := grader{Options: opts}
	for entry, err := range entries {
		if err == nil {
			err = g.add(entry)
		}
		if err != nil {
			return Report{}, err
		}
	}
	if g.All != nil {
		err := g.checkCompleteness(ctx)
		return g.Report, err
	}
	g.Valid, g.Verdict = g.Boards > 0 && g.invalid == 0, g.verdict()
	return g.Report, nil
}

func (g *grader) add(entry notation.Entry) error {
	g.Boards++
	if g.Boards == 1 {
		g.minN = entry.N
	}
	g.minN, g.maxN = min(g.minN, entry.N), max(g.maxN, entry.N)
	if g.All == nil {
		g.record(entry, checkEntry(entry, g.Puzzle))
		return nil
	}
	b, fault := solutionIn(entry, g.target())
	g.record(entry, fault)
	if fault != nil {
		return nil
	}
	return g.remember(b, entry.Line)
}

// record counts entry as invalid unless fault is nil.
func (g *grader) record(entry notation.Entry, fault error) {
	if fault == nil {
		return
	}
	g.invalid++
	if len(g.Faults) < MaxFaults {
		g.name(DescribeFault(g.Boards, entry, fault))
	}
}

func (g *grader) name(fault string) {
	g.Faults = append(g.Faults, fault)
	if g.OnFault != nil {
		g.OnFault(fault)
	}
}

func (g *grader) verdict() string {
	one, many := "a solution", "solutions"
	if g.Puzzle != nil {
		one, many = "a completion of the puzzle", "completions of the puzzle"
	}
	switch {
	case g.Boards == 0:
		return g.Name + " holds no board"
	case g.Boards == 1 && g.invalid == 0:
		return "the board is " + one
	case g.Boards == 1:
		return "the board is not " + one
	case g.invalid == 0 && g.minN < g.maxN:
		return fmt.Sprintf("all %d boards are %s, but their sizes differ, from %d to %d", g.Boards, many, g.minN, g.maxN)
	case g.invalid == 0:
		return fmt.Sprintf("all %d boards are %s", g.Boards, many)
	case g.invalid == 1:
		return fmt.Sprintf("1 of %d boards is not %s", g.Boards, one)
	}
	return fmt.Sprintf("%d of %d boards are not %s", g.invalid, g.Boards, many)
}
