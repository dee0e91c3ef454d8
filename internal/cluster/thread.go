package cluster

import (
	"context"
	"encoding/json"
	"errors"
	"iter"
	"math/rand/v2"
	"strconv"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/nqueens/nqueens/internal/count"
)

// shortTask is the mean time of a task below which a thread fetches its next ticket while it computes.
const shortTask = time.Second

// compute runs the back end's workers until ctx ends or one fails. Results are
// sent in the background, so that no thread waits for the coordinator's disk.
func (w *worker) compute(ctx context.Context, runner count.Runner, end func(error)) {
	// A worker that is stopping gets a moment more to report its finished tasks.
	reportCtx, stopReports := context.WithCancel(context.WithoutCancel(ctx))
	defer stopReports()
	defer context.AfterFunc(ctx, func() { time.AfterFunc(stopGrace/2, stopReports) })()
	var reporting sync.WaitGroup
	defer reporting.Wait()

	send := func(t *heldTicket, r count.Result) { reporting.Go(func() { w.report(reportCtx, t, r, end) }) }
	end(runner.Run(ctx, func(ctx context.Context) iter.Seq[count.Job] { return w.jobs(ctx, send) }))
}

// jobs yields the jobs of one thread, and hands back those that it does not finish.
func (w *worker) jobs(ctx context.Context, send func(*heldTicket, count.Result)) iter.Seq[count.Job] {
	return func(yield func(count.Job) bool) {
		ctx, cancel := context.WithCancel(ctx)
		var busy time.Duration
		next := w.fetch(ctx)
		defer func() {
			cancel()
			if unused := <-next; unused != nil {
				unused.settle(false)
			}
		}()
		for done := 0; ; done++ {
			held := <-next
			if held == nil {
				return
			}
			// No idle worker can take a ticket that waits here. So the next one is fetched
			// ahead only while a round trip matters, and the end is not near.
			ahead := busy < time.Duration(done)*shortTask && held.behind >= spareTickets/2
			if ahead {
				next = w.fetch(ctx)
			}
			record := func(r count.Result) error {
				send(held, r)
				return nil
			}
			began := time.Now()
			if ctx.Err() != nil || !yield(count.Job{Task: held.Task, Mode: held.route(), Record: record}) {
				held.settle(false)
				return
			}
			busy += time.Since(began)
			if !ahead {
				next = w.fetch(ctx)
			}
		}
	}
}

// fetch fetches a ticket in the background. The channel is closed after that, or when ctx ends.
func (w *worker) fetch(ctx context.Context) <-chan *heldTicket {
	next := make(chan *heldTicket, 1)
	go func() {
		defer close(next)
		for ctx.Err() == nil {
			if t := w.take(ctx); t != nil {
				next <- t
				return
			}
		}
	}()
	return next
}

func (w *worker) report(ctx context.Context, t *heldTicket, result count.Result, end func(error)) {
	r := w.self
	r.Kernel = result.Kernel
	r.Task = &t.Task
	r.Count = strconv.FormatUint(result.Count, 10)
	r.Recheck = t.Rechecks != ""
	_, err := w.ask(ctx, resultSubject, r)
	t.settle(err == nil)
	w.tasks.Add(1)
	if err != nil {
		end(err)
	}
}

// A heldTicket is a ticket that this worker holds.
type heldTicket struct {
	ticket
	msg     jetstream.Msg
	behind  uint64 // tickets that were waiting in the queue after this one
	release context.CancelFunc
}

// take waits a while for a ticket, and keeps it from being redelivered until
// it is settled. It returns nil if there is none for this worker.
func (w *worker) take(ctx context.Context) *heldTicket {
	f := w.feed.Load()
	if f == nil {
		sleep(ctx, retryDelay)
		return nil
	}
	pullCtx, cancel := w.requestContext(f.replaced)
	defer cancel()
	defer context.AfterFunc(ctx, cancel)()
	msg, err := f.consumer.Next(jetstream.FetchContext(pullCtx))
	if err != nil {
		if !errors.Is(err, nats.ErrTimeout) {
			sleep(ctx, retryDelay)
		}
		return nil
	}
	t := &heldTicket{msg: msg}
	if json.Unmarshal(msg.Data(), &t.ticket) != nil || t.Task < 0 || t.Task >= w.self.Identity.Tasks {
		_ = msg.Term() // Our coordinator did not send this.
		return nil
	}
	deliveries := uint64(1)
	if meta, err := msg.Metadata(); err == nil {
		deliveries = meta.NumDelivered
		t.behind = meta.NumPending
	}
	if t.Rechecks == w.self.Worker && !w.isAlone(ctx) {
		time.AfterFunc(passDelay(deliveries), func() { _ = msg.Nak() })
		return nil
	}
	var held context.Context
	held, t.release = context.WithCancel(context.Background())
	go func() {
		for sleep(held, beatInterval(f.lease)) {
			_ = msg.InProgress() // at worst the task is computed twice
		}
	}()
	return t
}

func (w *worker) isAlone(ctx context.Context) bool {
	answer, err := w.ask(ctx, helloSubject, w.self)
	return err == nil && answer.Workers <= 1
}

// passDelay is how long a worker holds the recheck of its own count before it hands that back.
// The delay grows while the other workers stay busy. It is random, so that two idle workers
// do not each get their own ticket again and again. The worker waits by itself, because with
// the server's NakWithDelay the last rechecks of a count were sometimes never delivered.
func passDelay(deliveries uint64) time.Duration {
	return rand.N(time.Duration(min(max(deliveries, 1), 100)) * 20 * time.Millisecond)
}

// settle removes the ticket from the queue, or else hands it back at once. If
// the message is lost, the ticket comes back after a lease, which does no harm.
func (t *heldTicket) settle(recorded bool) {
	t.release()
	if recorded {
		_ = t.msg.Ack()
	} else {
		_ = t.msg.Nak()
	}
}
