package cluster

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"net/url"
	"strings"
	"time"

	"github.com/nats-io/nats.go"
)

// A Remote is a NATS server to connect to.
type Remote struct {
	URL               string // may hold user:password@ or token@
	CAFile            string // certificates to trust instead of the system's
	Fingerprint       string // of the one certificate to trust, in place of any authority
	CertFile, KeyFile string // a client certificate; both or neither
	TLSFirst          bool   // the server expects the TLS handshake before it says anything
}

// Check fails for a URL or a certificate that cannot work.
func (r Remote) Check() error {
	if _, err := r.publicURL(); err != nil {
		return err
	}
	for _, option := range r.tlsOptions() {
		if err := option(new(nats.Options)); err != nil {
			return fmt.Errorf("cannot use the TLS files: %w", err)
		}
	}
	return nil
}

// publicURL returns the URL without credentials.
func (r Remote) publicURL() (string, error) {
	text := r.URL
	if !strings.Contains(text, "://") {
		text = "nats://" + text
	}
	u, err := url.Parse(text)
	if err != nil || u.Hostname() == "" || u.Scheme != "nats" && u.Scheme != "tls" || strings.Contains(text, ",") {
		// What precedes an @ may be a password.
		shown := r.URL[strings.LastIndex(r.URL, "@")+1:]
		return "", fmt.Errorf("URL %q must be nats://HOST:PORT or tls://HOST:PORT", shown)
	}
	return u.Scheme + "://" + u.Host, nil
}

func (r Remote) tlsOptions() (options []nats.Option) {
	if r.Fingerprint != "" {
		options = append(options, nats.Secure(pinned(r.Fingerprint)))
	}
	if r.CAFile != "" {
		options = append(options, nats.RootCAs(r.CAFile))
	}
	if r.CertFile != "" {
		options = append(options, nats.ClientCert(r.CertFile, r.KeyFile))
	}
	if r.TLSFirst {
		options = append(options, nats.TLSHandshakeFirst())
	}
	return options
}

// pingInterval lets a client leave a server that has gone silent within three of them.
const pingInterval = 5 * time.Second

// connect makes a connection that comes back by itself whenever it is lost, until ctx ends.
func (r Remote) connect(ctx context.Context, timeout time.Duration, options ...nats.Option) (*nats.Conn, error) {
	return nats.Connect(r.URL, append(append(options, r.tlsOptions()...),
		nats.SetCustomDialer(&dialer{ctx: ctx, timeout: timeout}),
		nats.SkipHostLookup(), // the dialer does it, and can be canceled
		nats.Timeout(timeout),
		nats.MaxReconnects(-1),
		nats.ReconnectWait(retryDelay),
		nats.ReconnectJitter(retryDelay, retryDelay),
		nats.ReconnectBufSize(-1), // callers retry, and messages for an earlier server are out of date
		nats.PingInterval(pingInterval))...)
}

// stopGrace is how long a process that is stopping may go on talking to NATS.
var stopGrace = 300 * time.Millisecond

// A dialer closes its socket soon after ctx ends. While nats.go connects to a silent
// server it holds a lock that blocks every call, and nothing else can interrupt it.
type dialer struct {
	ctx     context.Context
	timeout time.Duration
	forget  func() bool // cancels the closing of the previous socket
}

func (d *dialer) Dial(network, address string) (net.Conn, error) {
	conn, err := (&net.Dialer{Timeout: d.timeout}).DialContext(d.ctx, network, address)
	if err != nil {
		return nil, err
	}
	if d.forget != nil {
		d.forget()
	}
	d.forget = context.AfterFunc(d.ctx, func() { time.AfterFunc(stopGrace, func() { conn.Close() }) })
	return conn, nil
}

// isTransient reports whether a failure to connect may end by itself, as when a server is
// down or full. Only a refusal of the login or of the TLS setup is taken to be permanent.
func isTransient(err error) bool {
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	return !untrusted && !isTLSAlert(err) &&
		!errors.Is(err, nats.ErrAuthorization) && !errors.Is(err, nats.ErrSecureConnWanted)
}

// isTLSAlert reports whether the server has refused the handshake. Package crypto/tls has no type for that.
func isTLSAlert(err error) bool {
	failed, ok := errors.AsType[*net.OpError](err)
	return ok && failed.Op == "remote error"
}

// withRemedy adds to a failure to connect the flag that it calls for, if there is one.
func (r Remote) withRemedy(err error) error {
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	_, plainText := errors.AsType[tls.RecordHeaderError](err)
	switch {
	case errors.Is(err, errWrongFingerprint):
		return fmt.Errorf("%w; copy the command that nqueens serve prints", err)
	case untrusted:
		return fmt.Errorf("%w; give the --tls-fingerprint that nqueens serve prints, "+
			"or use the host name on the certificate and give its authority with --tls-ca", err)
	case plainText && r.TLSFirst:
		return fmt.Errorf("%w; leave out --tls-first unless the server is set to handshake_first", err)
	case isTLSAlert(err) || errors.Is(err, nats.ErrTLS) && !plainText:
		return fmt.Errorf("%w; if it asks for a client certificate, give one with --tls-cert and --tls-key", err)
	case errors.Is(err, io.EOF) && !r.TLSFirst:
		return errors.New("the server closed the connection without a greeting; " +
			"if it is set to handshake_first, add --tls-first")
	}
	return err
}
