package cli

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"runtime"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/internal/checkpoint"
	"github.com/nqueens/nqueens/internal/cluster"
)

const (
	tokenVariable = "NQUEENS_TOKEN"
	minLease      = 100 * time.Millisecond
)

type serveFlags struct {
	answerFlags
	checkpoint string
	listen     string
	remote     cluster.Remote
	recheck    float64
	lease      time.Duration

	storedToken string // the one in FILE.token; empty if the environment has one
}

func newServeCommand() *cobra.Command {
	flags := serveFlags{recheck: 0.01, lease: 15 * time.Second}
	cmd := &cobra.Command{
		Use:   "serve N --checkpoint FILE",
		Short: "Coordinate a count that workers on many machines compute",
		Long: `Coordinate a count that workers on many machines compute.

Workers need the token in ` + tokenVariable + `. If that is not set here, serve makes
a token and keeps it in FILE.token.`,
		Example: `  nqueens serve 24 --checkpoint q24.ckpt
  nqueens serve 26 --checkpoint q26.ckpt --listen 0.0.0.0:4222 --tls-cert cert.pem --tls-key key.pem
  nqueens serve 26 --checkpoint q26.ckpt --nats nats://user:password@nats.example.org:4222`,
		Args: oneArgument("a board size from 0 to 32"),
		RunE: flags.run,
	}
	addCheckpointFlag(cmd, &flags.checkpoint)
	cmd.Flags().StringVar(&flags.listen, "listen", "127.0.0.1:4222", "`HOST:PORT` of the embedded NATS server")
	addTimeoutFlag(cmd, "save and stop after this long, such as 12h, with exit status 3")
	flags.addTo(cmd)
	cmd.Flags().Var(fractionFlag(&flags.recheck), "recheck", "share of the tasks to compute twice, such as 0.05 or 5%")
	cmd.Flags().Var(durationFlag(&flags.lease), "lease", "how long a silent worker keeps its tasks")
	cmd.Flags().StringVar(&flags.remote.URL, "nats", "", "use the NATS server at this `URL` instead of embedding one")
	addTLSFlags(cmd, &flags.remote, "serve TLS, or log in to --nats, with the certificate in this PEM `FILE`")
	return cmd
}

func (f *serveFlags) check(cmd *cobra.Command) error {
	switch {
	case !cmd.Flags().Changed("checkpoint"):
		return errors.New("serve needs --checkpoint FILE, the count's only lasting record")
	case f.lease < minLease:
		return fmt.Errorf("--lease %v is too short for heartbeats; it must be %v or more", f.lease, minLease)
	}
	if err := checkTLSFlags(cmd, f.remote); err != nil {
		return err
	}
	if cmd.Flags().Changed("nats") {
		misplaced := refuseFlags(cmd, "is for the embedded server, and does not go with --nats", "listen")
		return cmp.Or(misplaced, f.remote.Check())
	}
	misplaced := refuseFlags(cmd, "is for another NATS server, and needs --nats", "tls-ca", "tls-first")
	return cmp.Or(misplaced, f.listener().Check())
}

func (f *serveFlags) listener() cluster.Listener {
	return cluster.Listener{Address: f.listen, CertFile: f.remote.CertFile, KeyFile: f.remote.KeyFile}
}

func (f *serveFlags) tokenPath() string { return f.checkpoint + ".token" }

func (f *serveFlags) run(cmd *cobra.Command, args []string) error {
	n, err := parseSize(args[0], nqueens.MaxN)
	if err != nil {
		return err
	}
	if err := f.check(cmd); err != nil {
		return err
	}
	ctx := cmd.Context()
	started := time.Now()
	ckpt, err := openCheckpoint(cmd, f.checkpoint, n, checkpoint.Whole)
	if err != nil {
		return err
	}
	display := &clusterDisplay{out: cmd.ErrOrStderr(), ckpt: ckpt, gap: firstReportGap}
	coordinator, err := startCoordinator(ctx, ckpt, f, display)
	if err != nil && ctx.Err() != nil {
		return closeCheckpoint(cmd, ckpt, context.Cause(ctx))
	} else if err != nil {
		return errors.Join(err, ckpt.Close())
	}
	// Close waits for the workers to leave, so it is deferred until after the total is printed.
	defer coordinator.Close(ctx)

	err = coordinator.Run(ctx, func() { display.tick(coordinator) })
	display.finish(coordinator)
	if errors.Is(err, checkpoint.ErrDisagreement) {
		err = fmt.Errorf("%w\n%s now holds both counts. Find the faulty worker, delete its lines, and start again",
			err, shellWord(f.checkpoint))
	}
	if err := closeCheckpoint(cmd, ckpt, err); err != nil {
		// If the checkpoint was rescued to a new path, the token must be stored beside it,
		// because the waiting workers know no other. If that fails, the next run makes one.
		if f.storedToken != "" {
			_, _ = cluster.LoadOrCreateToken(f.tokenPath(), f.storedToken)
		}
		return err
	}
	total, unique, err := ckpt.Result()
	if err != nil {
		return err
	}
	return f.printCount(cmd, newAnswer(n, nqueens.Result{Total: total, Unique: unique}, time.Since(started)))
}

// startCoordinator starts the coordinator, and logs the command that joins it. That command
// shows a stored token, but not one from the environment.
func startCoordinator(
	ctx context.Context, ckpt *checkpoint.Checkpoint, flags *serveFlags, display *clusterDisplay,
) (*cluster.Coordinator, error) {
	token := tokenFromEnvironment()
	if token == "" {
		var err error
		token, err = cluster.LoadOrCreateToken(flags.tokenPath(), rand.Text())
		if err != nil {
			return nil, err
		}
		flags.storedToken = token
	}
	coordinator, err := cluster.Start(ctx, ckpt, cluster.ServeOptions{
		Listener: flags.listener(), Remote: flags.remote, Token: token,
		Recheck: flags.recheck, Lease: flags.lease, Log: display.log,
	})
	if err != nil {
		return nil, err
	}
	if coordinator.Warning != "" {
		display.log("nqueens: warning: %s", coordinator.Warning)
	}
	join := "nqueens work " + shellWord(coordinator.URL)
	if coordinator.CAFile != "" {
		join += " --tls-ca " + shellWord(coordinator.CAFile)
	}
	if coordinator.TLSFirst {
		join += " --tls-first"
	}
	if coordinator.CertFile != "" { // Each worker needs a certificate of its own.
		join += " --tls-cert CERT --tls-key KEY"
	}
	if !ckpt.Progress().Finished() {
		display.log("serving n=%d. Join with:\n%s", ckpt.Identity.N, withToken(runtime.GOOS, flags.storedToken, join))
	}
	return coordinator, nil
}

// tokenFromEnvironment trims the token, since one that was read from a file may end with a newline.
func tokenFromEnvironment() string { return strings.TrimSpace(os.Getenv(tokenVariable)) }
