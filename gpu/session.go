package gpu

import (
	"cmp"
	"context"
	"sync"
	"time"

	"github.com/nqueens/nqueens/internal/count/checkerboard"
	"github.com/nqueens/nqueens/internal/count/cpu"
	"github.com/nqueens/nqueens/internal/count/cpu/kernel"
	"github.com/nqueens/nqueens/internal/count/opencl"
)

// A session is a device that is ready to count one board. It serves as each of the device's
// workers: it starts when the first one joins, and ends when the last one is closed.
type session struct {
	mu      sync.Mutex // held while a worker joins or is closed
	workers int
	failure error     // why it could not start; the other workers do not try again
	told    sync.Once // of that failure

	program *opencl.Program
	idle    chan *opencl.Counter
}

func (s *session) join(ctx context.Context, d opencl.Device, n int) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.workers == 0 && s.failure == nil {
		s.failure = s.start(ctx, d, n)
	}
	if s.failure == nil {
		s.workers++
	}
	return s.failure
}

// start compiles and tests the kernels, and makes a counter for each queue.
func (s *session) start(ctx context.Context, d opencl.Device, n int) (err error) {
	s.program, err = opencl.Build(d, n)
	if err != nil {
		return err
	}
	s.idle = make(chan *opencl.Counter, opencl.Queues)
	err = s.program.Test(ctx, func(b checkerboard.Box) (uint64, error) {
		return cpu.NewCounter(kernel.Usable()[0], checkerboard.NewSquares(b.Board().N), nil, 0).Count(ctx, b, nil)
	})
	if err != nil {
		return cmp.Or(err, s.end())
	}
	for range opencl.Queues {
		counter, err := s.program.NewCounter()
		if err != nil {
			return cmp.Or(err, s.end())
		}
		s.idle <- counter
	}
	return nil
}

// Count waits for a free queue. A cancellation frees them all promptly.
func (s *session) Count(ctx context.Context, b checkerboard.Box, progress func(float64)) (uint64, error) {
	passes := s.program.Passes(b)
	counter := <-s.idle
	defer func() { s.idle <- counter }()
	return counter.Count(ctx, passes, progress)
}

func (s *session) Time(ctx context.Context, b checkerboard.Box) (time.Duration, error) {
	passes := s.program.Passes(b)
	counter := <-s.idle
	defer func() { s.idle <- counter }()
	took, err := counter.Time(ctx, passes, 3*time.Second)
	// There are more workers than queues, so a worker also spends time waiting for one.
	s.mu.Lock()
	defer s.mu.Unlock()
	return took / opencl.Queues * time.Duration(max(s.workers, workersPerDevice)), err
}

func (s *session) Close() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.workers--
	if s.workers > 0 {
		return nil
	}
	return s.end()
}

// end releases the counters and the program.
func (s *session) end() (err error) {
	close(s.idle)
	for counter := range s.idle {
		err = cmp.Or(err, counter.Close())
	}
	return cmp.Or(err, s.program.Close())
}
