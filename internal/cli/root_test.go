package cli

import (
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/nqueens/nqueens/internal/testkit"
)

func TestCommandsKeepPromises(t *testing.T) {
	root := newRootCommand()
	root.InitDefaultVersionFlag()
	root.InitDefaultCompletionCmd()
	testkit.KeepsPromises(t, "commands.txt", describeCommand(root))
}

// describeCommand returns a line for cmd, for each of its flags, and for all below it.
func describeCommand(cmd *cobra.Command) []string {
	path := cmd.CommandPath()
	lines := []string{path}
	cmd.LocalFlags().VisitAll(func(flag *pflag.Flag) {
		lines = append(lines, path+" --"+flag.Name+" "+flag.Value.Type())
		if flag.Shorthand != "" {
			lines = append(lines, path+" -"+flag.Shorthand+" is --"+flag.Name)
		}
	})
	for _, child := range cmd.Commands() {
		lines = append(lines, describeCommand(child)...)
	}
	return lines
}
