package gpu

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"github.com/nqueens/nqueens/internal/count/checkerboard"
	"github.com/nqueens/nqueens/internal/count/cpu"
	"github.com/nqueens/nqueens/internal/count/cpu/kernel"
	"github.com/nqueens/nqueens/internal/count/opencl"
)

// A session is a device that is ready to count one board. The device's workers share it.
type session struct {
	device  opencl.Device
	n       int
	workers int // guarded by the mutex of sessions

	started sync.Once
	err     error
	program *opencl.Program
	idle    chan *opencl.Counter
}

// sessions starts a session for its first worker, and closes it after its last.
type sessions struct {
	mu   sync.Mutex
	open []*session
}

func (all *sessions) join(ctx context.Context, d opencl.Device, n int) (*session, error) {
	all.mu.Lock()
	i := slices.IndexFunc(all.open, func(s *session) bool { return s.device == d && s.n == n })
	if i < 0 {
		i = len(all.open)
		all.open = append(all.open, &session{device: d, n: n, idle: make(chan *opencl.Counter, opencl.Queues)})
	}
	s := all.open[i]
	s.workers++
	all.mu.Unlock()

	s.started.Do(func() { s.err = s.start(ctx) })
	if s.err != nil {
		return nil, cmp.Or(s.err, all.leave(s))
	}
	return s, nil
}

func (all *sessions) leave(s *session) error {
	all.mu.Lock()
	s.workers--
	isLast := s.workers == 0
	all.open = slices.DeleteFunc(all.open, func(s *session) bool { return s.workers == 0 })
	all.mu.Unlock()
	if !isLast {
		return nil
	}
	return s.close()
}

func (s *session) start(ctx context.Context) (err error) {
	s.program, err = opencl.Build(s.device, s.n)
	if err != nil {
		return err
	}
	err = s.program.Test(ctx, func(b checkerboard.Box) (uint64, error) {
		return cpu.NewCounter(kernel.Usable()[0], checkerboard.NewSquares(b.Board().N), nil).Count(ctx, b, nil)
	})
	if err != nil {
		return err
	}
	for range opencl.Queues {
		counter, err := s.program.NewCounter()
		if err != nil {
			return err
		}
		s.idle <- counter
	}
	return nil
}

func (s *session) close() (err error) {
	close(s.idle)
	for counter := range s.idle {
		err = cmp.Or(err, counter.Close())
	}
	if s.program != nil {
		err = cmp.Or(err, s.program.Close())
	}
	return err
}
