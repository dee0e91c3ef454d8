package cluster

import (
	"context"
	"encoding/json"
	"errors"
	"math/rand/v2"
	"strconv"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// shortTask is the mean time of a task below which a round trip is worth hiding.
const shortTask = time.Second

// runThread computes one task after another. Results travel in the background,
// so the coordinator's disk does not set the pace.
func (w *worker) runThread(ctx context.Context, count counter, end func(error)) {
	// A finished task is worth a last second, even to a worker that is stopping.
	reportCtx, stopReports := context.WithCancel(context.WithoutCancel(ctx))
	defer stopReports()
	defer context.AfterFunc(ctx, func() { time.AfterFunc(time.Second, stopReports) })()
	var reporting sync.WaitGroup
	defer reporting.Wait()

	var busy time.Duration
	next := w.order(ctx)
	for done := 0; ; done++ {
		job := <-next
		if job == nil {
			return
		}
		// A ticket that waits here is one that no idle worker can take. So the next is
		// fetched ahead only while a round trip matters, and the end is not near.
		ahead := busy < time.Duration(done)*shortTask && job.behind >= spareTickets/2
		if ahead {
			next = w.order(ctx)
		}
		began := time.Now()
		total, err := count(ctx, job.ticket)
		busy += time.Since(began)
		if err != nil {
			job.settle(false)
			end(err)
		} else {
			reporting.Go(func() { w.report(reportCtx, job, total, end) })
		}
		if !ahead {
			next = w.order(ctx)
		}
	}
}

// order fetches a job in the background. Once ctx has ended, it yields nil.
func (w *worker) order(ctx context.Context) <-chan *job {
	next := make(chan *job)
	go func() {
		defer close(next)
		var j *job
		for j == nil && ctx.Err() == nil {
			j = w.take(ctx)
		}
		if ctx.Err() == nil {
			select {
			case next <- j:
				return
			case <-ctx.Done():
			}
		}
		if j != nil {
			j.settle(false)
		}
	}()
	return next
}

func (w *worker) report(ctx context.Context, j *job, total uint64, end func(error)) {
	_, err := w.ask(ctx, resultSubject, result{w.self.sender, &j.Task, strconv.FormatUint(total, 10), j.Rechecks != ""})
	j.settle(err == nil)
	if w.tasks.Add(1); err != nil {
		end(err)
	}
}

// A job is a ticket that this worker holds.
type job struct {
	ticket
	msg     jetstream.Msg
	behind  uint64 // tickets that were waiting in the queue after this one
	release context.CancelFunc
}

// take waits a while for a ticket, and keeps it from being redelivered until
// it is settled. It returns nil if there is none for this worker.
func (w *worker) take(ctx context.Context) *job {
	f := w.feed.Load()
	if f == nil {
		sleep(ctx, retryDelay)
		return nil
	}
	pullCtx, cancel := w.onLine(f.replaced)
	defer cancel()
	msg, err := f.consumer.Next(jetstream.FetchContext(pullCtx))
	if err != nil {
		if !errors.Is(err, nats.ErrTimeout) {
			sleep(f.replaced, retryDelay)
		}
		return nil
	}
	j := &job{msg: msg}
	if json.Unmarshal(msg.Data(), &j.ticket) != nil || j.Task < 0 || j.Task >= w.self.Identity.Tasks {
		_ = msg.Term() // not from our coordinator
		return nil
	}
	deliveries := uint64(1)
	if meta, err := msg.Metadata(); err == nil {
		deliveries, j.behind = meta.NumDelivered, meta.NumPending
	}
	if j.Rechecks == w.self.Worker && !w.isAlone(ctx) {
		time.AfterFunc(passDelay(deliveries), func() { _ = msg.Nak() })
		return nil
	}
	var held context.Context
	held, j.release = context.WithCancel(context.Background())
	go func() {
		for sleep(held, beatInterval(f.lease)) {
			_ = msg.InProgress() // at worst the task is computed twice
		}
	}()
	return j
}

func (w *worker) isAlone(ctx context.Context) bool {
	answer, err := w.ask(ctx, helloSubject, w.self)
	return err == nil && answer.Workers <= 1
}

// passDelay is how long a worker's own recheck rests before it is offered again.
// It grows while the other workers stay busy, and is random, so that two idle
// workers cannot keep drawing their own in step. With the server's NakWithDelay
// the last rechecks of a count sometimes never came through.
func passDelay(deliveries uint64) time.Duration {
	return rand.N(time.Duration(min(max(deliveries, 1), 100)) * 20 * time.Millisecond)
}

// settle removes the ticket from the queue, or else hands it back at once. If
// the message is lost, the ticket comes back after a lease, which does no harm.
func (j *job) settle(recorded bool) {
	j.release()
	if recorded {
		_ = j.msg.Ack()
	} else {
		_ = j.msg.Nak()
	}
}
