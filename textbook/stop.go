package textbook

import (
	"context"
	"errors"
)

var errLoopLeft = errors.New("the caller left its loop")

// A stopper ends a search from any depth, with a panic that it recovers. That
// way no algorithm has to check for an error after each call.
type stopper struct {
	ctx     context.Context
	stopped error
}

func (s *stopper) stop(why error) {
	s.stopped = why
	panic(why)
}

func (s *stopper) stopIfCanceled() {
	if s.ctx.Err() != nil {
		s.stop(context.Cause(s.ctx))
	}
}

// catch runs search. It returns the context's cause if that stopped the search, and otherwise nil.
func (s *stopper) catch(search func()) (err error) {
	defer func() {
		if s.stopped != nil { // Any other panic is not from stop, and must not be hidden.
			_ = recover()
		}
		if !errors.Is(s.stopped, errLoopLeft) {
			err = s.stopped
		}
	}()
	search()
	return nil
}
