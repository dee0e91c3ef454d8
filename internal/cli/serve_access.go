package cli

import (
	"cmp"
	"context"
	"crypto/rand"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/nqueens/nqueens/internal/checkpoint"
	"github.com/nqueens/nqueens/internal/cluster"
)

// This file decides who may join a coordinator, and tells the user how.

const (
	tokenVariable = "NQUEENS_TOKEN"

	// These follow the checkpoint's name in the names of the files that keep the secrets.
	tokenSuffix       = ".token"
	certificateSuffix = ".pem"
)

// tokenFromEnvironment trims the token, since one that was read from a file may end with a newline.
func tokenFromEnvironment() string { return strings.TrimSpace(os.Getenv(tokenVariable)) }

// keep returns the secret that is stored beside the checkpoint. If there is none, it stores a new one.
func (f *serveFlags) keep(suffix, fresh string) (secret string, err error) {
	f.secrets[suffix], err = cluster.KeepSecret(f.checkpoint+suffix, fresh)
	return f.secrets[suffix], err
}

func (f *serveFlags) token() (string, error) {
	if token := tokenFromEnvironment(); token != "" {
		return token, nil
	}
	token, err := f.keep(tokenSuffix, rand.Text())
	return token, cmp.Or(err, cluster.CheckToken(f.checkpoint+tokenSuffix, token))
}

// secureListener gives the embedded server a certificate if other machines can reach it.
func (f *serveFlags) secureListener(display *clusterDisplay) (cluster.Listener, error) {
	listener := f.listener()
	switch {
	case f.remote.URL != "" || f.isLoopback || listener.CertFile != "":
		return listener, nil
	case f.noTLS:
		display.log("nqueens: warning: listening on %s without TLS: "+
			"whoever can watch the network can read the token and forge results", f.listen)
		return listener, nil
	}
	certificate, err := cluster.NewCertificate()
	if err == nil {
		_, err = f.keep(certificateSuffix, certificate)
	}
	path := f.checkpoint + certificateSuffix
	return cluster.Listener{Address: f.listen, CertFile: path, KeyFile: path, Pinned: true}, err
}

// startCoordinator starts the coordinator, and logs the command that joins it.
func (f *serveFlags) startCoordinator(
	ctx context.Context, ckpt *checkpoint.Checkpoint, display *clusterDisplay,
) (*cluster.Coordinator, error) {
	token, err := f.token()
	if err != nil {
		return nil, err
	}
	listener, err := f.secureListener(display)
	if err != nil {
		return nil, err
	}
	coordinator, err := cluster.Start(ctx, ckpt, cluster.ServeOptions{
		Listener: listener, Remote: f.remote, Token: token, Recheck: f.recheck, Lease: f.lease, Log: display.log,
	})
	if err == nil && !ckpt.Progress().Finished() {
		display.log("serving n=%d. Join with:\n%s", ckpt.Identity.N, f.joinCommand(coordinator.Remote, isTerminal(display.out)))
	}
	return coordinator, err
}

// joinCommand shows the token only if serve made it, and only on a terminal, since others may be able to read a log.
func (f *serveFlags) joinCommand(server cluster.Remote, onTerminal bool) string {
	join := "nqueens work " + shellWord(server.URL)
	if server.Fingerprint != "" {
		join += " --tls-fingerprint " + server.Fingerprint
	}
	if server.CAFile != "" {
		join += " --tls-ca " + shellWord(server.CAFile)
	}
	if server.TLSFirst {
		join += " --tls-first"
	}
	if server.CertFile != "" { // Each worker needs a certificate of its own.
		join += " --tls-cert CERT --tls-key KEY"
	}
	stored := f.secrets[tokenSuffix]
	if stored == "" || onTerminal {
		return withToken(runtime.GOOS, stored, join)
	}
	// A worker on a shared file system may start in another folder.
	path, _ := filepath.Abs(f.checkpoint + tokenSuffix)
	return "  " + join + " --token-file " + shellWord(cmp.Or(path, f.checkpoint+tokenSuffix))
}
