package gpu

import (
	"cmp"
	"context"
	"runtime"

	"github.com/nqueens/nqueens/internal/count"
	"github.com/nqueens/nqueens/internal/count/checkerboard"
	"github.com/nqueens/nqueens/internal/count/opencl"
)

// workersPerDevice lets one worker prepare a task while the others use the device's queues.
const workersPerDevice = opencl.Queues + 1

// A backend spreads its workers over some devices.
type backend struct {
	devices  []opencl.Device
	sessions [][checkerboard.MaxN + 1]session // by index of the device, and by board size
	threads  int                              // for the CPU's part of the work; 0 for the cores that the workers leave
}

func open(numbers []int, threads int) (count.Backend, error) {
	devices, err := opencl.Choose(numbers)
	if err != nil {
		return nil, err
	}
	return &backend{devices, make([][checkerboard.MaxN + 1]session, len(devices)), threads}, nil
}

func (*backend) Name() string                     { return count.GPU }
func (b *backend) Workers([]checkerboard.Box) int { return workersPerDevice * len(b.devices) }

// Memory is a rough allowance for the driver and its compiler. The device's own memory is not included.
func (*backend) Memory([]checkerboard.Box) uint64 { return 300e6 / workersPerDevice }

func (b *backend) HelperThreads() int {
	return cmp.Or(b.threads, max(runtime.GOMAXPROCS(0)-b.Workers(nil), 1))
}

// NewWorker needs an empty board, since the device's kernels cannot avoid a puzzle's forbidden squares.
func (b *backend) NewWorker(
	ctx context.Context, i int, squares *checkerboard.Squares, _ []checkerboard.Box,
) (count.Worker, error) {
	device := i % len(b.devices)
	s := &b.sessions[device][squares.N]
	if err := s.join(ctx, b.devices[device], squares.N); err != nil {
		return nil, err
	}
	return s, nil
}
