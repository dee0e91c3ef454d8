package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/internal/grade"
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
	opts := grade.Options{Name: inputName(path), Puzzle: puzzle}
	if cmd.Flags().Changed("all") {
		n, err := parseSize(flags.all, nqueens.MaxN)
		if err != nil {
			return fmt.Errorf("--all: %w", err)
		}
		opts.All = &n
	}
	if !flags.json {
		// If stdout is gone, the exit status still has to give the verdict.
		opts.OnFault = func(fault string) { _, _ = fmt.Fprintln(cmd.OutOrStdout(), fault) }
	}
	report, err := grade.Check(ctx, flags.input.scan(ctx, cmd, path), opts)
	switch {
	case err != nil:
		return err
	case flags.json:
		err = printJSON(cmd.OutOrStdout(), report)
	case report.Valid:
		_, err = fmt.Fprintln(cmd.OutOrStdout(), "ok:", report.Verdict)
	}
	if !report.Valid {
		return answerIsNo(errors.New(report.Verdict))
	}
	return err
}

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
	puzzle, err := own.readPosition(ctx, cmd, string(f.puzzle))
	return &puzzle, err
}
