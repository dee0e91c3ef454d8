package cluster

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"strings"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/nqueens/nqueens/internal/checkpoint"
	"github.com/nqueens/nqueens/internal/count"
)

// ServeOptions configure a coordinator.
type ServeOptions struct {
	Listener Listener
	Remote   Remote        // if it has a URL, no server is embedded
	Token    string        // not empty
	Recheck  float64       // the fraction of tasks to compute twice
	Lease    time.Duration // how long a silent worker keeps its tasks
	Log      func(format string, args ...any)
}

const (
	tickInterval = 100 * time.Millisecond
	// spareTickets keep the queue from becoming empty before it is filled again. They are few,
	// because a recheck waits behind all of them, and should not be left for the very end.
	spareTickets = 16
	// A coordinator that restarts with nothing left to do stays up this long,
	// for the workers of its last run to come back and hear so.
	minUptime = 2 * time.Second
	// maxLeaveWait is how long it waits for its workers to leave.
	maxLeaveWait = 3 * time.Second
)

// A Coordinator hands out the remaining tasks of a checkpoint and records the
// results. One goroutine must make all calls.
type Coordinator struct {
	Remote // how workers reach it, without credentials

	opts     ServeOptions
	ckpt     *checkpoint.Checkpoint
	embedded *embedded
	conn     *nats.Conn
	requests chan *nats.Msg
	started  time.Time

	queue       queue
	registry    registry
	checker     resultChecker
	state       state
	reason      string
	checked     time.Time // when the queue was last checked
	unreachable bool      // that check failed, although NATS was connected
	trouble     string    // the last trouble with NATS that was logged
}

// Start connects to NATS, or embeds it, and creates the queue. The caller must Close the coordinator.
func Start(ctx context.Context, ckpt *checkpoint.Checkpoint, opts ServeOptions) (*Coordinator, error) {
	c := &Coordinator{
		opts: opts, ckpt: ckpt, state: stateRunning,
		requests: make(chan *nats.Msg, maxWindow),
		queue:    queue{lease: opts.Lease, open: make(map[int]ticket)},
		registry: registry{log: opts.Log, members: make(map[string]*Member)},
	}
	c.checker = resultChecker{ckpt: ckpt, queue: &c.queue, recheckRate: opts.Recheck, log: opts.Log}
	if err := c.start(ctx); err != nil {
		c.disconnect()
		return nil, err
	}
	c.started, c.checked = time.Now(), time.Now()
	return c, nil
}

func (c *Coordinator) start(ctx context.Context) (err error) {
	if err := c.connect(ctx); err != nil {
		return err
	}
	c.queue.js, err = jetstream.New(c.conn,
		jetstream.WithPublishAsyncMaxPending(2*maxWindow), jetstream.WithPublishAsyncTimeout(queueTimeout))
	if err != nil {
		return err
	}
	if _, err := c.conn.ChanSubscribe(requestSubjects, c.requests); err != nil {
		return err
	}
	err = c.queue.rebuild(ctx)
	// Just after a cluster has lost a node, some requests get no answer.
	for range 3 {
		if !errors.Is(err, context.DeadlineExceeded) || c.conn.ConnectedClusterName() == "" {
			break
		}
		c.logTrouble(ctx, err)
		err = c.queue.rebuild(ctx)
	}
	if err == nil {
		return nil
	}
	// The server gives its reason for a refusal, but does not answer a user who lacks the rights.
	reason := err.Error()
	if _, refused := errors.AsType[*jetstream.APIError](err); !refused {
		reason = "no answer; the server needs JetStream, and this user the right to use it"
	}
	return fmt.Errorf("cannot create the stream %s on %s: %s", streamName, c.URL, reason)
}

func (c *Coordinator) connect(ctx context.Context) (err error) {
	// Requests that overflow are dropped, and their workers ask again.
	quiet := nats.ErrorHandler(func(*nats.Conn, *nats.Subscription, error) {})
	if c.opts.Remote.URL == "" {
		c.embedded, err = startEmbedded(c.opts.Listener, c.opts.Token)
		if err != nil {
			return err
		}
		c.Remote = c.embedded.remote
		c.conn, err = c.embedded.connect(quiet)
		return err
	}
	c.Remote = c.opts.Remote
	c.URL, err = c.opts.Remote.publicURL()
	if err != nil {
		return err
	}
	c.conn, err = c.opts.Remote.connect(ctx, requestTimeout, quiet)
	if err != nil {
		// The error is not wrapped, because the command would take its deadline for --timeout.
		return fmt.Errorf("cannot connect to %s: %s", c.URL, c.withRemedy(err).Error())
	}
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	if _, err := c.conn.RequestWithContext(ctx, helloSubject, nil); err == nil {
		return fmt.Errorf("another coordinator is using %s; stop it, or give each count its own NATS account", c.URL)
	}
	return nil
}

