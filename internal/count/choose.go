package count

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/nqueens/nqueens/internal/await"
	"github.com/nqueens/nqueens/internal/count/cpu/kernel"
)

// GPU is the name of the back end that package gpu provides.
const GPU = "gpu"

// OpenGPU makes that back end for some devices, or for none on every GPU, with a number of
// helper threads. Package gpu sets it when it is imported, so that other programs do not link
// the code that loads a driver.
var OpenGPU = func([]int, int) (Backend, error) {
	return nil, errors.New(`kernel gpu needs the program to import "github.com/nqueens/nqueens/gpu"`)
}

// Names lists every back end, whether or not it can run here.
func Names() []string { return append(kernel.Names(), GPU) }

// IsGPU reports whether a name is "gpu", alone or with devices as in "gpu:0,2".
func IsGPU(name string) bool { return name == GPU || strings.HasPrefix(name, GPU+":") }

// Choose returns the back end with one of the [Names], or for "" and "auto" the CPU's fastest.
// It uses so many threads of the CPU, or for 0 every core as far as memory allows.
// Only a GPU can take long enough for ctx to matter.
func Choose(ctx context.Context, name string, threads int) (Backend, error) {
	if threads < 0 {
		return nil, fmt.Errorf("thread count %d must be 1 or more, or 0 for every core", threads)
	}
	if IsGPU(name) {
		devices, err := parseDevices(name)
		if err != nil {
			return nil, err
		}
		return await.Call(ctx, func() (Backend, error) { return OpenGPU(devices, threads) })
	}
	for _, b := range CPUs(threads) {
		if name == b.Name() || name == "auto" || name == "" {
			return b, nil
		}
	}
	if slices.Contains(Names(), name) {
		usable := strings.Join(kernel.UsableNames(), ", ")
		return nil, fmt.Errorf("kernel %q cannot run on this CPU or build; use auto or one of: %s", name, usable)
	}
	return nil, fmt.Errorf("kernel %q must be auto or one of: %s", name, strings.Join(Names(), ", "))
}

// parseDevices returns the numbers in a name such as "gpu:0,2".
func parseDevices(name string) (devices []int, err error) {
	_, list, found := strings.Cut(name, ":")
	if !found {
		return nil, nil
	}
	for text := range strings.SplitSeq(list, ",") {
		number, err := strconv.Atoi(text)
		if err != nil {
			return nil, fmt.Errorf("kernel %q must be gpu, or have numbers of devices as in gpu:0,2", name)
		}
		if slices.Contains(devices, number) {
			return nil, fmt.Errorf("device %d is named twice", number)
		}
		devices = append(devices, number)
	}
	return devices, nil
}
