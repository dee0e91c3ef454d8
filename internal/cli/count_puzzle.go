package cli

import (
	"context"
	"errors"

	"github.com/spf13/cobra"
)

type puzzleFlags struct{}

func (*puzzleFlags) addTo(*cobra.Command) {}

func (*puzzleFlags) given(*cobra.Command) bool { return false }

func countCompletions(context.Context, *cobra.Command, string, *countFlags) error {
	return errors.ErrUnsupported
}
