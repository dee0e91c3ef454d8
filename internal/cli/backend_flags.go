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
	threads positiveFlag
	kernel  string
	devices deviceFlag
}

func (f *backendFlags) addTo(cmd *cobra.Command) {
	cmd.Flags().Var(&f.threads, "threads", "threads to use (default: every core, as far as memory allows)")
	cmd.Flags().StringVar(&f.kernel, "kernel", "auto", "`name` of the code to run: "+joinWithOr(kernelChoices()))
	completeFlag(cmd, "kernel", kernelChoices())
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
	return count.Choose(ctx, f.kernelWithDevices(), int(f.threads))
}

// A deviceFlag is numbers from the list of nqueens info. It may be repeated.
type deviceFlag []int

// addTo adds --device, and makes cmd refuse it unless a GPU is to be used.
func (f *deviceFlag) addTo(cmd *cobra.Command, usesGPU func() bool) {
	cmd.Flags().Var(f, "device", "with --kernel gpu, numbers from nqueens info (default: every GPU)")
	cmd.PreRunE = func(*cobra.Command, []string) error {
		if len(*f) > 0 && !usesGPU() {
			return errors.New("--device needs --kernel gpu")
		}
		return nil
	}
}

func (f *deviceFlag) Type() string { return "0,2" }

func (f *deviceFlag) String() string {
	_, numbers, _ := strings.Cut(gpu.Kernel(*f...), ":")
	return numbers
}

func (f *deviceFlag) Set(text string) error {
	for word := range strings.SplitSeq(text, ",") {
		number, err := strconv.Atoi(strings.TrimSpace(word))
		if err != nil || number < 0 {
			return errors.New("it must be numbers from nqueens info, such as 0 or 0,2")
		}
		*f = append(*f, number)
	}
	return nil
}
