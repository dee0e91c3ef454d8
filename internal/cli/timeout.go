package cli

import (
	"context"
	"fmt"
	"time"

	"github.com/spf13/cobra"
)

const timeoutUsage = "give up after this long, such as 30s, with exit status 3"

// addTimeoutFlag adds a --timeout that limits the whole command, by ending its context.
func addTimeoutFlag(cmd *cobra.Command, usage string) {
	var limit time.Duration
	cmd.Flags().Var(durationFlag(&limit), "timeout", usage)
	run := cmd.RunE
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		ctx, cancel := withTimeout(cmd.Context(), limit)
		defer cancel()
		cmd.SetContext(ctx)
		return run(cmd, args)
	}
}

// withTimeout applies the value of a --timeout flag, where 0 means no limit.
func withTimeout(ctx context.Context, limit time.Duration) (context.Context, context.CancelFunc) {
	return withTimeoutSince(ctx, time.Now(), limit)
}

// withTimeoutSince is withTimeout for work that has already started.
func withTimeoutSince(ctx context.Context, start time.Time, limit time.Duration) (context.Context, context.CancelFunc) {
	if limit == 0 {
		return context.WithCancel(ctx)
	}
	cause := statusError{exitTimeout, fmt.Errorf("gave up at --timeout %v", limit)}
	return context.WithDeadlineCause(ctx, start.Add(limit), cause)
}
