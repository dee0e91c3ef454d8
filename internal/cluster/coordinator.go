package cluster

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"net"
	"strings"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/nqueens/nqueens/internal/checkpoint"
)

// ServeOptions configure a coordinator.
type ServeOptions struct {
	Listener Listener
	Remote   Remote // if it has a URL, no server is embedded
	Token    string
	Recheck  float64       // the share of tasks to compute twice
	Lease    time.Duration // how long a silent worker keeps its tasks
	Log      func(format string, args ...any)
}

const (
	tickInterval = 100 * time.Millisecond
	// spareTickets keep the queue from running dry between top-ups. They are few,
	// since a recheck waits behind them all, and should not be left for the very end.
	spareTickets = 16
	// A coordinator that restarts with nothing left to do stays up this long,
	// for the workers of its last run to come back and hear so.
	minUptime = 2 * time.Second
	// maxFarewell is how long it waits for its workers to leave.
	maxFarewell = 3 * time.Second
)

// A Coordinator hands out the remaining tasks of a ledger and records the
// results. One goroutine must make all calls.
type Coordinator struct {
	Remote         // how workers reach it, without credentials
	Warning string // about the address, if it calls for one

	opts     ServeOptions
	book     *checkpoint.Ledger
	embedded *embedded
	conn     *nats.Conn
	requests chan *nats.Msg
	started  time.Time

	queue     queue
	roster    roster
	referee   referee
	state     state
	reason    string
	checked   time.Time // when the queue was last checked
	complaint string    // the last trouble with NATS that was logged
}

// Start connects to NATS, or embeds it, and creates the queue. The caller must Close the coordinator.
func Start(ctx context.Context, book *checkpoint.Ledger, opts ServeOptions) (*Coordinator, error) {
	c := &Coordinator{
		opts: opts, book: book, state: stateRunning,
		requests: make(chan *nats.Msg, maxWindow),
		queue:    queue{lease: opts.Lease, open: make(map[int]ticket)},
		roster:   roster{log: opts.Log, members: make(map[string]*Member)},
	}
	c.referee = referee{book: book, queue: &c.queue, share: opts.Recheck, awaiting: make(map[int]checkpoint.Record)}
	if err := c.start(ctx); err != nil {
		c.disconnect()
		return nil, err
	}
	c.started, c.checked = time.Now(), time.Now()
	return c, nil
}

func (c *Coordinator) start(ctx context.Context) (err error) {
	if c.opts.Token == "" {
		return errors.New("a coordinator needs a token")
	}
	if err := c.connect(ctx); err != nil {
		return err
	}
	c.queue.js, err = jetstream.New(c.conn,
		jetstream.WithPublishAsyncMaxPending(2*maxWindow), jetstream.WithPublishAsyncTimeout(requestTimeout),
		jetstream.WithDefaultTimeout(requestTimeout))
	if err != nil {
		return err
	}
	if _, err := c.conn.ChanSubscribe(requestSubjects, c.requests); err != nil {
		return err
	}
	if err := c.queue.rebuild(ctx); err != nil {
		return fmt.Errorf("cannot create the stream %s on %s: %w; the server needs JetStream, and this user the right to use it", streamName, c.URL, err)
	}
	return nil
}

func (c *Coordinator) connect(ctx context.Context) (err error) {
	// Requests that overflow are dropped, and their workers ask again.
	quiet := nats.ErrorHandler(func(*nats.Conn, *nats.Subscription, error) {})
	if c.opts.Remote.URL == "" {
		if c.embedded, err = startEmbedded(c.opts.Listener, c.opts.Token); err != nil {
			return err
		}
		host, _, _ := net.SplitHostPort(c.opts.Listener.Address)
		c.URL, c.Warning = announce(host, c.embedded.server.Addr().(*net.TCPAddr), c.embedded.secure)
		c.CAFile = c.embedded.caFile
		c.conn, err = c.embedded.connect(quiet)
		return err
	}
	c.CAFile = c.opts.Remote.CAFile
	if c.URL, err = c.opts.Remote.PublicURL(); err != nil {
		return err
	}
	if c.conn, err = c.opts.Remote.connect(quiet); err != nil {
		return fmt.Errorf("cannot connect to %s: %w", c.URL, err)
	}
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	if _, err := c.conn.RequestWithContext(ctx, helloSubject, nil); err == nil {
		return fmt.Errorf("another coordinator is using %s; stop it, or give each count a NATS account of its own", c.URL)
	}
	return nil
}

// Run returns when every task is recorded and every recheck is in. It calls
// tick about ten times a second. For a task with two different counts, the
// error wraps checkpoint.ErrDisagreement.
func (c *Coordinator) Run(ctx context.Context, tick func()) error {
	next, stop := iter.Pull(c.book.Remaining())
	defer stop()
	ticker := time.NewTicker(tickInterval)
	defer ticker.Stop()
	for !c.book.Progress().Finished() || len(c.queue.open) > 0 {
		c.topUp(ctx, next)
		select {
		case <-ctx.Done():
			return context.Cause(ctx)
		case msg := <-c.requests:
			if err := c.answerBatch(msg); err != nil {
				return err
			}
		case <-ticker.C:
			if c.conn.IsClosed() {
				return fmt.Errorf("%s closed the connection: %w", c.URL, c.conn.LastError())
			}
			if len(c.requests) == 0 { // or we are the silent one
				c.roster.expire(c.opts.Lease)
			}
			c.mendQueue(ctx)
			tick()
		}
	}
	c.state = stateDone
	return nil
}

