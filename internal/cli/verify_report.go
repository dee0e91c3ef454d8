package cli

import (
	"errors"
	"fmt"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/notation"
)

// A verifyReport prints the first faults as they are found, and counts them all.
type verifyReport struct {
	cmd    *cobra.Command
	json   bool
	boards int
	bad    int
	faults []string

	smallest, largest int // sizes
}

const mostFaultsNamed = 20

func (r *verifyReport) count(entry notation.Entry) {
	if r.boards++; r.boards == 1 {
		r.smallest = entry.N
	}
	r.smallest, r.largest = min(r.smallest, entry.N), max(r.largest, entry.N)
}

func (r *verifyReport) judge(entry notation.Entry, fault error) {
	if fault == nil {
		return
	}
	if r.bad++; r.hasRoom() {
		r.name(describeFault(r.boards, entry, fault))
	}
}

func (r *verifyReport) hasRoom() bool { return len(r.faults) < mostFaultsNamed }

func (r *verifyReport) name(fault string) {
	if r.faults = append(r.faults, fault); !r.json {
		// If stdout is gone, the exit status still has to give the verdict.
		_, _ = fmt.Fprintln(r.cmd.OutOrStdout(), fault)
	}
}

func (r *verifyReport) finish(path string, hasPuzzle bool) error {
	one, many := "a solution", "solutions"
	if hasPuzzle {
		one, many = "a completion of the puzzle", "completions of the puzzle"
	}
	switch {
	case r.boards == 0:
		return r.conclude(false, holdsNoBoard(path).Error())
	case r.boards == 1 && r.bad == 0:
		return r.conclude(true, "the board is "+one)
	case r.boards == 1:
		return r.conclude(false, "the board is not "+one)
	case r.bad == 0 && r.smallest < r.largest:
		return r.conclude(true, fmt.Sprintf("all %d boards are %s, but their sizes differ, from %d to %d", r.boards, many, r.smallest, r.largest))
	case r.bad == 0:
		return r.conclude(true, fmt.Sprintf("all %d boards are %s", r.boards, many))
	case r.bad == 1:
		return r.conclude(false, fmt.Sprintf("1 of %d boards is not %s", r.boards, one))
	}
	return r.conclude(false, fmt.Sprintf("%d of %d boards are not %s", r.bad, r.boards, many))
}

func (r *verifyReport) conclude(valid bool, verdict string) (err error) {
	if r.json {
		err = printJSON(r.cmd.OutOrStdout(), struct {
			Valid   bool     `json:"valid"`
			Boards  string   `json:"boards"`
			Verdict string   `json:"verdict"`
			Faults  []string `json:"faults,omitempty"`
		}{valid, strconv.Itoa(r.boards), verdict, r.faults})
	} else if valid {
		_, err = fmt.Fprintln(r.cmd.OutOrStdout(), "ok:", verdict)
	}
	if !valid {
		return answerIsNo(errors.New(verdict))
	}
	return err
}

func boardName(number int, entry notation.Entry) string {
	return fmt.Sprintf("board %d, line %d", number, entry.Line)
}

func describeFault(number int, entry notation.Entry, fault error) string {
	return fmt.Sprintf("%s: %v", boardName(number, entry), withChessNames(fault, entry.N))
}

// withChessNames gives the squares of an attack both ways, since a file may use either.
func withChessNames(err error, n int) error {
	if attack, ok := errors.AsType[nqueens.Attack](err); ok {
		return fmt.Errorf("%w (%s and %s)", err, notation.SquareName(attack.A, n), notation.SquareName(attack.B, n))
	}
	return err
}
