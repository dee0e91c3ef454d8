package cli

import (
	"context"
	"errors"

	"github.com/spf13/cobra"
)

type checkpointFlags struct{}

func (*checkpointFlags) addTo(*cobra.Command) {}

func (*checkpointFlags) given(*cobra.Command) bool { return false }

func countWithCheckpoint(context.Context, *cobra.Command, int, *countFlags) error {
	return errors.ErrUnsupported
}
