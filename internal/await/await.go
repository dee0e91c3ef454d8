// Package await lets a context end the wait for a call that cannot be interrupted,
// such as loading a driver or reading from a terminal.
package await

import "context"

// Call returns the results of f, or the cause of ctx if that ends first.
// In that case f goes on running in the background, and its results are dropped.
func Call[T any](ctx context.Context, f func() (T, error)) (T, error) {
	var value, none T
	done := make(chan error, 1)
	go func() {
		var err error
		value, err = f()
		done <- err
	}()
	select {
	case err := <-done:
		return value, err
	case <-ctx.Done():
		return none, context.Cause(ctx)
	}
}
