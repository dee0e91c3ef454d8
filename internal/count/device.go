package count

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/nqueens/nqueens/internal/await"
	"github.com/nqueens/nqueens/internal/count/plan"
)

// GPU is the name of the back end that package gpu provides.
const GPU = "gpu"

// OpenGPU makes that back end for some devices, or for none on every GPU. Package gpu sets
// it when it is imported, so that other programs do not link the code that loads a driver.
// The back end needs to compute only the checkerboard's tasks.
var OpenGPU = func([]int) (Backend, error) {
	return nil, errors.New(`kernel gpu needs the program to import "github.com/nqueens/nqueens/gpu"`)
}

// WithDevices returns a kernel's name with the numbers of its devices, such as "gpu:0,2".
func WithDevices(name string, devices []int) string {
	separator := ":"
	for _, number := range devices {
		name, separator = name+separator+strconv.Itoa(number), ","
	}
	return name
}

// parseDevices is the inverse of [WithDevices].
func parseDevices(kernel string) (devices []int, err error) {
	_, list, found := strings.Cut(kernel, ":")
	if !found {
		return nil, nil
	}
	for text := range strings.SplitSeq(list, ",") {
		number, err := strconv.Atoi(text)
		if err != nil {
			return nil, fmt.Errorf("kernel %q must be gpu, or have numbers of devices as in gpu:0,2", kernel)
		}
		if slices.Contains(devices, number) {
			return nil, fmt.Errorf("device %d is named twice", number)
		}
		devices = append(devices, number)
	}
	return devices, nil
}

func chooseGPU(ctx context.Context, opts Options) (Backend, error) {
	devices, err := parseDevices(opts.Kernel)
	if err != nil {
		return nil, err
	}
	backend, err := await.Call(ctx, func() (Backend, error) { return OpenGPU(devices) })
	if err != nil {
		return nil, err
	}
	return OnDevice(backend, opts.Threads), nil
}

// OnDevice completes a back end that computes only the checkerboard's tasks. Its workers
// never see those of the self-check. [Run] gives them to so many threads of the CPU, or
// for 0 to the cores that the workers leave.
func OnDevice(b Backend, threads int) Backend { return deviceBackend{b, threads} }

type deviceBackend struct {
	Backend
	threads int
}

func (b deviceBackend) NewWorker(ctx context.Context, p *plan.Plan, i int) (Worker, error) {
	w, err := b.Backend.NewWorker(ctx, p, i)
	return checkingWorker{w, p}, err
}

// LeavesToCPU reports whether the CPU computes a task in place of b.
func LeavesToCPU(b Backend, p *plan.Plan, task int) bool {
	_, isDevice := b.(deviceBackend)
	return isDevice && p.IsCheck(task)
}

// KernelOf names what computes a task that is given to b. The self-check is written in plain Go.
func KernelOf(b Backend, p *plan.Plan, task int) string {
	if LeavesToCPU(b, p, task) {
		return "go"
	}
	return b.Name()
}
