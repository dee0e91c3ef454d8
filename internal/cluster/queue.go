package cluster

import (
	"context"
	"crypto/rand"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go/jetstream"
)

const (
	// maxWindow bounds the tickets in the stream, however many threads workers claim.
	maxWindow = 1 << 16
	// maxStreamBytes holds a full window: a ticket takes about 50 bytes, and a recheck 100.
	maxStreamBytes = 8 << 20
	// queueTimeout is short, since getting over a lost node takes several calls that go unanswered.
	queueTimeout = 4 * time.Second
)

// A queue is the coordinator's end of the stream. It remembers the open
// tickets, so that it can tell when the stream has lost some.
type queue struct {
	js    jetstream.JetStream
	lease time.Duration

	// consumer gets a new name with each new stream. Under an old name, a late
	// acknowledgment would remove whichever ticket now has its sequence number.
	consumer string
	open     map[int]ticket
	unsent   []ticket
}

func (q *queue) add(t ticket) {
	q.open[t.Task] = t
	q.unsent = append(q.unsent, t)
}

// send publishes the tickets that were added. If it fails, intact will notice.
func (q *queue) send(ctx context.Context) error {
	if q.consumer == "" { // the next rebuild sends them
		return nil
	}
	unsent := q.unsent
	q.unsent = nil
	receipts := make([]jetstream.PubAckFuture, len(unsent))
	for i, t := range unsent {
		var err error
		receipts[i], err = q.js.PublishAsync(tasksSubject, encode(t), jetstream.WithRetryAttempts(0))
		if err != nil {
			return err
		}
	}
	for _, receipt := range receipts {
		select {
		case <-receipt.Ok():
		case err := <-receipt.Err():
			return err
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
	return nil
}

// intact reports whether the stream can still hold every open ticket. A worker
// acknowledges a ticket only after it is closed here, so fewer messages mean
// that NATS has restarted, or that a worker acknowledged without reporting.
func (q *queue) intact(ctx context.Context) (bool, error) {
	if q.consumer == "" { // the last rebuild failed
		return false, nil
	}
	stream, err := timed(ctx, q.js.Stream, streamName)
	if errors.Is(err, jetstream.ErrStreamNotFound) {
		return false, nil
	} else if err != nil {
		return false, err
	}
	state := stream.CachedInfo().State
	return state.Consumers == 1 && state.Msgs >= uint64(len(q.open)), nil
}

// rebuild replaces the stream by one with just the open tickets.
func (q *queue) rebuild(ctx context.Context) error {
	// A cluster does delete the stream of a lost node, but only that node would answer. So a timeout is fine.
	if err := q.remove(ctx); err != nil && !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	config := jetstream.StreamConfig{
		Name:      streamName,
		Subjects:  []string{tasksSubject},
		Retention: jetstream.WorkQueuePolicy,
		Storage:   jetstream.MemoryStorage,
	}
	stream, err := timed(ctx, q.js.CreateStream, config)
	// The server reserves all of a stream's limit, so it gets one only if the account insists.
	if errors.Is(err, &jetstream.APIError{ErrorCode: jetstream.ErrorCode(server.JSStreamMaxBytesRequired)}) {
		config.MaxBytes = maxStreamBytes
		stream, err = timed(ctx, q.js.CreateStream, config)
	}
	if err != nil {
		return err
	}
	name := rand.Text()
	_, err = timed(ctx, stream.CreateConsumer, jetstream.ConsumerConfig{
		Durable:       name,
		AckPolicy:     jetstream.AckExplicitPolicy,
		AckWait:       q.lease,
		MaxAckPending: -1,
		MaxWaiting:    maxWindow,
	})
	if err != nil {
		return err
	}
	q.consumer = name
	q.unsent = slices.Collect(maps.Values(q.open))
	return q.send(ctx)
}

func (q *queue) remove(ctx context.Context) error {
	q.consumer = ""
	ctx, cancel := context.WithTimeout(ctx, queueTimeout)
	defer cancel()
	if err := q.js.DeleteStream(ctx, streamName); !errors.Is(err, jetstream.ErrStreamNotFound) {
		return err
	}
	return nil
}

// timed makes one call to JetStream, with a timeout of its own. The default of nats.go
// applies only to a context without a deadline, and --timeout sets one hours ahead.
func timed[A, R any](ctx context.Context, call func(context.Context, A) (R, error), argument A) (R, error) {
	ctx, cancel := context.WithTimeout(ctx, queueTimeout)
	defer cancel()
	return call(ctx, argument)
}
