package cluster

import (
	"cmp"
	"crypto/rand"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"os"
	"strconv"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
)

// workerPermissions let a worker take tickets and report, and nothing else.
// docs/long-runs.md repeats them for the operators of other servers.
func workerPermissions() *server.Permissions {
	return &server.Permissions{
		Publish: &server.SubjectPermission{Allow: []string{
			helloSubject,
			resultSubject,
			"$JS.API.CONSUMER.INFO." + streamName + ".*",
			"$JS.API.CONSUMER.MSG.NEXT." + streamName + ".*",
			"$JS.ACK." + streamName + ".>",
			"$JS.ACK.*.*." + streamName + ".>", // with js_ack_fc_v2, a domain and an account come first
		}},
		Subscribe: &server.SubjectPermission{Allow: []string{newsSubject, inboxPrefix + ".>"}},
	}
}

// A Listener says where and how the embedded NATS server listens.
type Listener struct {
	Address           string // HOST:PORT; port 0 takes any free port
	CertFile, KeyFile string // both, or neither for plain text
	Pinned            bool   // workers are to know the certificate by its fingerprint
}

// Check fails for a listener that cannot work. It reports whether only this machine can reach it.
func (l Listener) Check() (isLoopback bool, err error) {
	options, err := l.options()
	return err == nil && net.ParseIP(options.Host).IsLoopback(), err
}

func (l Listener) options() (*server.Options, error) {
	_, portText, err := net.SplitHostPort(l.Address)
	port, errPort := strconv.ParseUint(portText, 10, 16)
	if err != nil || errPort != nil {
		return nil, fmt.Errorf("address %q must be HOST:PORT, such as 127.0.0.1:4222 or 0.0.0.0:4222", l.Address)
	}
	address, err := net.ResolveTCPAddr("tcp", l.Address)
	if err != nil {
		return nil, fmt.Errorf("cannot serve on %s: %w", l.Address, err)
	}
	host, _, _ := net.SplitHostPort(address.String())
	options := &server.Options{
		Host:        host,
		Port:        cmp.Or(int(port), server.RANDOM_PORT),
		JetStream:   true,
		NoSigs:      true,
		MaxPayload:  64 << 10,
		AuthTimeout: requestTimeout.Seconds(), // a machine that is counting may be slow to log in
		TLSTimeout:  requestTimeout.Seconds(),
	}
	if l.CertFile != "" {
		certificate, err := tls.LoadX509KeyPair(l.CertFile, l.KeyFile)
		if err != nil {
			return nil, fmt.Errorf("cannot load the TLS certificate %s with the key %s: %w", l.CertFile, l.KeyFile, err)
		}
		options.TLSConfig = &tls.Config{Certificates: []tls.Certificate{certificate}, MinVersion: tls.VersionTLS12}
	}
	return options, nil
}

// An embedded is a NATS server inside this process.
type embedded struct {
	server   *server.Server
	storeDir string // JetStream demands one, even for a stream in memory
	password string // the coordinator's; it never leaves the process
	remote   Remote // how workers reach it
}

const coordinatorUser = "coordinator"

func startEmbedded(listener Listener, token string) (*embedded, error) {
	options, err := listener.options()
	if err != nil {
		return nil, err
	}
	e := &embedded{password: rand.Text()}
	secure := options.TLSConfig != nil
	if listener.Pinned {
		e.remote.Fingerprint = fingerprintOf(options.TLSConfig.Certificates[0].Leaf)
	} else if secure && !isPubliclyTrusted(options.TLSConfig.Certificates[0]) {
		e.remote.CAFile = listener.CertFile
	}
	e.storeDir, err = os.MkdirTemp("", "nqueens-nats-")
	if err != nil {
		return nil, err
	}
	options.StoreDir = e.storeDir
	options.Users = []*server.User{
		{Username: coordinatorUser, Password: e.password},
		{Username: workerUser, Password: token, Permissions: workerPermissions()},
	}
	e.server, err = server.NewServer(options)
	if err != nil {
		return nil, errors.Join(err, os.RemoveAll(e.storeDir))
	}
	fatal := make(fatalLog, 1)
	e.server.SetLogger(fatal, false, false)
	e.server.Start()
	for !e.server.ReadyForConnections(50 * time.Millisecond) {
		if len(fatal) > 0 {
			e.stop()
			return nil, fmt.Errorf("cannot serve on %s: %s; choose another address with --listen",
				listener.Address, <-fatal)
		}
	}
	host, _, _ := net.SplitHostPort(listener.Address)
	e.remote.URL = announce(host, e.server.Addr().(*net.TCPAddr), secure)
	return e, nil
}

func (e *embedded) connect(options ...nats.Option) (*nats.Conn, error) {
	return nats.Connect("", append(options, nats.InProcessServer(e.server),
		nats.UserInfo(coordinatorUser, e.password), nats.Timeout(requestTimeout), nats.MaxReconnects(-1))...)
}

func (e *embedded) stop() {
	e.server.Shutdown()
	e.server.WaitForShutdown()
	_ = os.RemoveAll(e.storeDir) // it holds only empty folders
}

// announce returns the URL for workers.
func announce(host string, bound *net.TCPAddr, secure bool) string {
	if bound.IP.IsUnspecified() {
		name, _ := os.Hostname()
		host = cmp.Or(name, "localhost")
	}
	scheme := "nats://"
	if secure {
		scheme = "tls://"
	}
	return scheme + net.JoinHostPort(host, strconv.Itoa(bound.Port))
}

// A fatalLog catches why the server cannot start, which it reports in no other way.
type fatalLog chan string

func (l fatalLog) Fatalf(format string, args ...any) {
	select {
	case l <- fmt.Sprintf(format, args...):
	default:
	}
}

func (fatalLog) Noticef(string, ...any) {}
func (fatalLog) Warnf(string, ...any)   {}
func (fatalLog) Errorf(string, ...any)  {}
func (fatalLog) Debugf(string, ...any)  {}
func (fatalLog) Tracef(string, ...any)  {}
