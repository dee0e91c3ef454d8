package cluster

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"time"
	"unicode"

	"github.com/nats-io/nats.go"
)

var (
	// ErrDisputed is wrapped by a worker's error when a disagreement has stopped the count.
	ErrDisputed = errors.New("the coordinator stopped the count")

	errDone = errors.New("the count is done")
)

// A link is a worker's connection to the coordinator. It retries for as long as --patience allows.
type link struct {
	opts    WorkOptions
	url     string // without credentials
	conn    *nats.Conn
	waiting atomic.Bool // the coordinator is away, and the log says so

	mu         sync.Mutex
	connected  context.Context // ends when the connection drops
	disconnect context.CancelFunc
}

// requestContext returns a context for one request. It ends if the connection drops,
// since no answer will come then.
func (l *link) requestContext(ctx context.Context) (context.Context, context.CancelFunc) {
	l.mu.Lock()
	defer l.mu.Unlock()
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	stop := context.AfterFunc(l.connected, cancel)
	return ctx, func() {
		stop()
		cancel()
	}
}

func (l *link) dropped(*nats.Conn, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.disconnect()
	l.connected, l.disconnect = context.WithCancel(context.Background())
}

// dial connects, and calls end if NATS later shuts the worker out.
func dial(ctx context.Context, opts WorkOptions, end func(error)) (l *link, err error) {
	l = &link{opts: opts}
	l.connected, l.disconnect = context.WithCancel(context.Background())
	l.url, err = opts.Remote.publicURL()
	if err != nil {
		return nil, err
	}
	options := []nats.Option{
		nats.UserInfo(workerUser, opts.Token), // credentials in the URL come first
		nats.CustomInboxPrefix(inboxPrefix),
		nats.DisconnectErrHandler(l.dropped),
		nats.ClosedHandler(func(conn *nats.Conn) {
			if err := conn.LastError(); err != nil {
				end(l.explain(err))
			}
		}),
		nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) {
			if errors.Is(err, nats.ErrPermissionViolation) {
				end(l.explain(err))
			}
		}),
	}
	err = l.retry(ctx, func(context.Context) (again bool, err error) {
		l.conn, err = opts.Remote.connect(ctx, l.attemptLimit(), options...)
		switch {
		case err == nil:
			return false, nil
		case isTransient(err):
			return true, opts.Remote.withRemedy(err)
		}
		return false, l.explain(opts.Remote.withRemedy(err))
	})
	return l, err
}

// attemptLimit is how long to wait for one connection or one answer.
func (l *link) attemptLimit() time.Duration {
	return min(requestTimeout, max(l.opts.Patience, 3*time.Second))
}

func (l *link) explain(err error) error {
	switch {
	case !errors.Is(err, nats.ErrAuthorization):
		return fmt.Errorf("cannot work for %s: %w", l.url, err)
	case strings.Contains(l.opts.Remote.URL, "@"):
		return fmt.Errorf("%s turned this worker away: wrong credentials in the URL", l.url)
	}
	return fmt.Errorf("%s turned this worker away: %w", l.url, errWrongToken)
}

// retry repeats an attempt until it is final or --patience has passed. That time
// runs from the first failure, so time that the process spent paused does not count.
func (l *link) retry(ctx context.Context, attempt func(context.Context) (again bool, err error)) error {
	var firstFailure time.Time
	for {
		attemptCtx, cancel := context.WithTimeout(ctx, l.attemptLimit())
		again, err := attempt(attemptCtx)
		cancel()
		switch {
		case !again:
			return err
		case ctx.Err() != nil:
			return context.Cause(ctx)
		case firstFailure.IsZero():
			firstFailure = time.Now()
		case time.Since(firstFailure) >= l.opts.Patience:
			// The error is not wrapped, because the command would take its deadline for --timeout.
			return fmt.Errorf("gave up on %s after --patience %v: %s", l.url, l.opts.Patience, describeFailure(err))
		}
		if !l.waiting.Swap(true) {
			l.opts.Log("waiting up to %v for %s: %s", l.opts.Patience, l.url, describeFailure(err))
		}
		sleep(ctx, retryDelay)
	}
}

func describeFailure(err error) string {
	switch {
	case errors.Is(err, nats.ErrNoResponders):
		return "no coordinator is running there"
	case errors.Is(err, nats.ErrNoServers), errors.Is(err, nats.ErrReconnectBufExceeded):
		return "cannot connect"
	case errors.Is(err, syscall.EPIPE), errors.Is(err, syscall.ECONNRESET):
		return "the server closed the connection; it may have all the connections that it allows"
	case errors.Is(err, context.Canceled):
		return "the connection dropped"
	case errors.Is(err, context.DeadlineExceeded), errors.Is(err, nats.ErrTimeout),
		errors.Is(err, os.ErrDeadlineExceeded):
		return "no answer"
	}
	return err.Error()
}

// ask sends a request until it is answered. Any state but running is an error.
func (l *link) ask(ctx context.Context, subject string, r request) (answer status, err error) {
	err = l.retry(ctx, func(ctx context.Context) (again bool, err error) {
		ctx, cancel := l.requestContext(ctx)
		defer cancel()
		reply, err := l.conn.RequestMsgWithContext(ctx, signed(l.opts.Token, subject, r))
		if err == nil {
			err = json.Unmarshal(reply.Data, &answer)
		}
		return err != nil, err
	})
	if err != nil {
		return answer, err
	}
	if l.waiting.Swap(false) {
		l.opts.Log("reached the coordinator")
	}
	return answer, l.outcome(answer)
}

// outcome returns the error with which a status ends the work, if it does.
func (l *link) outcome(s status) error {
	reason := strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, s.Reason)
	switch s.State {
	case stateRunning:
		return nil
	case stateDone:
		return errDone
	case stateDisputed:
		return fmt.Errorf("%w: %s", ErrDisputed, reason)
	}
	return fmt.Errorf("%s turned this worker away: %s", l.url, reason)
}

// onNews calls end when the coordinator announces the end of the count.
func (l *link) onNews(end func(error)) error {
	_, err := l.conn.Subscribe(newsSubject, func(msg *nats.Msg) {
		var news status
		if json.Unmarshal(msg.Data, &news) == nil && (news.State == stateDone || news.State == stateDisputed) {
			end(l.outcome(news))
		}
	})
	return err
}

// leave sends a last request without waiting for its answer.
func (l *link) leave(goodbye request) {
	if l.conn.PublishMsg(signed(l.opts.Token, helloSubject, goodbye)) == nil {
		_ = l.conn.FlushTimeout(stopGrace)
	}
	l.conn.Close()
}

// sleep reports false if ctx ends first.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(d):
		return true
	}
}
