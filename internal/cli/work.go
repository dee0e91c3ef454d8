package cli

import (
	"fmt"
	"log"
	"time"

	"github.com/spf13/cobra"

	"github.com/nqueens/nqueens/internal/cluster"
)

type workFlags struct {
	backendFlags
	remote   cluster.Remote
	patience durationFlag
}

func newWorkCommand() *cobra.Command {
	flags := workFlags{patience: durationFlag(10 * time.Minute)}
	cmd := &cobra.Command{
		Use:   "work URL",
		Short: "Compute tasks for nqueens serve until its count is done",
		Example: `  NQUEENS_TOKEN=... nqueens work nats://127.0.0.1:4222
  NQUEENS_TOKEN=... nqueens work tls://head.example.org:4222 --tls-ca cert.pem --threads 16`,
		Args: oneArgument("the URL that nqueens serve prints"),
		RunE: func(cmd *cobra.Command, args []string) error {
			flags.remote.URL = args[0]
			return work(cmd, &flags)
		},
	}
	flags.addTo(cmd)
	addAuthorityFlag(cmd, &flags.remote)
	cmd.Flags().Var(&flags.patience, "patience", "give up after this long without a coordinator")
	return cmd
}

func addAuthorityFlag(cmd *cobra.Command, remote *cluster.Remote) {
	cmd.Flags().StringVar(&remote.CAFile, "tls-ca", "", "insist on TLS, and trust the certificates in this PEM `FILE`")
}

func work(cmd *cobra.Command, flags *workFlags) error {
	if _, err := flags.remote.PublicURL(); err != nil {
		return err
	}
	backend, err := flags.choose()
	if err != nil {
		return err
	}
	token := tokenFromEnvironment()
	if token == "" {
		return fmt.Errorf("work needs the coordinator's token in %s; nqueens serve prints the whole command", tokenVariable)
	}
	logger := log.New(cmd.ErrOrStderr(), "", 0)
	tasks, err := cluster.Work(cmd.Context(), cluster.WorkOptions{
		Remote: flags.remote, Token: token, Backend: backend,
		Patience: time.Duration(flags.patience), Log: logger.Printf,
	})
	if err == nil {
		logger.Printf("the count is done; tasks computed here: %d", tasks)
	}
	return err
}
