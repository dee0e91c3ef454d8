package cli

import (
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/nqueens/nqueens/notation"
)

// describeSharedBase changes the help of --base, for a command that calls shareBase.
func describeSharedBase(cmd *cobra.Command) {
	cmd.Flags().Lookup("base").Usage = "the number of the first row and column, in the file and in --format cols: 0 or 1"
}

// shareBase makes --base apply to the output as well as to the files, if the format is cols.
// Other formats either have no numbers, or fix their base for the programs that read them.
func shareBase(f *puzzleFlags, output *outputFlags, args []string) error {
	opts := &f.input.opts
	hasNumbers := func(text string) bool { return strings.ContainsAny(text, ",=") }
	switch {
	case opts.Base == nil:
		return nil
	case output.format != notation.Cols && slices.ContainsFunc(args, isSize):
		return errors.New("--base applies to a file and to --format cols; other formats have no numbers, " +
			"or a fixed base, which for JSON is 0")
	case output.format != notation.Cols:
		return nil
	case *opts.Base == 1 && slices.ContainsFunc(slices.Concat(f.queens, f.blocks, f.diagonals), hasNumbers):
		return errors.New("with --base 1 it is unclear whether the rows and columns of --queen, --block and " +
			"--exclude-diagonal count from 0; name their squares as in chess, such as b4 or a1-h8")
	}
	output.base = *opts.Base
	opts.BaseIsOptional = true // The flag has a use even if the file is a grid.
	return opts.Validate()
}
