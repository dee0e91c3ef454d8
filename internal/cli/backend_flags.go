package cli

import (
	"context"
	"errors"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/nqueens/nqueens/gpu"
	"github.com/nqueens/nqueens/internal/count"
)

// backendFlags say how this machine computes tasks.
type backendFlags struct {
	threads int
	kernel  string
	devices deviceList
}

func (f *backendFlags) addTo(cmd *cobra.Command) {
	cmd.Flags().Var(positiveFlag(&f.threads), "threads",
		"threads to use (default: every core, as far as memory allows)")
	f.kernel = "auto"
	addChoiceFlag(cmd, nameFlag(&f.kernel), "kernel", "the code to run: ", kernelChoices())
	f.devices.addTo(cmd, f.usesGPU)
}

func kernelChoices() []string { return append([]string{"auto"}, count.Names()...) }

func (f *backendFlags) usesGPU() bool { return strings.EqualFold(f.kernel, count.GPU) }

// kernelWithDevices returns --kernel and --device in the one string that the library takes.
func (f *backendFlags) kernelWithDevices() string {
	if f.usesGPU() {
		return gpu.Kernel(f.devices...)
	}
	return strings.ToLower(f.kernel)
}

func (f *backendFlags) choose(ctx context.Context) (count.Backend, error) {
	return count.Choose(ctx, f.kernelWithDevices(), f.threads)
}

// A deviceList holds numbers from the list of nqueens info.
type deviceList []int

// addTo adds --device, which may be repeated, and makes cmd refuse it unless a GPU is to be used.
func (d *deviceList) addTo(cmd *cobra.Command, usesGPU func() bool) {
	value := flagValue[deviceList]{d, "0,2", d.withMore}
	cmd.Flags().Var(value, "device", "with --kernel gpu, numbers from nqueens info (default: the GPUs that it does not leave out)")
	cmd.PreRunE = func(*cobra.Command, []string) error {
		if len(*d) > 0 && !usesGPU() {
			return errors.New("--device needs --kernel gpu")
		}
		return nil
	}
}

// withMore returns the list with the numbers in text added.
func (d *deviceList) withMore(text string) (deviceList, error) {
	list := *d
	for word := range strings.SplitSeq(text, ",") {
		number, err := strconv.Atoi(strings.TrimSpace(word))
		if err != nil || number < 0 {
			return nil, errors.New("it must be numbers from nqueens info, such as 0 or 0,2")
		}
		list = append(list, number)
	}
	return list, nil
}

// String writes the list as --device takes it, for the command that resumes a count.
func (d deviceList) String() string { return strings.TrimPrefix(gpu.Kernel(d...), count.GPU+":") }