// Members returns the workers that have joined this run, by name.
func (c *Coordinator) Members() []Member { return c.roster.list() }

// Counters returns how many rechecks agreed, and how many other repeats were dropped.
func (c *Coordinator) Counters() (confirmed, repeats int) {
	return c.referee.confirmed, c.referee.repeats
}

// topUp keeps four tickets open for each thread: one that it computes, one whose
// result is on its way, one that it has fetched ahead, and one that waits.
func (c *Coordinator) topUp(ctx context.Context, next func() (int, bool)) {
	for len(c.queue.open) < min(4*c.roster.threads+spareTickets, maxWindow) {
		task, ok := next()
		if !ok {
			break
		}
		c.queue.add(ticket{Task: task})
	}
	c.complain(ctx, c.queue.send(ctx))
}

func (c *Coordinator) mendQueue(ctx context.Context) {
	if time.Since(c.checked) < beatInterval(c.opts.Lease) {
		return
	}
	intact, err := c.queue.intact(ctx)
	if err == nil && !intact {
		c.opts.Log("the queue has lost tasks; filling it again")
		err = c.queue.rebuild(ctx)
	}
	c.checked = time.Now()
	if c.complain(ctx, err); err == nil {
		c.complaint = ""
	}
}

// complain logs trouble with NATS, which is no reason to stop: the ledger has
// everything that the queue needs.
func (c *Coordinator) complain(ctx context.Context, err error) {
	if err != nil && ctx.Err() == nil && err.Error() != c.complaint {
		c.complaint = err.Error()
		c.opts.Log("trouble with %s, trying again: %v", c.URL, err)
	}
}

// answerBatch handles msg and whatever else is waiting, with one sync for them all.
func (c *Coordinator) answerBatch(msg *nats.Msg) error {
	batch := []*nats.Msg{msg}
	for range len(c.requests) {
		batch = append(batch, <-c.requests)
	}
	refusals := make([]error, len(batch))
	var failure error
	anyResult := false
	for i, msg := range batch {
		var report *report
		if report, refusals[i] = c.admit(msg); report == nil || c.state != stateRunning {
			continue
		}
		anyResult = true
		useful, err := c.referee.judge(*report)
		if errors.Is(err, checkpoint.ErrDisagreement) {
			c.state, c.reason, failure = stateDisputed, err.Error(), err
		} else if err != nil {
			return err
		}
		if useful {
			c.roster.credit(report.Worker)
		}
	}
	if anyResult {
		if err := c.book.Sync(); err != nil {
			return errors.Join(failure, err)
		}
	}
	for i, msg := range batch {
		c.reply(msg, refusals[i])
	}
	return failure
}

func (c *Coordinator) status() status {
	return status{
		State: c.state, Reason: c.reason, Identity: c.book.Identity,
		Consumer: c.queue.consumer, Lease: c.opts.Lease, Workers: c.roster.present,
	}
}

func (c *Coordinator) reply(msg *nats.Msg, refusal error) {
	// NATS does not check a reply subject against its sender's permissions. If
	// we answered anywhere, a worker could publish with our rights.
	if !strings.HasPrefix(msg.Reply, inboxPrefix+".") && !strings.HasPrefix(msg.Reply, nats.InboxPrefix) {
		return
	}
	answer := c.status()
	if refusal != nil {
		answer = status{State: stateRefused, Reason: refusal.Error()}
	}
	_ = msg.Respond(encode(answer)) // an unanswered worker asks again
}

// Close tells the workers to leave if the count is over, and removes the queue.
// Otherwise they wait for the next coordinator.
func (c *Coordinator) Close(ctx context.Context) {
	if c.state != stateRunning {
		c.dismiss(ctx)
	}
	if c.embedded == nil {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
		defer cancel()
		_ = c.queue.remove(ctx) // the next coordinator would remove it too
	}
	c.disconnect()
}

func (c *Coordinator) dismiss(ctx context.Context) {
	ticker := time.NewTicker(tickInterval)
	defer ticker.Stop()
	began := time.Now()
	announce := func() { _ = c.conn.Publish(newsSubject, encode(c.status())) }
	announce()
	for time.Since(c.started) < minUptime || c.roster.present > 0 && time.Since(began) < maxFarewell {
		select {
		case <-ctx.Done():
			return
		case msg := <-c.requests:
			_ = c.answerBatch(msg) // nothing is recorded any more, so nothing can fail
		case <-ticker.C:
			announce()
		}
	}
}

func (c *Coordinator) disconnect() {
	if c.conn != nil {
		_ = c.conn.FlushTimeout(time.Second)
		c.conn.Close()
	}
	if c.embedded != nil {
		c.embedded.stop()
	}
}
