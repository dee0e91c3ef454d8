package web

import (
	"context"
	"fmt"
	"net/http"

	"github.com/nqueens/nqueens"
)

// search makes a route that studies the position in a request, for s.searchTime at
// most. The remedy tells the user what to do if that is not enough.
func search[Reply any](s *server, find func(context.Context, nqueens.Puzzle) (Reply, error), remedy string) handler {
	return func(r *http.Request) (any, error) {
		p, err := puzzleOf(r)
		if err != nil {
			return nil, err
		}
		cause := fmt.Errorf("the search takes more than %v; %s", s.searchTime, remedy)
		ctx, cancel := context.WithTimeoutCause(r.Context(), s.searchTime, refusal{http.StatusUnprocessableEntity, cause})
		defer cancel()
		return find(ctx, p)
	}
}
