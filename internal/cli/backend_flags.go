package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/nqueens/nqueens/internal/count"
)

// backendFlags say how this machine computes tasks.
type backendFlags struct {
	threads positiveFlag
	kernel  string
}

func (f *backendFlags) addTo(cmd *cobra.Command) {
	names := append([]string{"auto"}, count.Names()...)
	cmd.Flags().Var(&f.threads, "threads", "threads to use (default: every core, as far as memory allows)")
	cmd.Flags().StringVar(&f.kernel, "kernel", "auto", "code to run: "+strings.Join(names, ", "))
	// This fails only for a flag that does not exist.
	_ = cmd.RegisterFlagCompletionFunc("kernel", cobra.FixedCompletions(names, cobra.ShellCompDirectiveNoFileComp))
}

func (f *backendFlags) choose() (count.Backend, error) {
	return count.Choose(count.Options{Kernel: f.kernel, Threads: int(f.threads)})
}
