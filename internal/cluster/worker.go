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
)

// WorkOptions configure a worker.
type WorkOptions struct {
	Remote   Remote
	Token    string
	Backend  count.Backend
	Patience time.Duration                    // how long to go on without a coordinator
	Log      func(format string, args ...any) // called from any goroutine
}

type worker struct {
	*link
	self  request // what it sends as a hello, and the start of each result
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
	w := &worker{link: link, self: request{Protocol: protocol, Worker: workerName(), Kernel: opts.Backend.Name()}}
	end(w.work(ctx, end))
	goodbye := w.self
	goodbye.Leaving = true
	link.leave(goodbye)
	err = context.Cause(ctx)
	if errors.Is(err, errDone) {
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
	w.js, err = jetstream.New(w.conn)
	if err != nil {
		return err
	}
	if err := w.onNews(end); err != nil {
		return err
	}
	runner, err := w.join(ctx)
	if err != nil {
		return err
	}
	w.opts.Log("working on n=%d as %s: kernel %s, threads %d",
		w.self.Identity.N, w.self.Worker, w.self.Kernel, w.self.Threads)
	var computing sync.WaitGroup
	defer computing.Wait()
	computing.Go(func() { w.compute(ctx, runner, end) })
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
func (w *worker) join(ctx context.Context) (count.Runner, error) {
	answer, err := w.ask(ctx, helloSubject, w.self)
	if err != nil {
		return count.Runner{}, err
	}
	// The coordinator compares the fingerprints, so that both logs tell of a difference.
	p, err := answer.Identity.UncheckedPlan()
	if err != nil {
		return count.Runner{}, err
	}
	runner := count.Runner{Plan: p, Backend: w.opts.Backend}
	if err := runner.CheckMemory(); err != nil {
		return count.Runner{}, err
	}
	w.self.Identity = new(checkpoint.Identify(p))
	w.self.Threads = runner.Workers()
	return runner, w.beat(ctx)
}

// beat sends a heartbeat, and follows the coordinator if it has a new queue.
func (w *worker) beat(ctx context.Context) error {
	answer, err := w.ask(ctx, helloSubject, w.self)
	old := w.feed.Load()
	if err != nil || old != nil && old.name == answer.Consumer {
		return err
	}
	infoCtx, cancel := w.requestContext(ctx)
	defer cancel()
	// If the queue is gone again already, the next beat names its successor.
	if consumer, err := w.js.Consumer(infoCtx, streamName, answer.Consumer); err == nil {
		f := &feed{consumer: consumer, name: answer.Consumer, lease: answer.Lease}
		f.replaced, f.replace = context.WithCancel(ctx)
		w.feed.Store(f)
		if old != nil {
			old.replace()
		}
	}
	return nil
}
