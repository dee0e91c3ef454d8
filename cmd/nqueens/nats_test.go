//go:build unix

package main_test

import (
	"bytes"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"io"
	"net"
	"os"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/nqueens/nqueens/internal/testkit"
)

// These tests count through NATS servers that an operator has set up in various ways.

type natsProcess struct {
	*process
	address string
}

func (s sandbox) startNATS(name, config string) natsProcess {
	s.write(name+".conf", fmt.Sprintf("server_name: %s\nlisten: \"127.0.0.1:-1\"\njetstream {store_dir: %q}\n%s",
		name, s.dir+"/"+name, config))
	p := s.start("nats-server " + name + ".conf")
	address := p.awaitLog(`Listening for client connections on (\S+)`)[1]
	p.awaitLog("Server is ready")
	return natsProcess{p, address}
}

// manualsAccounts returns the accounts of the manual's server configuration.
func manualsAccounts(token string) string {
	manual := strings.ReplaceAll(string(testkit.Must(os.ReadFile("../../docs/long-runs.md"))), "\r", "")
	_, config, _ := strings.Cut(manual, "```conf\njetstream: enabled\n")
	config, _, _ = strings.Cut(config, "```")
	return strings.ReplaceAll(config, "TOKEN", token)
}

func TestServerSettings(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	accounts := manualsAccounts("sesame")
	withLimits := func(limits string) string {
		return strings.Replace(accounts, "jetstream: enabled", "jetstream {"+limits+"}", 1)
	}
	for _, test := range []struct{ name, config, refusal string }{
		{"js_ack_fc_v2", "feature_flags {js_ack_fc_v2: true}\n" + accounts, ""},
		{"max_bytes_required", withLimits("max_mem: 10MB, max_bytes_required: true"), ""},
		{"little_memory", withLimits("max_mem: 1MB"), ""},
		{
			"too_little_memory", withLimits("max_mem: 1MB, max_bytes_required: true"),
			"insufficient memory resources available\n",
		},
	} {
		t.Run(test.name, func(t *testing.T) {
			s := newSandbox(t)
			server := s.startNATS("a", test.config)
			s = s.withToken("sesame")
			serve := s.start(
				"nqueens serve 12 --checkpoint q.ckpt --nats nats://coordinator:PASSWORD@" + server.address,
			)
			if test.refusal != "" {
				serve.want(2, "", test.refusal)
				return
			}
			serve.awaitLog("Join with")
			s.start("nqueens work --threads 1 "+server.address).want(0, "", "the count is done")
			serve.want(0, "14200\n")
		})
	}
}

func TestAWorkerWaitsForAFullServer(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	for _, config := range []string{
		"max_connections: 2",
		"no_auth_user: worker\naccounts {A {jetstream: enabled, limits {max_connections: 2}, " +
			"users: [{user: worker, password: sesame}]}}",
	} {
		s := newSandbox(t).withToken("sesame")
		server := s.startNATS("a", config)
		serve := s.start("nqueens serve 12 --checkpoint q.ckpt --nats " + server.address)
		serve.awaitLog("Join with")
		other := testkit.Must(nats.Connect(server.address, nats.Timeout(longEnough)))
		worker := s.start("nqueens work --threads 1 " + server.address)
		worker.awaitLog("waiting up to")
		time.Sleep(time.Second) // over several tries it meets both the server's reason and a bare reset
		other.Close()
		worker.want(0, "", "the count is done")
		serve.want(0, "14200\n")
	}
}

func TestHandshakeFirstAndClientCertificates(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	s := newSandbox(t)
	key := testkit.Must(ecdsa.GenerateKey(elliptic.P256(), rand.Reader))
	template := &x509.Certificate{IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}, NotAfter: time.Now().Add(time.Hour)}
	certificate := testkit.Must(x509.CreateCertificate(rand.Reader, template, template, key.Public(), key))
	s.write("cert.pem", string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate})))
	s.write(
		"key.pem",
		string(
			pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: testkit.Must(x509.MarshalPKCS8PrivateKey(key))}),
		),
	)
	url := "tls://" + s.startNATS("a",
		"tls {cert_file: cert.pem, key_file: key.pem, ca_file: cert.pem, verify: true, handshake_first: true}").address

	const first, client = " --tls-first", " --tls-cert cert.pem --tls-key key.pem"
	serve := "12 --checkpoint q.ckpt --tls-ca cert.pem --nats " + url
	early := s.withToken("any").start("nqueens work --tls-ca cert.pem " + url)
	s.start("nqueens serve "+serve).want(2, "", "if it is set to handshake_first, add --tls-first")
	early.awaitLog("add --tls-first")
	early.kill()
	s.start("nqueens serve "+serve+first).want(2, "", "client certificate, give one with --tls-cert")

	c := s.serve(serve + first + client)
	c.awaitLog("--tls-ca cert.pem --tls-first --tls-cert CERT --tls-key KEY")
	c.work("--patience 1ms --tls-ca cert.pem"+first).want(2, "", "client certificate, give one with --tls-cert")
	c.work("--tls-ca cert.pem"+first+client).want(0, "")
	c.want(0, "14200\n")
}

