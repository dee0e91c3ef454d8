package cli

import (
	"context"
	"errors"
	"iter"
	"os"
	"os/signal"
	"slices"
	"syscall"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/internal/bench"
	"github.com/nqueens/nqueens/internal/checkpoint"
	"github.com/nqueens/nqueens/internal/cluster"
)

// Exit statuses. A signal gives 128 plus its number, as in a shell.
const (
	exitDone    = 0
	exitNo      = 1 // none exists, a board is invalid, or a check failed
	exitBad     = 2 // bad usage, bad input, or an I/O error
	exitTimeout = 3
)

// A statusError is an error that knows its exit status. All others give exitBad.
type statusError struct {
	status int
	err    error
}

func (e statusError) Error() string { return e.err.Error() }
func (e statusError) Unwrap() error { return e.err }

// answerIsNo marks err as a negative answer rather than a mistake.
func answerIsNo(err error) error { return statusError{exitNo, err} }

// negativeAnswers are the library's errors that give exitNo, whichever command meets them.
var negativeAnswers = []error{
	nqueens.ErrNoSolution, nqueens.ErrSelfCheck, checkpoint.ErrDisagreement, cluster.ErrDisputed, bench.ErrDisagree,
}

// outcome returns the exit status for err and the message to print, if any.
func outcome(ctx context.Context, err error) (status int, message string) {
	if err == nil || isClosedPipe(err) {
		return exitDone, ""
	}
	// The library reports context.Cause, but other packages report ctx.Err.
	if errors.Is(err, context.Canceled) && ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	if known, ok := errors.AsType[statusError](err); ok {
		return known.status, err.Error()
	}
	if errors.Is(err, context.DeadlineExceeded) {
		return exitTimeout, "gave up at --timeout"
	}
	if slices.ContainsFunc(negativeAnswers, func(answer error) bool { return errors.Is(err, answer) }) {
		return exitNo, err.Error()
	}
	return exitBad, err.Error()
}

// A tally counts the files of a batch by the exit status that each would give alone.
type tally [exitTimeout + 1]int

// bySeverity orders the statuses of a tally. The last that occurs is the status of the batch.
var bySeverity = []int{exitDone, exitNo, exitTimeout, exitBad}

// tallyEach judges the inputs in turn, and reports each result as soon as it is known.
// An input that fails does not stop the rest, but a failed report or the end of ctx does.
func tallyEach[In, R any](
	ctx context.Context, inputs iter.Seq[In], judge func(In) (R, int), report func(R) error,
) (t tally, _ error) {
	for input := range inputs {
		result, status := judge(input)
		if ctx.Err() != nil {
			return t, context.Cause(ctx)
		}
		t[status]++
		if err := report(result); err != nil {
			return t, err
		}
	}
	return t, nil
}

// failure returns summary as an error with the batch's exit status, or nil if every file succeeded.
func (t tally) failure(summary string) (err error) {
	for _, status := range bySeverity[1:] {
		if t[status] > 0 {
			err = statusError{status, errors.New(summary)}
		}
	}
	return err
}

// contextUntilSignal returns a context that Ctrl-C, SIGTERM or the closing of
// the terminal cancels. A second signal ends the program at once.
func contextUntilSignal() (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancelCause(context.Background())
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	if !signal.Ignored(syscall.SIGHUP) { // Listening for it would undo nohup.
		signal.Notify(signals, syscall.SIGHUP)
	}
	// Writes to a closed pipe then fail instead of killing us, so that commands clean up.
	signal.Ignore(syscall.SIGPIPE)
	go func() {
		defer signal.Stop(signals)
		select {
		case <-ctx.Done():
		case got := <-signals:
			names := map[os.Signal]string{os.Interrupt: "Ctrl-C", syscall.SIGTERM: "SIGTERM", syscall.SIGHUP: "SIGHUP"}
			cancel(statusError{128 + int(got.(syscall.Signal)), errors.New("stopped by " + names[got])})
		}
	}()
	return ctx, func() { cancel(nil) }
}
