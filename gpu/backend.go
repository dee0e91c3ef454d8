package gpu

import (
	"cmp"
	"context"
	"runtime"
	"slices"

	"github.com/nqueens/nqueens/internal/count"
	"github.com/nqueens/nqueens/internal/count/checkerboard"
	"github.com/nqueens/nqueens/internal/count/opencl"
)

const (
	// workersPerDevice lets one worker prepare a task while the others use the device's queues.
	workersPerDevice = opencl.Queues + 1
	// driverBytes is a rough allowance of main memory for a device's driver and its compiler.
	driverBytes = 300e6
	// leastDeviceBytes is the least memory to give a device. Its lists then hold a class of any board.
	leastDeviceBytes = 1e9
)

// A backend spreads its workers over some devices.
type backend struct {
	devices  []opencl.Device // those that were chosen, and then the spares
	chosen   int
	areNamed bool
	sessions [][checkerboard.MaxN + 1]session // by index of the device, and by board size
	threads  int                              // for the CPU's part of the work; 0 for the cores that the workers leave
}

func open(numbers []int, threads int) (count.Backend, error) {
	chosen, spares, err := opencl.Choose(numbers)
	if err != nil {
		return nil, err
	}
	devices := slices.Concat(chosen, spares)
	// An integrated GPU reports the host's memory as its own, whatever this process may use of that.
	share := count.MemoryLimit().Usable() / uint64(len(chosen))
	for i, d := range devices {
		if d.SharesMemory {
			devices[i].Memory = min(d.Memory, max(share, driverBytes+leastDeviceBytes)-driverBytes)
		}
	}
	sessions := make([][checkerboard.MaxN + 1]session, len(devices))
	return &backend{devices, len(chosen), len(numbers) > 0, sessions, threads}, nil
}

func (*backend) Name() string                     { return count.GPU }
func (b *backend) Workers([]checkerboard.Box) int { return workersPerDevice * b.chosen }

// Memory includes the memory of those devices that take it from the host.
func (b *backend) Memory(largest []checkerboard.Box) (bytes uint64) {
	for _, d := range b.devices[:b.chosen] {
		bytes += driverBytes
		if d.SharesMemory {
			bytes += d.Needs(largest)
		}
	}
	return bytes / uint64(b.Workers(largest))
}

func (b *backend) DeviceMemory(largest []checkerboard.Box) (bytes uint64) {
	for _, d := range b.devices[:b.chosen] {
		bytes = max(bytes, d.Needs(largest))
	}
	return bytes
}

func (b *backend) HelperThreads() int {
	return cmp.Or(b.threads, max(runtime.GOMAXPROCS(0)-b.Workers(nil), 1))
}

// NewWorker needs an empty board, since the device's kernels cannot avoid a puzzle's forbidden squares.
// If its own device cannot start and was not named, the worker goes to the first one that can.
func (b *backend) NewWorker(
	ctx context.Context, i int, squares *checkerboard.Squares, _ []checkerboard.Box,
) (count.Worker, error) {
	join := func(device int) (*session, error) {
		s := &b.sessions[device][squares.N]
		return s, s.join(ctx, b.devices[device], squares.N)
	}
	own, err := join(i % b.chosen)
	if err == nil {
		return own, nil
	}
	for device := 0; device < len(b.devices) && !b.areNamed && ctx.Err() == nil; device++ {
		if other, otherErr := join(device); otherErr == nil {
			own.told.Do(func() { Log.Printf("going on with %v, since %v", b.devices[device], err) })
			return other, nil
		}
	}
	return nil, err
}