// loseOneReply relays a connection to a server, and spoils the reply subject of the
// first request that begins with prefix. It closes lost when it has done so.
func loseOneReply(t *testing.T, server, prefix string) (address string, lost chan struct{}) {
	listener := testkit.Must(net.Listen("tcp", "127.0.0.1:0"))
	t.Cleanup(func() { listener.Close() })
	lost = make(chan struct{})
	var once sync.Once
	go func() {
		client, err := listener.Accept()
		if err != nil {
			return
		}
		defer client.Close()
		upstream := testkit.Must(net.Dial("tcp", server))
		defer upstream.Close()
		go func() { _, _ = io.Copy(client, upstream) }()
		for data := make([]byte, 1<<20); err == nil; {
			var size int
			size, err = client.Read(data)
			if at := bytes.Index(data[:size], []byte(prefix+" _INBOX")); at >= 0 {
				once.Do(func() {
					copy(data[at:], prefix+" _WRONG")
					close(lost)
				})
			}
			_, _ = upstream.Write(data[:size]) // the next read fails too
		}
	}()
	return listener.Addr().String(), lost
}

func TestALostReplyDoesNotFreezeServeUnderATimeout(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	s := newSandbox(t)
	server := s.startNATS("a", "")
	relay, lost := loseOneReply(t, server.address, "$JS.API.STREAM.INFO.NQUEENS")
	c := s.serve("12 --checkpoint q.ckpt --timeout 12h --nats " + relay)
	<-lost
	c.url = server.address
	c.work("")
	c.want(0, "14200\n", "trying again")
}

// Both are caught with nats.go waiting for a server that has stopped answering.
func TestASilentServerDoesNotHoldUpCtrlC(t *testing.T) {
	t.Parallel()
	s := newSandbox(t).withToken("sesame")
	for _, command := range []string{"nqueens work ", "nqueens serve 12 --checkpoint q.ckpt --nats "} {
		listener := testkit.Must(net.Listen("tcp", "127.0.0.1:0"))
		defer listener.Close()
		p := s.start(command + listener.Addr().String())
		conn := testkit.Must(listener.Accept())
		defer conn.Close()
		p.signal(syscall.SIGINT)
		// Left alone, it would wait for ten seconds.
		s.check(conn.SetReadDeadline(time.Now().Add(8 * time.Second)))
		if _, err := io.ReadAll(conn); err != nil {
			t.Errorf("%s still holds its connection: %v", command, err)
		}
		p.want(130, "", "stopped by Ctrl-C")
	}
}

// A node that is killed closes its connections. One that is stopped falls silent, as in a power cut.
func TestTheCountOutlivesTheNodeThatHoldsTheStream(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	for name, signal := range map[string]syscall.Signal{"killed": syscall.SIGKILL, "silent": syscall.SIGSTOP} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := newSandbox(t)
			nodes := s.startNATSCluster("a", "b", "c")
			c := s.serve("12 --checkpoint q.ckpt --lease 3s --nats " + nodes["a"].address)
			conn := testkit.Must(nats.Connect(c.url, nats.Timeout(longEnough)))
			js := testkit.Must(jetstream.New(conn))
			holder := testkit.Must(js.Stream(t.Context(), "NQUEENS")).CachedInfo().Cluster.Leader
			conn.Close()

			c.connect().holdTask()
			c.url = nodes[holder].address // so the worker must move to another node too
			worker := c.work("")
			c.awaitRecords("q.ckpt", 3)
			nodes[holder].signal(signal)
			lostAt := time.Now()
			c.want(0, "14200\n")
			t.Logf("done %v after node %s was lost:\n%s", time.Since(lostAt), holder, &c.stderr)
			worker.want(0, "")
		})
	}
}

// startNATSCluster returns once the nodes have a leader. Each is given the first node's
// route, and the first, which must name some route, is given a port that the test holds.
func (s sandbox) startNATSCluster(names ...string) map[string]natsProcess {
	placeholder := testkit.Must(net.Listen("tcp", "127.0.0.1:0"))
	s.Cleanup(func() { placeholder.Close() })
	route, nodes := placeholder.Addr().String(), make(map[string]natsProcess)
	for i, name := range names {
		nodes[name] = s.startNATS(
			name,
			fmt.Sprintf(`cluster {name: C, listen: "127.0.0.1:-1", routes: ["nats://%s"]}`, route),
		)
		if i == 0 {
			route = nodes[name].awaitLog(`Listening for route connections on (\S+)`)[1]
		}
	}
	for _, node := range nodes {
		node.awaitLog("new metadata leader|Self is new JetStream cluster metadata leader")
	}
	return nodes
}
