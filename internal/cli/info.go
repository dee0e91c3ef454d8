package cli

import (
	"fmt"
	"runtime"
	"strings"

	"github.com/spf13/cobra"

	"github.com/nqueens/nqueens/internal/count/cpu/kernel"
	"github.com/nqueens/nqueens/internal/count/plan"
)

type info struct {
	Version     string   `json:"version"`
	Go          string   `json:"go"`
	Platform    string   `json:"platform"`
	Cores       int      `json:"cores"`
	Features    []string `json:"cpu_features"`
	Kernels     []string `json:"kernels"`
	PlanVersion int      `json:"plan_version"`
}

func newInfoCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:     "info",
		Short:   "Show the version, the CPU's features and the kernels that run here",
		Example: "  nqueens info",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			i := info{
				Version: version(), Go: runtime.Version(), Platform: runtime.GOOS + "/" + runtime.GOARCH,
				Cores: runtime.GOMAXPROCS(0), Features: kernel.Features(), Kernels: kernel.UsableNames(), PlanVersion: plan.Version,
			}
			if asJSON {
				return printJSON(cmd.OutOrStdout(), i)
			}
			features := strings.Join(i.Features, " ")
			if features == "" {
				features = "none that a kernel uses"
			}
			_, err := fmt.Fprintf(cmd.OutOrStdout(), "version   %s (%s, %s)\ncores     %d\nfeatures  %s\nkernels   %s\nplan      %d\n",
				i.Version, i.Go, i.Platform, i.Cores, features, strings.Join(i.Kernels, " "), i.PlanVersion)
			return err
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print one JSON object")
	return cmd
}
