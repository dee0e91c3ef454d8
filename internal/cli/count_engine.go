package cli

import (
	"context"
	"errors"

	"github.com/spf13/cobra"
)

// engineFlags say how this machine computes tasks.
type engineFlags struct {
	threads positiveFlag
	kernel  string
}

func (f *engineFlags) addTo(cmd *cobra.Command) {
	cmd.Flags().Var(&f.threads, "threads", "threads to use (default: every core, as far as memory allows)")
	cmd.Flags().StringVar(&f.kernel, "kernel", "auto", "vector code to run: auto, avx512, avx2 or go")
}

func countWithEngine(context.Context, *cobra.Command, int, *countFlags) error {
	return errors.ErrUnsupported
}
