package cli

import (
	"errors"
	"fmt"
	"iter"

	"github.com/spf13/cobra"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/internal/grade"
	"github.com/nqueens/nqueens/notation"
)

func newShowCommand() *cobra.Command {
	var input inputFlags
	var output outputFlags
	cmd := &cobra.Command{
		Use:   "show [FILE]",
		Short: "Convert boards to another format, or draw them",
		Long: `Convert the boards in FILE, or on stdin, to another format (default grid).
It reads grids, lists of columns, LeetCode output, JSON, FEN, squares, Essence,
MiniZinc, XCSP3, ASP and SAT models, and refuses a conversion that would lose
something. Formats dimacs, minizinc and essence are for other solvers.
Pictures mark queens that attack each other; for text they are named on stderr.`,
		Example: `  echo 1 3 0 2 | nqueens show
  nqueens show board.csv --format fen
  nqueens show puzzle.param -o puzzle.svg
  nqueens show puzzle.param --format dimacs | cadical`,
		Args: optionalFile,
		RunE: func(cmd *cobra.Command, args []string) error {
			return show(cmd, filesOrStdin(args)[0], &input, &output)
		},
	}
	output.addTo(cmd)
	input.addTo(cmd)
	return cmd
}

func show(cmd *cobra.Command, path string, input *inputFlags, output *outputFlags) error {
	if err := output.path.refuseInputs(path); err != nil {
		return err
	}
	var notes attackNotes
	boards := 0
	drawsAttacks := output.draws()
	err := output.write(cmd, notation.Grid, 0, func(w *notation.Writer) error {
		in := openInterruptibly(cmd.Context(), cmd, path)
		defer in.Close()
		for entry, err := range notation.Scan(in, input.opts) {
			if err != nil {
				return inFile(path, err)
			}
			boards++
			if err := writeEntry(w, entry); err != nil {
				return fmt.Errorf("board %d, line %d: %w", boards, entry.Line, err)
			}
			if !drawsAttacks {
				notes.add(boards, entry)
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	if boards == 0 {
		notes = append(notes, inputName(path)+" holds no board")
	}
	for _, note := range notes {
		cmd.PrintErrln(note)
	}
	return nil
}

func writeEntry(w *notation.Writer, entry notation.Entry) error {
	if cols, ok := entry.Columns(); ok {
		return w.WriteColumns(entry.N, cols)
	}
	return w.WritePuzzle(entry.Puzzle())
}

// attackNotes name the first attacks, for formats that have no way to mark them.
type attackNotes []string

func (notes *attackNotes) add(number int, entry notation.Entry) {
	if len(*notes) > grade.MaxFaults {
		return
	}
	for attack := range attacksIn(entry) {
		if len(*notes) == grade.MaxFaults {
			*notes = append(*notes, "and more")
			return
		}
		*notes = append(*notes, grade.DescribeFault(number, entry, attack))
	}
}

// attacksIn yields only the first attack of a board that is too large to hold as a puzzle.
func attacksIn(entry notation.Entry) iter.Seq[nqueens.Attack] {
	const maxHeld = 1_000_000
	cols, ok := entry.Columns()
	if !ok || entry.N <= maxHeld {
		return entry.Puzzle().Attacks()
	}
	return func(yield func(nqueens.Attack) bool) {
		if attack, ok := errors.AsType[nqueens.Attack](nqueens.VerifyColumns(entry.N, cols)); ok {
			yield(attack)
		}
	}
}
