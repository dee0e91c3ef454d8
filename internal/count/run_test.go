package count

import (
	"context"
	"errors"
	"maps"
	"math"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/nqueens/nqueens/internal/count/plan"
	"github.com/nqueens/nqueens/internal/testkit"
)

func everyTask(int) bool { return true }

func TestScheduleYieldsEachTaskOnce(t *testing.T) {
	for n := range 27 {
		p := testkit.Must(plan.New(n))
		tasks := slices.Sorted(Schedule(t.Context(), p, everyTask))
		if len(tasks) != p.Len() || len(slices.Compact(tasks)) != p.Len() || tasks[p.Len()-1] != p.Len()-1 {
			t.Errorf("n = %d: the schedule is no permutation of %d tasks", n, p.Len())
		}
	}
}

// Each task goes to the thread that is free first, and takes as long as it costs.
func TestScheduleKeepsManyThreadsBusyToTheEnd(t *testing.T) {
	p := testkit.Must(plan.New(26))
	busy := make([]uint64, 256)
	for task := range Schedule(t.Context(), p, everyTask) {
		busy[slices.Index(busy, slices.Min(busy))] += p.Cost(task)
	}
	if ratio := float64(slices.Max(busy)) * float64(len(busy)) / float64(p.TotalCost()); ratio > 1.05 {
		t.Errorf("the last thread ends after %.2f times the ideal time", ratio)
	}
}

// A fakeDevice is a back end of two workers that compute on the CPU after a hook.
type fakeDevice struct {
	Backend
	before  func(ctx context.Context, task int) error
	openErr error
	open    atomic.Int32
}

func newFakeDevice(before func(context.Context, int) error) *fakeDevice {
	return &fakeDevice{Backend: CPUs(2)[0], before: before}
}

func (*fakeDevice) Name() string { return "fake" }

func (d *fakeDevice) NewWorker(ctx context.Context, p *plan.Plan, i int) (Worker, error) {
	if d.openErr != nil {
		return nil, d.openErr
	}
	d.open.Add(1)
	return fakeWorker{testkit.Must(d.Backend.NewWorker(ctx, p, i)), d}, nil
}

type fakeWorker struct {
	Worker
	device *fakeDevice
}

func (w fakeWorker) Count(ctx context.Context, task int, progress func(float64)) (uint64, error) {
	if err := w.device.before(ctx, task); err != nil {
		return 0, err
	}
	return w.Worker.Count(ctx, task, progress)
}

func (w fakeWorker) Close() error {
	w.device.open.Add(-1)
	return nil
}

// The device does not finish a task until the whole self-check is recorded.
func TestTheSelfCheckRunsOnTheCPUBesideADevice(t *testing.T) {
	p := testkit.Must(plan.New(12))
	checked, checks := make(chan struct{}), 0
	device := newFakeDevice(func(_ context.Context, task int) error {
		if p.IsCheck(task) {
			return errors.New("the device got a task of the self-check")
		}
		<-checked
		return nil
	})
	counts := map[int]uint64{}
	testkit.Check(t, Run(t.Context(), p, OnDevice(device, 0), RunOptions{Record: func(r Result) error {
		counts[r.Task] = r.Count
		if want := map[bool]string{true: "go", false: "fake"}[p.IsCheck(r.Task)]; r.Kernel != want {
			t.Errorf("task %d was computed by %s, want %s", r.Task, r.Kernel, want)
		}
		checks++
		if checks == p.N()+1 {
			close(checked)
		}
		return nil
	}}))
	if !maps.Equal(counts, results(t, p)) || device.open.Load() != 0 {
		t.Errorf("got %v, with %d workers left open", counts, device.open.Load())
	}
}

func TestAFailingDeviceStopsTheRun(t *testing.T) {
	p, lost := testkit.Must(plan.New(12)), errors.New("the device is lost")
	for _, openErr := range []error{nil, lost} {
		device := newFakeDevice(func(context.Context, int) error { return lost })
		device.openErr = openErr
		discard := func(Result) error { return nil }
		err := Run(t.Context(), p, OnDevice(device, 0), RunOptions{Record: discard})
		if !errors.Is(err, lost) {
			t.Errorf("Run = %v, want %v", err, lost)
		}
	}
}

func TestTheGPUOpensOnlyByName(t *testing.T) {
	_, err := Choose(t.Context(), Options{Kernel: GPU})
	testkit.WantError(t, err, "needs the program to import")

	defer func(open func([]int) (Backend, error)) { OpenGPU = open }(OpenGPU)
	OpenGPU = func(devices []int) (Backend, error) {
		if !slices.Equal(devices, []int{2, 0}) {
			return nil, errors.New("no such device")
		}
		return newFakeDevice(nil), nil
	}
	p := testkit.Must(plan.New(8))
	b := testkit.Must(Choose(t.Context(), Options{Kernel: WithDevices(GPU, []int{2, 0})}))
	if !LeavesToCPU(b, p, p.Len()-1) {
		t.Error("the device would get the self-check")
	}
	testkit.Must(Choose(t.Context(), Options{Kernel: "auto"}))
	for kernel, want := range map[string]string{
		"gpu": "no such device", "abacus": "go, gpu", "go:1": "go, gpu",
		"gpu:": "as in gpu:0,2", "gpu:0;1": "as in gpu:0,2", "gpu:1,1": "named twice",
	} {
		_, err := Choose(t.Context(), Options{Kernel: kernel})
		testkit.WantError(t, err, want)
	}
}

func TestRunStopsWhenRecordFails(t *testing.T) {
	full, calls := errors.New("disk full"), 0
	err := Run(t.Context(), testkit.Must(plan.New(16)), CPUs(0)[0], RunOptions{Record: func(Result) error {
		calls++
		return full
	}})
	if !errors.Is(err, full) || calls != 1 {
		t.Errorf("Run = %v after %d records, want %v after 1", err, calls, full)
	}
}

func TestACanceledRunDoesNotWaitForWhatIsStuck(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	stuck := newFakeDevice(func(context.Context, int) error {
		cancel()
		<-t.Context().Done()
		return context.Canceled
	})
	err := Run(ctx, testkit.Must(plan.New(8)), stuck, RunOptions{})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("Run returned %v", err)
	}
}

func TestThreadsFitMemory(t *testing.T) {
	for _, c := range []struct {
		memory      uint64
		cores, want int
	}{{64e9, 16, 16}, {8e9, 16, 6}, {1e8, 16, 1}, {math.MaxUint64, 2, 2}} {
		if got := threadsWithin(c.memory, 1e9, c.cores); got != c.want {
			t.Errorf("%d bytes and %d cores: %d threads, want %d", c.memory, c.cores, got, c.want)
		}
	}
}

// A justCanceled context is in the moment when it has ended, but its children have not.
type justCanceled struct{ context.Context }

func (justCanceled) Err() error { return context.Canceled }

func TestACanceledRunNeverLooksFinished(t *testing.T) {
	opts := RunOptions{Record: func(Result) error { return nil }}
	err := Run(justCanceled{context.Background()}, testkit.Must(plan.New(8)), CPUs(1)[0], opts)
	if !errors.Is(err, context.Canceled) {
		t.Errorf("Run = %v, want context.Canceled", err)
	}
}
