package await

import (
	"context"
	"errors"
	"testing"
)

func TestASlowCallCanBeAbandoned(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	_, err := Call(ctx, func() (int, error) {
		cancel()
		<-t.Context().Done()
		return 0, nil
	})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("Call = %v, want context.Canceled", err)
	}
}
