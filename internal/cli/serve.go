package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/internal/checkpoint"
	"github.com/nqueens/nqueens/internal/cluster"
)

const minLease = 100 * time.Millisecond

type serveFlags struct {
	answerFlags
	checkpoint string
	audit      string
	listen     string
	noTLS      bool
	remote     cluster.Remote
	recheck    float64
	lease      time.Duration

	isLoopback bool              // only this machine can reach the embedded server
	secrets    map[string]string // what is kept beside the checkpoint, by the suffix of its file
}

func newServeCommand() *cobra.Command {
	flags := serveFlags{recheck: 0.01, lease: 15 * time.Second, secrets: make(map[string]string)}
	cmd := &cobra.Command{
		Use:   "serve N --checkpoint FILE",
		Short: "Coordinate a count or an audit that workers on many machines compute",
		Long: `Coordinate a count or an audit that workers on many machines compute.

Workers need the token in ` + tokenVariable + `. If that is not set here, serve makes
a token and keeps it in FILE.token. Beyond loopback it uses TLS, with a
certificate that it makes and keeps in FILE.pem unless you give one.`,
		Example: `  nqueens serve 24 --checkpoint q24.ckpt
  nqueens serve 26 --checkpoint q26.ckpt --listen 0.0.0.0:4222
  nqueens serve 26 --checkpoint audit.ckpt --audit q26.ckpt
  nqueens serve 26 --checkpoint q26.ckpt --nats nats://user:password@nats.example.org:4222`,
		Args: oneArgument("a board size from 0 to 32"),
		RunE: flags.run,
	}
	addCheckpointFlag(cmd, &flags.checkpoint)
	cmd.Flags().Var(pathFlag(&flags.audit), "audit", "hand out an audit of every task in this `FILE`")
	cmd.Flags().BoolVar(&flags.noTLS, "no-tls", false, "send the token and the results in the clear, even beyond loopback")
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
	case f.audit != "" && cmd.Flags().Changed("recheck"):
		return errors.New("--recheck does not go with --audit, which rechecks every task")
	case f.noTLS && f.remote.CertFile != "":
		return errors.New("--no-tls does not go with --tls-cert; leave one of them out")
	}
	if err := checkTLSFlags(cmd, f.remote); err != nil {
		return err
	}
	if cmd.Flags().Changed("nats") {
		misplaced := refuseFlags(cmd, "is for the embedded server, and does not go with --nats", "listen", "no-tls")
		return cmp.Or(misplaced, f.remote.Check())
	}
	var err error
	f.isLoopback, err = f.listener().Check()
	return cmp.Or(refuseFlags(cmd, "is for another NATS server, and needs --nats", "tls-ca", "tls-first"), err)
}

func (f *serveFlags) listener() cluster.Listener {
	return cluster.Listener{Address: f.listen, CertFile: f.remote.CertFile, KeyFile: f.remote.KeyFile}
}

func (f *serveFlags) run(cmd *cobra.Command, args []string) error {
	n, err := parseSize(args[0], nqueens.MaxN)
	if err != nil {
		return err
	}
	if err := f.check(cmd); err != nil {
		return err
	}
	started := time.Now()
	opts := checkpoint.Options{N: n, Part: checkpoint.Whole}
	var audited []string
	if f.audit != "" {
		set, err := readAudited(cmd, f.audit)
		if err != nil {
			return err
		} else if set.Identity.N != n {
			return fmt.Errorf("%s is for n=%d, not n=%d", shellWord(f.audit), set.Identity.N, n)
		}
		if opts.Audit, err = set.NewAudit(cmd.Context(), checkpoint.AuditOptions{Part: opts.Part}); err != nil {
			return err
		}
		audited = append(audited, set.Files[0].Path)
		f.recheck = 0
	}
	ckpt, err := openCheckpoint(cmd, f.checkpoint, opts)
	if err != nil {
		return err
	}
	ctx := cmd.Context()
	display := &clusterDisplay{out: cmd.ErrOrStderr(), ckpt: ckpt, gap: firstReportGap}
	coordinator, err := f.startCoordinator(ctx, ckpt, display)
	if err != nil && ctx.Err() != nil {
		return closeCheckpoint(cmd, ckpt, context.Cause(ctx))
	} else if err != nil {
		return errors.Join(err, ckpt.Close())
	}
	// Close waits for the workers to leave, so it is deferred until after the total is printed.
	defer coordinator.Close(ctx)

	err = coordinator.Run(ctx, func() { display.tick(coordinator) })
	display.finish(coordinator)
	runErr := closeCheckpoint(cmd, ckpt, err)
	if runErr != nil && !errors.Is(runErr, checkpoint.ErrDisagreement) {
		// If the checkpoint was rescued to a new path, the secrets must be stored beside it,
		// because the waiting workers know no others. If that fails, the next run makes new ones.
		for suffix, secret := range f.secrets {
			_, _ = f.keep(suffix, secret)
		}
		return runErr
	}
	// The files are read as merge would read them, which names both sources of any disagreement.
	set, err := readCheckpoints(cmd, append(audited, f.checkpoint)...)
	if err := cmp.Or(err, runErr); err != nil {
		return err
	}
	return f.conclude(cmd, set, time.Since(started))
}

// conclude prints the total. After the audit of an unfinished count there is none.
func (f *serveFlags) conclude(cmd *cobra.Command, set *checkpoint.Set, elapsed time.Duration) error {
	a, err := answerOf(set, elapsed)
	switch {
	case err == nil:
		a.tellsConfirmed = f.audit != ""
		return f.printCount(cmd, a)
	case f.audit == "":
		return err
	}
	reportConfirmed(cmd, set.Confirmed())
	if !set.Progress().Finished() {
		return nil
	}
	return err
}
