package count

import (
	"context"
	"errors"
	"maps"
	"reflect"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/nqueens/nqueens/internal/count/checkerboard"
	"github.com/nqueens/nqueens/internal/count/cpu/kernel"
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

func discard(Result) error { return nil }

// results computes every task of a plan in one mode.
func results(t *testing.T, p Plan, b Backend, mode Mode) map[int]uint64 {
	counts := map[int]uint64{}
	record := func(r Result) error {
		counts[r.Task] = r.Count
		return nil
	}
	var jobs []Job
	for task := range p.Len() {
		jobs = append(jobs, Job{task, mode, record})
	}
	testkit.Check(t, Runner{Plan: p, Backend: b}.Run(t.Context(), Queue(slices.Values(jobs))))
	return counts
}

func TestBothRoutesAgree(t *testing.T) {
	for n := range 15 {
		p := testkit.Must(plan.New(n))
		direct, turned := results(t, p, CPUs(0)[0], Direct), results(t, p, CPUs(0)[0], Turned)
		if len(direct) != p.Len() || !maps.Equal(direct, turned) {
			t.Errorf("n = %d: the %d tasks are %v, but turned %v", n, p.Len(), direct, turned)
		}
	}
}

// A fakeDevice is a back end of two workers that compute on the CPU after a hook.
type fakeDevice struct {
	Backend
	before  func(checkerboard.Box) error
	openErr error
	open    atomic.Int32
}

func newFakeDevice(before func(checkerboard.Box) error) *fakeDevice {
	return &fakeDevice{Backend: CPUs(2)[0], before: before}
}

func (*fakeDevice) Name() string       { return "fake" }
func (*fakeDevice) HelperThreads() int { return 1 }

func (d *fakeDevice) NewWorker(
	ctx context.Context, i int, squares *checkerboard.Squares, largest []checkerboard.Box,
) (Worker, error) {
	if d.openErr != nil {
		return nil, d.openErr
	}
	d.open.Add(1)
	return fakeWorker{testkit.Must(d.Backend.NewWorker(ctx, i, squares, largest)), d}, nil
}

type fakeWorker struct {
	Worker
	device *fakeDevice
}

func (w fakeWorker) Count(ctx context.Context, b checkerboard.Box, progress func(float64)) (uint64, error) {
	if err := w.device.before(b); err != nil {
		return 0, err
	}
	return w.Worker.Count(ctx, b, progress)
}

func (w fakeWorker) Close() error {
	w.device.open.Add(-1)
	return nil
}

func TestASecondCountGetsTheTurnedBox(t *testing.T) {
	p := testkit.Must(plan.New(15))
	var got checkerboard.Box
	device := newFakeDevice(func(b checkerboard.Box) error {
		got = b
		return nil
	})
	for mode, want := range map[Mode]checkerboard.Box{Direct: p.Box(1), Turned: p.Box(1).Turned()} {
		jobs := Queue(slices.Values([]Job{{1, mode, discard}}))
		testkit.Check(t, Runner{Plan: p, Backend: device}.Run(t.Context(), jobs))
		if !reflect.DeepEqual(got, want) {
			t.Errorf("in mode %d the worker got %v, want %v", mode, got, want)
		}
	}
}

// The device does not finish a task until the whole self-check is recorded.
func TestTheSelfCheckRunsOnTheCPUBesideADevice(t *testing.T) {
	p := testkit.Must(plan.New(16))
	checked := make(chan struct{})
	device := newFakeDevice(func(checkerboard.Box) error {
		<-checked
		return nil
	})
	counts := map[int]uint64{}
	testkit.Check(t, Runner{Plan: p, Backend: device}.Count(t.Context(), nil, func(r Result) error {
		counts[r.Task] = r.Count
		if want := map[bool]string{true: "go", false: "fake"}[p.IsCheck(r.Task)]; r.Kernel != want {
			t.Errorf("task %d was computed by %s, want %s", r.Task, r.Kernel, want)
		}
		if len(counts) == p.N()+1 {
			close(checked)
		}
		return nil
	}))
	if !maps.Equal(counts, results(t, p, CPUs(0)[0], Direct)) || device.open.Load() != 0 {
		t.Errorf("got %v, with %d workers left open", counts, device.open.Load())
	}
}

func TestAFailingDeviceStopsTheRun(t *testing.T) {
	lost := errors.New("the device is lost")
	for _, openErr := range []error{nil, lost} {
		device := newFakeDevice(func(checkerboard.Box) error { return lost })
		device.openErr = openErr
		err := Runner{Plan: testkit.Must(plan.New(12)), Backend: device}.Count(t.Context(), nil, discard)
		if !errors.Is(err, lost) {
			t.Errorf("Count = %v, want %v", err, lost)
		}
	}
}

func TestChooseTakesOnlyKernelsThatCanRun(t *testing.T) {
	usable := kernel.UsableNames()
	if got := testkit.Must(Choose(t.Context(), "auto", 0)).Name(); got != usable[0] {
		t.Errorf("auto chose %s, want %s", got, usable[0])
	}
	for _, name := range kernel.Names() {
		b, err := Choose(t.Context(), name, 0)
		if !slices.Contains(usable, name) {
			testkit.WantError(t, err, "cannot run on this CPU")
		} else if err != nil || b.Name() != name {
			t.Errorf("Choose(%q) = %v, %v", name, b, err)
		}
	}
}

func TestTheGPUOpensOnlyByName(t *testing.T) {
	_, err := Choose(t.Context(), GPU, 0)
	testkit.WantError(t, err, "needs the program to import")

	defer func(open func([]int, int) (Backend, error)) { OpenGPU = open }(OpenGPU)
	OpenGPU = func(devices []int, _ int) (Backend, error) {
		if !slices.Equal(devices, []int{2, 0}) {
			return nil, errors.New("no such device")
		}
		return newFakeDevice(nil), nil
	}
	testkit.Must(Choose(t.Context(), "gpu:2,0", 0))
	testkit.Must(Choose(t.Context(), "auto", 0))
	for name, want := range map[string]string{
		"gpu": "no such device", "abacus": "go, gpu", "go:1": "go, gpu",
		"gpu:": "as in gpu:0,2", "gpu:0;1": "as in gpu:0,2", "gpu:1,1": "named twice",
	} {
		_, err := Choose(t.Context(), name, 0)
		testkit.WantError(t, err, want)
	}
}

func TestRunStopsWhenRecordFails(t *testing.T) {
	full := errors.New("disk full")
	calls := 0
	err := Runner{Plan: testkit.Must(plan.New(16)), Backend: CPUs(0)[0]}.Count(t.Context(), nil, func(Result) error {
		calls++
		return full
	})
	if !errors.Is(err, full) || calls != 1 {
		t.Errorf("Count = %v after %d records, want %v after 1", err, calls, full)
	}
}

func TestACanceledRunDoesNotWaitForWhatIsStuck(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	stuck := newFakeDevice(func(checkerboard.Box) error {
		cancel()
		<-t.Context().Done()
		return context.Canceled
	})
	err := Runner{Plan: testkit.Must(plan.New(8)), Backend: stuck}.Count(ctx, nil, discard)
	if !errors.Is(err, context.Canceled) {
		t.Errorf("Count returned %v", err)
	}
}

// A justCanceled context is in the moment when it has ended, but its children have not.
type justCanceled struct{ context.Context }

func (justCanceled) Err() error { return context.Canceled }

func TestACanceledRunNeverLooksFinished(t *testing.T) {
	runner := Runner{Plan: testkit.Must(plan.New(8)), Backend: CPUs(1)[0]}
	err := runner.Count(justCanceled{context.Background()}, nil, discard)
	if !errors.Is(err, context.Canceled) {
		t.Errorf("Run = %v, want context.Canceled", err)
	}
}
