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
	"github.com/nqueens/nqueens/internal/count/plan"
)

// shortTask is the mean time of a task below which a round trip is worth hiding.
const shortTask = time.Second

// compute runs the back end's workers until ctx ends or one fails. Results are
// sent in the background, so the coordinator's disk does not set the pace.
func (w *worker) compute(ctx context.Context, p *plan.Plan, end func(error)) {
	// A worker that is stopping gets a moment more to report its finished tasks.
	reportCtx, stopReports := context.WithCancel(context.WithoutCancel(ctx))
	defer stopReports()
	defer context.AfterFunc(ctx, func() { time.AfterFunc(stopGrace/2, stopReports) })()
	var reporting sync.WaitGroup
	defer reporting.Wait()

	backend := w.opts.Backend
	end(count.Pool[count.Worker, *job, uint64]{
		Workers: w.self.Threads,
		Open:    func(ctx context.Context, i int) (count.Worker, error) { return backend.NewWorker(ctx, p, i) },
		Tasks:   w.jobs,
		Do: func(ctx context.Context, thread count.Worker, j *job, progress func(float64)) (uint64, error) {
			if j.Rechecks != "" {
				return thread.Recount(ctx, j.Task)
			}
			return thread.Count(ctx, j.Task, progress)
		},
		Record: func(j *job, total uint64) error {
			reporting.Go(func() { w.report(reportCtx, j, count.KernelOf(backend, p, j.Task), total, end) })
			return nil
		},
	}.Run(ctx))
}

// jobs yields the jobs of one thread, and hands back those that it does not finish.
func (w *worker) jobs(ctx context.Context, _ int) iter.Seq[*job] {
	return func(yield func(*job) bool) {
		ctx, cancel := context.WithCancel(ctx)
		var busy time.Duration
		next := w.order(ctx)
		defer func() {
			cancel()
			if unused := <-next; unused != nil {
				unused.settle(false)
			}
		}()
		for done := 0; ; done++ {
			job := <-next
			if job == nil {
				return
			}
			// No idle worker can take a ticket that waits here. So the next one is fetched
			// ahead only while a round trip matters, and the end is not near.
			ahead := busy < time.Duration(done)*shortTask && job.behind >= spareTickets/2
			if ahead {
				next = w.order(ctx)
			}
			began := time.Now()
			if ctx.Err() != nil || !yield(job) {
				job.settle(false)
				return
			}
			busy += time.Since(began)
			if !ahead {
				next = w.order(ctx)
			}
		}
	}
}

// order fetches a job in the background. The channel is closed after that, or when ctx ends.
func (w *worker) order(ctx context.Context) <-chan *job {
	next := make(chan *job, 1)
	go func() {
		defer close(next)
		for ctx.Err() == nil {
			if j := w.take(ctx); j != nil {
				next <- j
				return
			}
		}
	}()
	return next
}

func (w *worker) report(ctx context.Context, j *job, kernel string, total uint64, end func(error)) {
	r := w.self
	r.Kernel, r.Task, r.Count, r.Recheck = kernel, &j.Task, strconv.FormatUint(total, 10), j.Rechecks != ""
	_, err := w.ask(ctx, resultSubject, r)
	j.settle(err == nil)
	w.tasks.Add(1)
	if err != nil {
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
