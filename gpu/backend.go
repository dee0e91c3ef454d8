package gpu

import (
	"context"
	"time"

	"github.com/nqueens/nqueens/internal/count"
	"github.com/nqueens/nqueens/internal/count/checkerboard"
	"github.com/nqueens/nqueens/internal/count/opencl"
	"github.com/nqueens/nqueens/internal/count/plan"
)

// workersPerDevice lets one worker prepare a task while the others use the device's queues.
const workersPerDevice = opencl.Queues + 1

// A backend spreads its workers over some devices.
type backend struct {
	devices  []opencl.Device
	sessions sessions
}

func open(numbers []int) (count.Backend, error) {
	devices, err := opencl.Choose(numbers)
	if err != nil {
		return nil, err
	}
	return &backend{devices: devices}, nil
}

func (*backend) Name() string             { return count.GPU }
func (b *backend) Workers(*plan.Plan) int { return workersPerDevice * len(b.devices) }

// Memory is a rough allowance for the driver and its compiler. The device's own memory is not included.
func (*backend) Memory(*plan.Plan) uint64 { return 300e6 / workersPerDevice }

func (b *backend) NewWorker(ctx context.Context, p *plan.Plan, i int) (count.Worker, error) {
	s, err := b.sessions.join(ctx, b.devices[i%len(b.devices)], p.N())
	if err != nil {
		return nil, err
	}
	return worker{&b.sessions, s, p}, nil
}

type worker struct {
	sessions *sessions
	session  *session
	plan     *plan.Plan
}

func (w worker) Count(ctx context.Context, task int, progress func(float64)) (uint64, error) {
	return w.count(ctx, w.plan.Task(task).Box(), progress)
}

func (w worker) Recount(ctx context.Context, task int) (uint64, error) {
	return w.count(ctx, w.plan.Task(task).Box().Turned(), nil)
}

// count waits for a free queue. A cancellation frees them all promptly.
func (w worker) count(ctx context.Context, b checkerboard.Box, progress func(float64)) (uint64, error) {
	passes := w.session.program.Passes(b)
	counter := <-w.session.idle
	defer func() { w.session.idle <- counter }()
	return counter.Count(ctx, passes, progress)
}

func (w worker) Time(ctx context.Context, task int) (time.Duration, error) {
	passes := w.session.program.Passes(w.plan.Task(task).Box())
	counter := <-w.session.idle
	defer func() { w.session.idle <- counter }()
	took, err := counter.Time(ctx, passes, 3*time.Second)
	// A worker also spends its share of the time waiting for a queue.
	return took / opencl.Queues * workersPerDevice, err
}

func (w worker) Close() error { return w.sessions.leave(w.session) }
