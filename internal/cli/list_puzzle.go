package cli

import (
	"github.com/spf13/cobra"

	"github.com/nqueens/nqueens/notation"
)

func listCompletions(cmd *cobra.Command, arg string, flags *listFlags) error {
	p, err := flags.puzzle.load(cmd.Context(), cmd, arg)
	if err != nil {
		return err
	}
	if err := refuseFlags(cmd, notForPuzzles, "unique", "algorithm", "threads"); err != nil {
		return err
	}
	if err := flags.output.chosen(notation.Grid).CheckSize(p.N); err != nil {
		return err
	}
	return flags.writeAll(cmd, p, p.Solutions)
}
