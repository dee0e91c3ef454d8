package count

import (
	"context"
	"time"

	"github.com/nqueens/nqueens/internal/count/checkerboard"
)

// A Backend makes the workers that sum boxes. Everything that must be released
// belongs to its workers, so the back end itself is never closed.
type Backend interface {
	// Name is the value of --kernel that chooses it. Checkpoints record it with each task.
	Name() string
	// Workers returns how many workers can run at once, given the largest boxes.
	Workers(largest []checkerboard.Box) int
	// Memory estimates the most bytes of main memory that one worker uses.
	Memory(largest []checkerboard.Box) uint64
	// HelperThreads returns how many threads of the CPU should run a plan's plain functions
	// beside a device. It is 0 if the workers run on the CPU, and so can do that themselves.
	HelperThreads() int
	// NewWorker makes worker i, counted from 0, for the boxes of one board. It is called
	// concurrently. With an error it returns a nil worker.
	NewWorker(ctx context.Context, i int, squares *checkerboard.Squares, largest []checkerboard.Box) (Worker, error)
}

// A DeviceBackend also estimates the most bytes that its workers use on any one device.
type DeviceBackend interface {
	DeviceMemory(largest []checkerboard.Box) uint64
}

// A Worker sums boxes, one at a time and on one goroutine. After an error it is only closed.
type Worker interface {
	// Count returns the sum of b, and calls progress now and then with the fraction that is done.
	// It must not exchange b's rows and columns, since that could undo the turn of a second count.
	Count(ctx context.Context, b checkerboard.Box, progress func(done float64)) (uint64, error)
	// Time projects how long Count takes, from a part of the box if the whole is slow.
	Time(ctx context.Context, b checkerboard.Box) (time.Duration, error)
	Close() error
}
