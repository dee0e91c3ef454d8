package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/notation"
)

type verifyFlags struct {
	input  inputFlags
	puzzle pathFlag
	all    string
	json   bool
}

func newVerifyCommand() *cobra.Command {
	var flags verifyFlags
	cmd := &cobra.Command{
		Use:   "verify [FILE]",
		Short: "Check a board, or a stream of boards",
		Long: `Check the boards in FILE, or on stdin, in any format that show reads.
The exit status is 0 only if there is at least one board and all are solutions.`,
		Example: `  echo 1 3 0 2 | nqueens verify
  nqueens verify answer.txt --puzzle nauck.param   it must also complete the puzzle
  python queens.py | nqueens verify --all 8        every solution, exactly once`,
		Args: optionalFile,
		RunE: func(cmd *cobra.Command, args []string) error {
			return verify(cmd.Context(), cmd, fileOrStdin(args), &flags)
		},
	}
	flags.input.addTo(cmd)
	cmd.Flags().Var(&flags.puzzle, "puzzle", "also check the given queens, blocks and diagonals of this puzzle")
	cmd.Flags().StringVar(&flags.all, "all", "", "check that the boards are every solution of size `N`, each exactly once")
	cmd.Flags().BoolVar(&flags.json, "json", false, "print one JSON object")
	return cmd
}

func verify(ctx context.Context, cmd *cobra.Command, path string, flags *verifyFlags) error {
	puzzle, err := flags.takePuzzle(ctx, cmd, path)
	if err != nil {
		return err
	}
	var all *census
	if cmd.Flags().Changed("all") {
		if all, err = newCensus(flags.all, puzzle); err != nil {
			return err
		}
	}
	report := &verifyReport{cmd: cmd, json: flags.json}
	for entry, err := range flags.input.scan(ctx, cmd, path) {
		if err != nil {
			return err
		}
		report.count(entry)
		switch {
		case all != nil:
			err = all.add(entry, report)
		case entry.N == 0 && puzzle == nil:
			report.judge(entry, errNoRows)
		default:
			report.judge(entry, checkEntry(entry, puzzle))
		}
		if err != nil {
			return err
		}
	}
	if all != nil {
		return all.finish(ctx, report)
	}
	return report.finish(path, puzzle != nil)
}

// errNoRows keeps [[], []], which a program prints if it saves its one list of
// rows without copying it, from passing as solutions of size 0.
var errNoRows = errors.New("it has no rows; if size 0 is meant, add --all 0")

// takePuzzle reads --puzzle, if it is given. --first-diagonals then belongs to
// that file, while --from and --base stay with the boards.
func (f *verifyFlags) takePuzzle(ctx context.Context, cmd *cobra.Command, boardsPath string) (*nqueens.Puzzle, error) {
	switch {
	case f.puzzle == "":
		return nil, nil
	case f.puzzle == "-" && boardsPath == "-":
		return nil, errors.New("the puzzle and the boards cannot both come from stdin; name a file for one")
	}
	own := inputFlags{notation.ReadOptions{XMeans: f.input.opts.XMeans, FirstDiagonals: f.input.opts.FirstDiagonals}}
	f.input.opts.FirstDiagonals = nil
	puzzle, err := own.readPuzzle(ctx, cmd, string(f.puzzle))
	return &puzzle, err
}

// checkEntry returns why entry is no solution, or does not complete puzzle if that is not nil.
func checkEntry(entry notation.Entry, puzzle *nqueens.Puzzle) error {
	if cols, ok := entry.Columns(); ok && puzzle == nil {
		return nqueens.VerifyColumns(entry.N, cols)
	}
	_, err := solutionIn(entry, puzzle)
	return err
}

// solutionIn is checkEntry for callers who need the board.
func solutionIn(entry notation.Entry, puzzle *nqueens.Puzzle) (b nqueens.Board, err error) {
	if puzzle != nil && puzzle.N != entry.N {
		return nil, wrongSize(entry, puzzle.N)
	}
	own := nqueens.Puzzle{N: entry.N}
	if cols, ok := entry.Columns(); ok {
		b = slices.AppendSeq(make(nqueens.Board, 0, entry.N), cols)
	} else {
		own = entry.Puzzle()
		if b, err = own.Board(); err != nil {
			return nil, err
		}
		// A board may bring blocked squares of its own.
		if err := own.Verify(b); err != nil || puzzle == nil {
			return b, err
		}
	}
	return b, cmp.Or(puzzle, &own).Verify(b)
}

// wrongSize also explains a bare total, such as LeetCode 52's answer, which reads as an empty board.
func wrongSize(entry notation.Entry, want int) error {
	if _, ok := entry.Columns(); !ok && entry.N > 0 && len(entry.Puzzle().Queens) == 0 {
		return fmt.Errorf("it has size %d, not %d, and no queens; a number alone is read as a size", entry.N, want)
	}
	return fmt.Errorf("it has size %d, not %d", entry.N, want)
}
