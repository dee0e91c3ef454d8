package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/nqueens/nqueens/internal/checkpoint"
	"github.com/nqueens/nqueens/internal/count"
	"github.com/nqueens/nqueens/internal/count/cpu/kernel"
)

// WorkOptions configure a worker.
type WorkOptions struct {
	Remote   Remote
	Token    string
	Kernel   *kernel.Kernel
	Threads  int                              // 0 means every core
	Patience time.Duration                    // how long to go on without a coordinator
	Log      func(format string, args ...any) // called from any goroutine

	standIn func(*count.Plan) counter // for tests, in place of the engine
}

// A counter computes tasks on one thread.
type counter func(ctx context.Context, t ticket) (uint64, error)

type worker struct {
	*link
	self  hello
	js    jetstream.JetStream
	feed  atomic.Pointer[feed]
	tasks atomic.Int64
}

// A feed is the consumer that tickets now come from.
type feed struct {
	consumer jetstream.Consumer
	name     string
	lease    time.Duration
	replaced context.Context
	replace  context.CancelFunc
}

// beatInterval lets a few heartbeats get lost within a lease.
func beatInterval(lease time.Duration) time.Duration {
	return min(max(lease/4, 10*time.Millisecond), time.Second)
}

// Work computes tasks for a coordinator until the count is done, and returns how many.
func Work(ctx context.Context, opts WorkOptions) (tasks int, err error) {
	ctx, end := context.WithCancelCause(ctx)
	defer end(nil)
	link, err := dial(ctx, opts, end)
	if err != nil {
		return 0, err
	}
	w := &worker{link: link}
	w.self.sender = sender{Protocol: protocol, Worker: workerName(), Kernel: opts.Kernel.Name}
	end(w.work(ctx, end))
	w.self.Leaving = true
	link.hangUp(w.self)
	if err = context.Cause(ctx); errors.Is(err, errDone) {
		err = nil
	}
	return int(w.tasks.Load()), err
}

// workerName tells people where the worker is. The last part tells apart
// containers that share a host name and a process number.
func workerName() string {
	host, _ := os.Hostname()
	host, _, _ = strings.Cut(host, ".")
	return checkpoint.Name(fmt.Sprintf("%.63s-%d-%04x", cmp.Or(host, "worker"), os.Getpid(), rand.N(1<<16)))
}

func (w *worker) work(ctx context.Context, end func(error)) (err error) {
	if w.js, err = jetstream.New(w.conn); err != nil {
		return err
	}
	if err := w.onNews(end); err != nil {
		return err
	}
	plan, err := w.join(ctx)
	if err != nil {
		return err
	}
	w.opts.Log("working on n=%d as %s: kernel %s, threads %d", plan.N(), w.self.Worker, w.self.Kernel, w.self.Threads)
	var threads sync.WaitGroup
	defer threads.Wait()
	for range w.self.Threads {
		threads.Go(func() { w.runThread(ctx, w.newCounter(plan), end) })
	}
	for ctx.Err() == nil {
		interval := retryDelay
		if f := w.feed.Load(); f != nil {
			interval = beatInterval(f.lease)
		}
		sleep(ctx, interval)
		if err := w.beat(ctx); err != nil {
			end(err)
		}
	}
	return context.Cause(ctx)
}

// join asks what is being counted, builds the plan, and shows it to the coordinator.
func (w *worker) join(ctx context.Context) (*count.Plan, error) {
	answer, err := w.ask(ctx, helloSubject, w.self)
	if err != nil {
		return nil, err
	}
	id := answer.Identity
	plan, err := id.Plan()
	if err != nil {
		// Show the plan that we do have. The refusal then reaches both logs.
		if plan, err = count.NewPlan(id.N); err != nil {
			return nil, err
		}
		id = checkpoint.Identify(plan)
	}
	w.self.Identity, w.self.Threads = &id, plan.Threads(w.opts.Threads)
	return plan, w.beat(ctx)
}

// beat says hello, and follows the coordinator if it has a new queue.
func (w *worker) beat(ctx context.Context) error {
	answer, err := w.ask(ctx, helloSubject, w.self)
	old := w.feed.Load()
	if err != nil || old != nil && old.name == answer.Consumer {
		return err
	}
	infoCtx, cancel := w.onLine(ctx)
	defer cancel()
	// If the queue is gone again already, the next beat names its successor.
	if consumer, err := w.js.Consumer(infoCtx, streamName, answer.Consumer); err == nil {
		f := &feed{consumer: consumer, name: answer.Consumer, lease: answer.Lease}
		f.replaced, f.replace = context.WithCancel(ctx)
		if w.feed.Store(f); old != nil {
			old.replace()
		}
	}
	return nil
}

func (w *worker) newCounter(plan *count.Plan) counter {
	if w.opts.standIn != nil {
		return w.opts.standIn(plan)
	}
	thread := count.NewWorker(plan, w.opts.Kernel)
	return func(ctx context.Context, t ticket) (uint64, error) {
		if t.Rechecks != "" {
			return thread.Recount(ctx, t.Task)
		}
		return thread.Count(ctx, t.Task, nil)
	}
}