// Run returns when every task is recorded and every recheck is in. It calls
// tick about ten times a second. For a task with two different counts, the
// error wraps checkpoint.ErrDisagreement.
func (c *Coordinator) Run(ctx context.Context, tick func()) error {
	next, stop := iter.Pull(count.Schedule(ctx, c.ckpt.Plan, c.ckpt.Lacks))
	defer stop()
	ticker := time.NewTicker(tickInterval)
	defer ticker.Stop()
	for !c.ckpt.Progress().Finished() || len(c.queue.open) > 0 {
		c.topUp(ctx, next)
		select {
		case <-ctx.Done():
			return context.Cause(ctx)
		case msg := <-c.requests:
			if err := c.answerBatch(msg); err != nil {
				return err
			}
		case <-ticker.C:
			if err := c.ckpt.Err(); err != nil {
				return err
			}
			if ctx.Err() == nil && c.conn.IsClosed() {
				return fmt.Errorf("%s closed the connection: %w", c.URL, c.conn.LastError())
			}
			if len(c.requests) == 0 { // otherwise their heartbeats may be waiting here unread
				c.registry.expire(c.opts.Lease)
			}
			c.repairQueue(ctx)
			tick()
		}
	}
	c.state = stateDone
	return nil
}

// Members returns the workers that have joined this run, by name.
func (c *Coordinator) Members() []*Member { return c.registry.list() }

// Counters returns how many rechecks agreed, and how many other repeats were dropped.
func (c *Coordinator) Counters() (confirmed, repeats int) {
	return c.checker.confirmed, c.checker.repeats
}

// topUp keeps four tickets open for each thread: one that it computes, one whose
// result is on its way, one that it has fetched ahead, and one that waits.
func (c *Coordinator) topUp(ctx context.Context, next func() (int, bool)) {
	for len(c.queue.open) < min(4*c.registry.threads+spareTickets, maxWindow) {
		task, ok := next()
		if !ok {
			break
		}
		c.checker.order(task)
	}
	c.logTrouble(ctx, c.queue.send(ctx))
}

func (c *Coordinator) repairQueue(ctx context.Context) {
	if time.Since(c.checked) < beatInterval(c.opts.Lease) {
		return
	}
	intact, err := c.queue.intact(ctx)
	// A stream whose cluster node is lost is not reported missing. Questions about it go unanswered.
	unreachable := err != nil && c.conn.IsConnected()
	switch {
	case unreachable && c.unreachable:
		c.opts.Log("the queue does not answer; making a new one")
		err = c.queue.rebuild(ctx)
	case err == nil && !intact:
		c.opts.Log("the queue has lost tasks; filling it again")
		err = c.queue.rebuild(ctx)
	}
	c.unreachable = unreachable && !c.unreachable
	c.checked = time.Now()
	c.logTrouble(ctx, err)
	if err == nil {
		c.trouble = ""
	}
}

// logTrouble logs trouble with NATS, which is no reason to stop: the checkpoint has
// everything that the queue needs.
func (c *Coordinator) logTrouble(ctx context.Context, err error) {
	if errors.Is(err, context.DeadlineExceeded) {
		err = errors.New("no answer")
	}
	if err != nil && ctx.Err() == nil && err.Error() != c.trouble {
		c.trouble = err.Error()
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
		var result *checkpoint.Record
		result, refusals[i] = c.validate(msg)
		if result == nil || c.state != stateRunning {
			continue
		}
		anyResult = true
		useful, err := c.checker.check(*result)
		if errors.Is(err, checkpoint.ErrDisagreement) {
			c.state, c.reason = stateDisputed, err.Error()
			failure = err
		} else if err != nil {
			return err
		}
		if useful {
			c.registry.credit(result.Worker)
		}
	}
	if anyResult {
		if err := c.ckpt.Sync(); err != nil {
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
		State: c.state, Reason: c.reason, Identity: c.ckpt.Identity,
		Consumer: c.queue.consumer, Lease: c.opts.Lease, Workers: c.registry.present,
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
		c.announceEnd(ctx)
	}
	if c.embedded == nil {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), stopGrace)
		defer cancel()
		_ = c.queue.remove(ctx) // the next coordinator would remove it too
	}
	c.disconnect()
}

func (c *Coordinator) announceEnd(ctx context.Context) {
	ticker := time.NewTicker(tickInterval)
	defer ticker.Stop()
	began := time.Now()
	announce := func() { _ = c.conn.Publish(newsSubject, encode(c.status())) }
	announce()
	for time.Since(c.started) < minUptime || c.registry.present > 0 && time.Since(began) < maxLeaveWait {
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
		_ = c.conn.FlushTimeout(stopGrace)
		c.conn.Close()
	}
	if c.embedded != nil {
		c.embedded.stop()
	}
}
