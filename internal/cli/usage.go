package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// explainFlagError adds a way out to the flag parser's own errors.
func explainFlagError(cmd *cobra.Command, err error) error {
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
		if unknown.GetSpecifiedName() == "json" && cmd.Flags().Lookup("format") != nil {
			return fmt.Errorf("%w; use --format json", err)
		}
		return fmt.Errorf("%w; see %s --help", err, cmd.CommandPath())
	}
	return err
}

// completeOnlyFiles stops shells from offering file names, as they do by default, wherever
// the help of cmd does not ask for a file.
func completeOnlyFiles(cmd *cobra.Command) {
	arguments, _, _ := strings.Cut(cmd.Use, "--")
	if !strings.Contains(arguments, "FILE") {
		cmd.ValidArgsFunction = cobra.NoFileCompletions
	}
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		value, _ := pflag.UnquoteUsage(flag)
		if _, hasChoices := cmd.GetFlagCompletionFunc(flag.Name); !hasChoices && !strings.EqualFold(value, "file") {
			completeFlag(cmd, flag.Name, nil)
		}
	})
}
