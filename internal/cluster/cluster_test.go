package cluster

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/nqueens/nqueens/internal/checkpoint"
	"github.com/nqueens/nqueens/internal/count"
	"github.com/nqueens/nqueens/internal/count/checkerboard"
	"github.com/nqueens/nqueens/internal/testkit"
)

const (
	testN, testTotal = 12, "14200"
	testToken        = "open-sesame"
	// longEnough bounds waits that end at once unless something is broken.
	longEnough = 2 * time.Minute
)

// On a busy machine a worker could otherwise be cut off before it has handed back its tasks.
func init() { stopGrace = 10 * time.Second }

func eventually(t testing.TB, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(longEnough); !done(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

// A testRun is a coordinator at work on loopback.
type testRun struct {
	*Coordinator
	t    testing.TB
	ctx  context.Context
	path string
	wait func() error // for the end of Run

	mu  sync.Mutex
	log strings.Builder
}

func startRun(t testing.TB, n int, opts ServeOptions) *testRun {
	return startAudit(t, n, nil, opts)
}

func startAudit(t testing.TB, n int, audit *checkpoint.Audit, opts ServeOptions) *testRun {
	ctx, cancel := context.WithTimeout(t.Context(), longEnough)
	r := &testRun{t: t, ctx: ctx, path: filepath.Join(t.TempDir(), "q.ckpt")}
	ckpt := testkit.Must(
		checkpoint.Open(ctx, r.path, checkpoint.Options{N: n, Part: checkpoint.Whole, Audit: audit, Release: "test"}),
	)
	opts.Listener.Address, opts.Token, opts.Log = "127.0.0.1:0", testToken, r.logf
	if opts.Lease == 0 {
		opts.Lease = longEnough
	}
	r.Coordinator = testkit.Must(Start(ctx, ckpt, opts))
	ended, closed := make(chan error, 1), make(chan struct{})
	go func() {
		defer close(closed)
		ended <- errors.Join(r.Run(ctx, func() {}), ckpt.Close())
		r.Close(ctx)
	}()
	r.wait = sync.OnceValue(func() error { return <-ended })
	t.Cleanup(func() {
		cancel()
		if <-closed; t.Failed() {
			t.Logf("log:\n%s", &r.log)
		}
	})
	return r
}

func (r *testRun) logf(format string, args ...any) {
	r.mu.Lock()
	defer r.mu.Unlock()
	fmt.Fprintf(&r.log, format+"\n", args...)
}

func (r *testRun) awaitLog(text string, times int) {
	r.t.Helper()
	eventually(r.t, "the log says "+text, func() bool {
		r.mu.Lock()
		defer r.mu.Unlock()
		return strings.Count(r.log.String(), text) >= times
	})
}

func (r *testRun) workOptions() WorkOptions {
	return WorkOptions{
		Remote: Remote{URL: r.URL}, Token: testToken, Backend: plainGo, Patience: longEnough, Log: r.logf,
	}
}

// start runs a worker, and returns a function that waits for it.
func (r *testRun) start(ctx context.Context, opts WorkOptions) func() error {
	ended := make(chan error, 1)
	go func() {
		_, err := Work(ctx, opts)
		ended <- err
	}()
	wait := sync.OnceValue(func() error { return <-ended })
	r.t.Cleanup(func() { _ = wait() })
	return wait
}

var plainGo = testkit.Must(count.Choose(context.Background(), "go", 1))

// A standIn is a back end, and each of its workers, that calls a function for each box.
type standIn struct {
	count.Worker // for Time, which the cluster never calls
	threads      int
	compute      func(context.Context, checkerboard.Box) (uint64, error)
}

func (standIn) Name() string                     { return "go" }
func (s standIn) Workers([]checkerboard.Box) int { return max(s.threads, 1) }
func (standIn) Memory([]checkerboard.Box) uint64 { return 0 }
func (standIn) HelperThreads() int               { return 0 }
func (standIn) Close() error                     { return nil }

func (s standIn) NewWorker(context.Context, int, *checkerboard.Squares, []checkerboard.Box) (count.Worker, error) {
	return s, nil
}

func (s standIn) Count(ctx context.Context, b checkerboard.Box, _ func(float64)) (uint64, error) {
	return s.compute(ctx, b)
}

// boxTasks returns the tasks that a back end computes, which are all but the self-check's.
func (r *testRun) boxTasks() (tasks []int) {
	for task := 0; !r.ckpt.Plan.IsCheck(task); task++ {
		tasks = append(tasks, task)
	}
	return tasks
}

// startAltered runs a worker that passes the true sum of each box through alter.
func (r *testRun) startAltered(
	ctx context.Context,
	alter func(ctx context.Context, task int, sum uint64) (uint64, error),
) func() error {
	p := r.ckpt.Plan
	opts := r.workOptions()
	opts.Backend = standIn{compute: func(ctx context.Context, b checkerboard.Box) (uint64, error) {
		sum, err := testkit.Must(plainGo.NewWorker(ctx, 0, p.Squares(), nil)).Count(ctx, b, nil)
		if err != nil {
			return 0, err
		}
		task := slices.IndexFunc(r.boxTasks(), func(task int) bool {
			return reflect.DeepEqual(b, p.Box(task)) || reflect.DeepEqual(b, p.Box(task).Turned())
		})
		return alter(ctx, task, sum)
	}}
	return r.start(ctx, opts)
}

// wantTotal waits for the end, and checks that the file holds the total, and each task once.
func (r *testRun) wantTotal(workers ...func() error) {
	r.t.Helper()
	testkit.Check(r.t, r.wait())
	for _, wait := range workers {
		testkit.Check(r.t, wait())
	}
	set := testkit.Must(checkpoint.Read(r.ctx, r.path))
	if total, _, err := set.Result(); err != nil || total.String() != testTotal {
		r.t.Fatalf("the checkpoint gives %v, %v; want %s", total, err, testTotal)
	}
	if records := strings.Count(string(testkit.Must(os.ReadFile(r.path))), " go "); records != set.Plan.Len() {
		r.t.Fatalf("the checkpoint has %d records, want %d", records, set.Plan.Len())
	}
}

func awaitGate(ctx context.Context, gate <-chan struct{}) error {
	select {
	case <-gate:
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

func TestALoneWorkerRechecksItself(t *testing.T) {
	t.Parallel()
	r := startRun(t, testN, ServeOptions{Recheck: 1})
	r.wantTotal(r.start(r.ctx, r.workOptions()))
	if confirmed, _ := r.Counters(); confirmed != r.ckpt.Plan.Len() {
		t.Errorf("%d tasks were confirmed, want all %d", confirmed, r.ckpt.Plan.Len())
	}
	if confirmed := testkit.Must(checkpoint.Read(r.ctx, r.path)).Confirmed(); !confirmed.Finished() {
		t.Errorf("the checkpoint confirms %v, want all", confirmed)
	}
}

func TestAnAuditTurnsEveryTask(t *testing.T) {
	t.Parallel()
	counted := startRun(t, testN, ServeOptions{})
	counted.wantTotal(counted.start(counted.ctx, counted.workOptions()))
	set := testkit.Must(checkpoint.Read(t.Context(), counted.path))
	audit := testkit.Must(set.NewAudit(t.Context(), checkpoint.AuditOptions{Part: checkpoint.Whole}))
	r := startAudit(t, testN, audit, ServeOptions{})
	opts := r.workOptions()
	opts.Backend = standIn{compute: func(ctx context.Context, b checkerboard.Box) (uint64, error) {
		isTurned := func(task int) bool { return reflect.DeepEqual(b, set.Plan.Box(task).Turned()) }
		if !slices.ContainsFunc(r.boxTasks(), isTurned) {
			t.Errorf("the worker got %v, which is no turned task", b)
		}
		return testkit.Must(plainGo.NewWorker(ctx, 0, set.Plan.Squares(), nil)).Count(ctx, b, nil)
	}}
	worker := r.start(r.ctx, opts)
	testkit.Check(t, errors.Join(r.wait(), worker()))
	if confirmed := testkit.Must(checkpoint.Read(r.ctx, counted.path, r.path)).Confirmed(); !confirmed.Finished() {
		t.Errorf("the two files confirm %v, want all", confirmed)
	}
}

// A restarted coordinator has no open ticket for the rechecks that its workers still report.
func TestALateResultIsComparedAndConfirmsOnlyByAnotherRoute(t *testing.T) {
	t.Parallel()
	r := startRun(t, testN, ServeOptions{})
	conn := r.login()
	report := func(worker string, task int, sum string, turned bool) state {
		result := r.sender(r.ckpt.Identity)
		result.Worker, result.Task, result.Count, result.Recheck = worker, &task, sum, turned
		return r.request(conn, signed(testToken, resultSubject, result)).State
	}
	for _, step := range []struct {
		worker string
		turned bool
		want   int
	}{{"one", false, 0}, {"other", false, 0}, {"other", true, 1}, {"one", true, 1}} {
		report(step.worker, 0, "8", step.turned)
		if got := testkit.Must(checkpoint.Read(r.ctx, r.path)).Confirmed().Done; got != step.want {
			t.Errorf("after %+v, %d tasks are confirmed", step, got)
		}
	}
	if got := report("third", 0, "9", true); got != stateDisputed {
		t.Errorf("a different count left the coordinator %s", got)
	}
}

func TestRechecksGoToAnotherWorker(t *testing.T) {
	t.Parallel()
	r := startRun(t, testN, ServeOptions{Recheck: 1})
	bothJoined := make(chan struct{})
	var computed [2][]int
	var workers []func() error
	for i := range computed {
		workers = append(
			workers,
			r.startAltered(r.ctx, func(ctx context.Context, task int, count uint64) (uint64, error) {
				computed[i] = append(computed[i], task)
				return count, awaitGate(ctx, bothJoined)
			}),
		)
	}
	r.awaitLog("joined", 2)
	close(bothJoined)
	r.wantTotal(workers...)
	for i, tasks := range computed {
		if slices.Sort(tasks); !slices.Equal(slices.Compact(tasks), r.boxTasks()) {
			t.Errorf("worker %d computed %v, want each of %v", i, tasks, r.boxTasks())
		}
	}
}

func TestADisagreementStopsTheRunForGood(t *testing.T) {
	t.Parallel()
	r := startRun(t, testN, ServeOptions{Recheck: 1})
	bothJoined := make(chan struct{})
	var workers []func() error
	for fault := range uint64(2) {
		workers = append(
			workers,
			r.startAltered(r.ctx, func(ctx context.Context, task int, count uint64) (uint64, error) {
				if task == 0 {
					count ^= fault
				}
				return count, awaitGate(ctx, bothJoined)
			}),
		)
	}
	r.awaitLog("joined", 2)
	close(bothJoined)
	for _, wait := range workers {
		if err := wait(); !errors.Is(err, ErrDisputed) {
			t.Errorf("a worker ended with %v, want %v", err, ErrDisputed)
		}
	}
	errRun := r.wait()
	_, errResume := checkpoint.Open(
		r.ctx,
		r.path,
		checkpoint.Options{N: testN, Part: checkpoint.Whole, Release: "test"},
	)
	testkit.WantError(t, errRun, "results disagree about task 0")
	testkit.WantError(t, errResume, "results disagree:\n  task 0")
	for name := range r.registry.members {
		testkit.WantError(t, errResume, "worker "+name)
	}
}

func TestHeartbeatsKeepASlowTask(t *testing.T) {
	t.Parallel()
	const lease = 2 * time.Second
	r := startRun(t, testN, ServeOptions{Lease: lease})
	var taken atomic.Int32
	slow := func(ctx context.Context, task int, count uint64) (uint64, error) {
		if task == 0 && taken.Add(1) == 1 {
			sleep(ctx, 2*lease)
		}
		return count, nil
	}
	r.wantTotal(r.startAltered(r.ctx, slow), r.startAltered(r.ctx, slow))
	// On a machine so busy that a worker misses a whole lease, redelivery is right.
	if taken.Load() != 1 && !strings.Contains(r.log.String(), "fell silent") {
		t.Errorf("the slow task was handed out %d times", taken.Load())
	}
}

func TestALeavingWorkerHandsBackItsTask(t *testing.T) {
	t.Parallel()
	r := startRun(t, testN, ServeOptions{}) // with a lease that outlasts the test
	ctx, leave := context.WithCancel(r.ctx)
	defer leave()
	err := r.startAltered(ctx, func(context.Context, int, uint64) (uint64, error) {
		leave()
		return 0, context.Canceled
	})()
	if !errors.Is(err, context.Canceled) {
		t.Errorf("the worker ended with %v, want %v", err, context.Canceled)
	}
	r.awaitLog(" left", 1)
	r.wantTotal(r.start(r.ctx, r.workOptions()))
}

// The worker stalls in its second task, having shown that tasks are short.
func TestShortTasksAreFetchedAheadButNotNearTheEnd(t *testing.T) {
	t.Parallel()
	for n, want := range map[int]int{26: 2, 5: 1} {
		r := startRun(t, n, ServeOptions{})
		ctx, leave := context.WithCancel(r.ctx)
		defer leave()
		stalled := make(chan struct{})
		opts, tasks := r.workOptions(), 0
		opts.Backend = standIn{compute: func(ctx context.Context, _ checkerboard.Box) (uint64, error) {
			tasks++
			if tasks == 1 {
				return 0, nil
			}
			close(stalled)
			return 0, awaitGate(ctx, nil)
		}}
		ended := r.start(ctx, opts)
		testkit.Check(t, awaitGate(r.ctx, stalled))
		queue := r.consumer(r.login())
		eventually(t, fmt.Sprintf("the worker of n=%d holds %d tickets", n, want), func() bool {
			info := testkit.Must(queue.Info(r.ctx))
			return info.AckFloor.Stream == 1 && info.NumAckPending == want
		})
		leave()
		testkit.WantError(t, ended(), "canceled")
		// The lease outlasts the test, so only tickets that were handed back can be had.
		for testkit.Must(queue.Info(r.ctx)).NumRedelivered < want {
			_, err := queue.Next(jetstream.FetchContext(r.ctx))
			testkit.Check(t, err)
		}
	}
}

func TestAFailingBackendEndsItsWorkerAndHandsBackItsTask(t *testing.T) {
	t.Parallel()
	r := startRun(t, testN, ServeOptions{}) // with a lease that outlasts the test
	opts := r.workOptions()
	opts.Backend = standIn{threads: 2, compute: func(context.Context, checkerboard.Box) (uint64, error) {
		return 0, errors.New("the device is lost")
	}}
	testkit.WantError(t, r.start(r.ctx, opts)(), "the device is lost")
	r.wantTotal(r.start(r.ctx, r.workOptions()))
}

// BenchmarkCoordinator feeds a count of n = 30 to workers that answer at once.
// Everything else is real: loopback, signatures, JetStream, rechecks, the synced checkpoint.
func BenchmarkCoordinator(b *testing.B) {
	const workers, threads = 16, 64
	r := startRun(b, 30, ServeOptions{Recheck: 0.01, Lease: 15 * time.Second})
	opts := r.workOptions()
	zero := func(context.Context, checkerboard.Box) (uint64, error) { return 0, nil }
	opts.Backend = standIn{threads: threads, compute: zero}
	for range workers {
		r.start(r.ctx, opts)
	}
	r.awaitLog("joined", workers)
	before := r.ckpt.Progress().Done
	for b.Loop() {
		time.Sleep(time.Second)
	}
	if r.ckpt.Progress().Finished() {
		b.Fatal("the tasks ran out; use a shorter -benchtime")
	}
	b.ReportMetric(float64(r.ckpt.Progress().Done-before)/b.Elapsed().Seconds(), "tasks/s")
	b.ReportMetric(0, "ns/op")
}
