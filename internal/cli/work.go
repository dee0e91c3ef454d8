package cli

import (
	"cmp"
	"errors"
	"fmt"
	"log"
	"time"

	"github.com/spf13/cobra"

	"github.com/nqueens/nqueens/internal/cluster"
)

type workFlags struct {
	backendFlags
	remote    cluster.Remote
	patience  time.Duration
	tokenFile string
}

func newWorkCommand() *cobra.Command {
	flags := workFlags{patience: 10 * time.Minute}
	cmd := &cobra.Command{
		Use:   "work URL",
		Short: "Compute tasks for nqueens serve until its count is done",
		Example: `  NQUEENS_TOKEN=... nqueens work nats://127.0.0.1:4222
  nqueens work tls://head.example.org:4222 --tls-fingerprint ... --token-file q26.ckpt.token --threads 16`,
		Args: oneArgument("the URL that nqueens serve prints"),
		RunE: flags.run,
	}
	flags.addTo(cmd)
	cmd.Flags().Var(durationFlag(&flags.patience), "patience", "give up after this long without a coordinator")
	cmd.Flags().Var(pathFlag(&flags.tokenFile), "token-file", "read the token from this `FILE`, and not from "+tokenVariable)
	cmd.Flags().Var(flagValue[string]{&flags.remote.Fingerprint, "HEX", cluster.ParseFingerprint}, "tls-fingerprint",
		"insist on TLS, and trust only the certificate with this SHA-256 digest")
	addTLSFlags(cmd, &flags.remote, "log in with the client certificate in this PEM `FILE`")
	return cmd
}

func addTLSFlags(cmd *cobra.Command, remote *cluster.Remote, certificateUsage string) {
	cmd.Flags().StringVar(&remote.CAFile, "tls-ca", "", "insist on TLS, and trust the certificates in this PEM `FILE`")
	cmd.Flags().StringVar(&remote.CertFile, "tls-cert", "", certificateUsage)
	cmd.Flags().StringVar(&remote.KeyFile, "tls-key", "", "the certificate's key, a PEM `FILE`")
	cmd.Flags().BoolVar(&remote.TLSFirst, "tls-first", false, "for a NATS server that is set to handshake_first")
}

func checkTLSFlags(cmd *cobra.Command, remote cluster.Remote) error {
	given := cmd.Flags().Changed("tls-cert") || cmd.Flags().Changed("tls-key")
	if given && (remote.CertFile == "" || remote.KeyFile == "") {
		return errors.New("a certificate needs both --tls-cert FILE and --tls-key FILE")
	}
	return nil
}

func (f *workFlags) run(cmd *cobra.Command, args []string) error {
	f.remote.URL = args[0]
	if err := cmp.Or(checkTLSFlags(cmd, f.remote), f.remote.Check()); err != nil {
		return err
	}
	if f.remote.Fingerprint != "" && f.remote.CAFile != "" {
		return errors.New("--tls-ca does not go with --tls-fingerprint; leave one of them out")
	}
	backend, err := f.choose(cmd.Context())
	if err != nil {
		return err
	}
	token, err := f.token()
	if err != nil {
		return err
	}
	logger := log.New(cmd.ErrOrStderr(), "", 0)
	tasks, err := cluster.Work(cmd.Context(), cluster.WorkOptions{
		Remote: f.remote, Token: token, Backend: backend,
		Patience: f.patience, Log: logger.Printf,
	})
	if err == nil {
		logger.Printf("the count is done; tasks computed here: %d", tasks)
	}
	return err
}

func (f *workFlags) token() (string, error) {
	if f.tokenFile != "" {
		token, err := cluster.ReadSecret(f.tokenFile)
		return token, cmp.Or(err, cluster.CheckToken(f.tokenFile, token))
	}
	if token := tokenFromEnvironment(); token != "" {
		return token, nil
	}
	return "", fmt.Errorf("work needs the coordinator's token, in %s or with --token-file; "+
		"nqueens serve prints the whole command", tokenVariable)
}
