package cli

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/nqueens/nqueens/gpu"
	"github.com/nqueens/nqueens/internal/await"
	"github.com/nqueens/nqueens/internal/count"
	"github.com/nqueens/nqueens/internal/count/cpu/kernel"
	"github.com/nqueens/nqueens/internal/count/plan"
)

type info struct {
	Version      string       `json:"version"`
	Go           string       `json:"go"`
	Platform     string       `json:"platform"`
	Cores        int          `json:"cores"`
	Features     []string     `json:"cpu_features"`
	Kernels      []string     `json:"kernels"`
	PlanVersion  int          `json:"plan_version"`
	Devices      []gpu.Device `json:"devices"`
	DevicesError string       `json:"devices_error,omitempty"`
}

func newInfoCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:     "info",
		Short:   "Show the version, the CPU's features, the kernels that run here and the GPUs",
		Example: "  nqueens info",
		Args:    noArguments("see nqueens info --help"),
		RunE: func(cmd *cobra.Command, _ []string) error {
			i := info{
				Version: version(), Go: runtime.Version(), Platform: runtime.GOOS + "/" + runtime.GOARCH,
				Cores: runtime.GOMAXPROCS(0), Features: kernel.Features(), Kernels: kernel.UsableNames(),
				PlanVersion: plan.Version, Devices: []gpu.Device{},
			}
			i.addDevices(cmd.Context())
			if err := context.Cause(cmd.Context()); err != nil {
				return err
			}
			return printAnswer(cmd.OutOrStdout(), asJSON, i, i.text())
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print one JSON object")
	return cmd
}

// addDevices never fails, since a machine without OpenCL is nothing unusual.
func (i *info) addDevices(ctx context.Context) {
	devices, err := await.Call(ctx, gpu.Devices)
	if err != nil {
		i.DevicesError = err.Error()
	}
	i.Devices = append(i.Devices, devices...)
	if slices.ContainsFunc(devices, func(d gpu.Device) bool { return d.IsGPU && d.Unfit == "" }) {
		i.Kernels = append(i.Kernels, count.GPU)
	}
}

func (i *info) text() string {
	var out strings.Builder
	fmt.Fprintf(&out, "version   %s (%s, %s)\n", i.Version, i.Go, i.Platform)
	fmt.Fprintf(&out, "cores     %d\n", i.Cores)
	fmt.Fprintf(&out, "features  %s\n", cmp.Or(strings.Join(i.Features, " "), "none that a kernel uses"))
	fmt.Fprintf(&out, "kernels   %s\n", strings.Join(i.Kernels, " "))
	fmt.Fprintf(&out, "plan      %d\n", i.PlanVersion)
	for _, d := range i.Devices {
		note := ""
		if d.Unfit != "" {
			note = "; cannot count, since " + d.Unfit
		} else if !d.IsGPU || d.LeftOut != "" {
			note = "; " + cmp.Or(d.LeftOut, "not a GPU") + ", so used only if --device names it"
		}
		fmt.Fprintf(&out, "device %-2d %s, %.1f GB, %s%s\n", d.Number, d.Name, float64(d.Memory)/1e9, d.Driver, note)
	}
	if i.DevicesError != "" {
		fmt.Fprintf(&out, "devices   %s\n", i.DevicesError)
	}
	return out.String()
}
