package cli

import (
	"context"
	"errors"

	"github.com/spf13/cobra"
)

type algorithmFlag struct{}

func (*algorithmFlag) addTo(*cobra.Command) {}

func countWithAlgorithm(context.Context, *cobra.Command, int, *countFlags) error {
	return errors.ErrUnsupported
}
