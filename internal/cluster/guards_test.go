package cluster

import (
	"cmp"
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/sha256"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/nqueens/nqueens/internal/checkpoint"
	"github.com/nqueens/nqueens/internal/testkit"
)

// login connects with a worker's credentials, to say what Work would not.
func (r *testRun) login(options ...nats.Option) *nats.Conn {
	conn := testkit.Must(nats.Connect(r.URL, append(options, nats.Timeout(longEnough),
		nats.UserInfo(workerUser, testToken), nats.CustomInboxPrefix(inboxPrefix))...))
	r.t.Cleanup(conn.Close)
	return conn
}

func (r *testRun) request(conn *nats.Conn, msg *nats.Msg) (answer status) {
	testkit.Check(r.t, json.Unmarshal(testkit.Must(conn.RequestMsgWithContext(r.ctx, msg)).Data, &answer))
	return answer
}

// consumer finds the queue without joining.
func (r *testRun) consumer(conn *nats.Conn) jetstream.Consumer {
	name := r.request(
		conn,
		signed(testToken, helloSubject, request{Protocol: protocol, Worker: "idle", Kernel: "go"}),
	).Consumer
	return testkit.Must(testkit.Must(jetstream.New(conn)).Consumer(r.ctx, streamName, name))
}

func (r *testRun) sender(id checkpoint.Identity) request {
	return request{Protocol: protocol, Worker: "tester", Kernel: "go", Identity: &id}
}

func TestBadRequestsAreRefused(t *testing.T) {
	t.Parallel()
	r := startRun(t, testN, ServeOptions{})
	conn := r.login()
	id := r.ckpt.Identity
	otherPlan, otherN := id, id
	otherPlan.Fingerprint, otherN.N = "another", 13
	resultWith := func(key string, value any) *nats.Msg {
		fields := map[string]any{
			"protocol": protocol,
			"worker":   "tester",
			"kernel":   "go",
			"identity": id,
			"task":     0,
			"count":    "0",
		}
		fields[key] = value
		return signed(testToken, resultSubject, fields)
	}
	notJSON := &nats.Msg{
		Subject: resultSubject,
		Data:    []byte("{"),
		Header:  nats.Header{signatureHeader: {signature(testToken, []byte("{"))}},
	}
	for _, test := range []struct {
		msg  *nats.Msg
		want string
	}{
		{signed(testToken, helloSubject, r.sender(otherPlan)), `fingerprint "another", but the count needs`},
		{signed(testToken, helloSubject, r.sender(otherN)), "now counts n=12"},
		{signed("guess", helloSubject, r.sender(id)), "wrong token"},
		{&nats.Msg{Subject: resultSubject, Data: resultWith("task", 0).Data}, "wrong token"},
		{notJSON, "malformed"},
		{resultWith("protocol", 2), "protocol 2"},
		{resultWith("identity", otherPlan), "fingerprint"},
		{resultWith("identity", nil), "malformed"},
		{resultWith("worker", "two\nlines"), "malformed"},
		{resultWith("kernel", ""), "malformed"},
		{resultWith("kernel", "go+turned"), "must not end in +turned"},
		{resultWith("task", nil), "malformed"},
		{resultWith("task", 0.5), "malformed"},
		{resultWith("task", -1), "out of range"},
		{resultWith("task", id.Tasks), "out of range"},
		{resultWith("count", nil), "malformed"},
		{resultWith("count", 7), "malformed"},
		{resultWith("count", "-1"), "malformed"},
		{resultWith("count", "18446744073709551616"), "malformed"},
		{resultWith("count", "18446744073709551615"), "out of range"},
	} {
		if got := r.request(conn, test.msg); got.State != stateRefused || !strings.Contains(got.Reason, test.want) {
			t.Errorf("%s got %+v, want a refusal with %q", test.msg.Data, got, test.want)
		}
	}
	if done := r.ckpt.Progress().Done; done != 0 {
		t.Errorf("%d refused results were recorded", done)
	}
	r.wantTotal(r.start(r.ctx, r.workOptions()))
}

func TestAWorkerWithAnotherPlanIsToldWhy(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithTimeout(t.Context(), longEnough)
	r := &testRun{t: t, ctx: ctx}
	ckpt := testkit.Must(
		checkpoint.Open(
			ctx,
			filepath.Join(t.TempDir(), "q.ckpt"),
			checkpoint.Options{N: testN, Part: checkpoint.Whole, Release: "test"},
		),
	)
	defer ckpt.Close()
	ckpt.Identity.Fingerprint = "of-another-build"
	r.Coordinator = testkit.Must(
		Start(
			ctx,
			ckpt,
			ServeOptions{Listener: Listener{Address: "127.0.0.1:0"}, Token: testToken, Lease: longEnough, Log: r.logf},
		),
	)
	defer r.Close(ctx)
	ended := r.start(ctx, r.workOptions())
	go func() {
		_ = ended()
		cancel()
	}()
	_ = r.Run(ctx, func() {})
	testkit.WantError(t, ended(), `turned this worker away: the worker has plan`)
	testkit.WantError(t, ended(), `fingerprint "of-another-build"`)
	r.awaitLog("turned away worker", 1)
}

func TestWorkersMayOnlyTakeAndReport(t *testing.T) {
	t.Parallel()
	r := startRun(t, testN, ServeOptions{})
	denials := make(chan error, 1)
	conn := r.login(nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) { denials <- err }))
	wantDenial := func(subject string) {
		select {
		case err := <-denials:
			if !errors.Is(err, nats.ErrPermissionViolation) || !strings.Contains(err.Error(), subject) {
				t.Errorf("%s: got %v, want a denial", subject, err)
			}
		case <-r.ctx.Done():
			t.Fatalf("%s was not denied", subject)
		}
	}
	for _, subject := range []string{
		tasksSubject, newsSubject, inboxPrefix + ".other", "_INBOX.other",
		"$JS.API.STREAM.DELETE.NQUEENS", "$JS.API.STREAM.PURGE.NQUEENS", "$JS.API.STREAM.CREATE.OTHER",
		"$JS.API.STREAM.MSG.DELETE.NQUEENS", "$JS.API.CONSUMER.CREATE.NQUEENS.other",
		"$JS.API.CONSUMER.DELETE.NQUEENS.other",
	} {
		testkit.Check(t, conn.Publish(subject, nil))
		wantDenial(subject)
	}
	for _, subject := range []string{">", tasksSubject, resultSubject, helloSubject, "_INBOX.>", "$JS.>"} {
		testkit.Must(conn.SubscribeSync(subject))
		wantDenial(subject)
	}

	// Nor does the coordinator publish on a worker's behalf. It answers in order,
	// so any answer to the first hello would come before that to the second.
	news := testkit.Must(conn.SubscribeSync(newsSubject))
	misdirected := signed(testToken, helloSubject, r.sender(r.ckpt.Identity))
	misdirected.Reply = newsSubject
	testkit.Check(t, conn.PublishMsg(misdirected))
	goodbye := r.sender(r.ckpt.Identity)
	goodbye.Leaving = true
	r.request(conn, signed(testToken, helloSubject, goodbye))
	if waiting, _, _ := news.Pending(); waiting > 0 {
		t.Error("the coordinator answered outside the inboxes")
	}
	r.wantTotal(r.start(r.ctx, r.workOptions()))
}

func TestATicketAcknowledgedWithoutAResultComesBack(t *testing.T) {
	t.Parallel()
	r := startRun(t, testN, ServeOptions{})
	testkit.Check(t, testkit.Must(r.consumer(r.login()).Next()).DoubleAck(r.ctx))
	r.awaitLog("the queue has lost tasks", 1)
	r.wantTotal(r.start(r.ctx, r.workOptions()))
}

func TestTheWindowFollowsTheThreads(t *testing.T) {
	t.Parallel()
	r := startRun(t, 26, ServeOptions{})
	conn := r.login()
	for _, threads := range []int{1, 100} {
		h := r.sender(r.ckpt.Identity)
		h.Worker, h.Threads = fmt.Sprint("tester", threads), threads
		r.request(conn, signed(testToken, helloSubject, h))
	}
	// The coordinator tops up before it reads the next request.
	if got, want := r.consumer(conn).CachedInfo().NumPending, uint64(4*101+spareTickets); got != want {
		t.Errorf("the queue holds %d of %d tasks, want %d", got, r.ckpt.Plan.Len(), want)
	}
}

// startNATS runs a server as an operator might, open to anyone on loopback.
func startNATS(t *testing.T, port int, jetStream bool) *server.Server {
	return startNATSWith(t, port, &server.Options{JetStream: jetStream})
}

func startNATSWith(t *testing.T, port int, options *server.Options) *server.Server {
	options.Host, options.Port, options.StoreDir, options.NoSigs = "127.0.0.1", port, t.TempDir(), true
	s := testkit.Must(server.NewServer(options))
	s.Start()
	t.Cleanup(s.Shutdown)
	if !s.ReadyForConnections(longEnough) {
		t.Fatal("NATS did not start")
	}
	return s
}

func TestAnExistingServer(t *testing.T) {
	t.Parallel()
	nats := startNATS(t, server.RANDOM_PORT, true)
	r := startRun(t, testN, ServeOptions{Remote: Remote{URL: nats.ClientURL()}})

	stranger := r.workOptions()
	stranger.Token = "guess"
	testkit.WantError(t, r.start(r.ctx, stranger)(), "wrong token")
	_, err := Start(r.ctx, r.ckpt, r.opts)
	testkit.WantError(t, err, "another coordinator is using")

	working, restarted := make(chan struct{}, 1), make(chan struct{})
	worker := r.startAltered(r.ctx, func(ctx context.Context, _ int, count uint64) (uint64, error) {
		select {
		case working <- struct{}{}:
		default:
		}
		return count, awaitGate(ctx, restarted)
	})
	testkit.Check(t, awaitGate(r.ctx, working))
	port := nats.Addr().(*net.TCPAddr).Port
	nats.Shutdown()
	nats.WaitForShutdown()
	startNATS(t, port, true)
	close(restarted)
	r.wantTotal(worker)
}

func TestTheManualsServerConfiguration(t *testing.T) {
	t.Parallel()
	manual := strings.ReplaceAll(string(testkit.Must(os.ReadFile("../../docs/long-runs.md"))), "\r", "")
	_, config, _ := strings.Cut(manual, "```conf\n")
	config, _, _ = strings.Cut(config, "```")
	options := new(server.Options)
	testkit.Check(t, options.ProcessConfigString(strings.ReplaceAll(config, "TOKEN", testToken)))
	if got, want := string(encode(options.Users[1].Permissions)), string(encode(workerPermissions())); got != want {
		t.Errorf("the manual permits workers %s, want %s", got, want)
	}
	url := startNATSWith(t, server.RANDOM_PORT, options).ClientURL()
	r := startRun(t, testN, ServeOptions{Remote: Remote{URL: strings.Replace(url, "//", "//coordinator:PASSWORD@", 1)}})
	if r.URL != url {
		t.Errorf("workers are sent to %s, want %s", r.URL, url)
	}
	r.wantTotal(r.start(r.ctx, r.workOptions()))
}

func TestAnExistingServerNeedsJetStream(t *testing.T) {
	t.Parallel()
	url := startNATS(t, server.RANDOM_PORT, false).ClientURL()
	_, err := Start(t.Context(), nil, ServeOptions{Remote: Remote{URL: url}, Token: testToken})
	testkit.WantError(t, err, "the server needs JetStream")
}

func TestPatienceEnds(t *testing.T) {
	t.Parallel()
	r := &testRun{
		t:           t,
		Coordinator: &Coordinator{Remote: Remote{URL: startNATS(t, server.RANDOM_PORT, true).ClientURL()}},
	}
	opts := r.workOptions()
	opts.Patience = 300 * time.Millisecond
	testkit.WantError(t, r.start(t.Context(), opts)(), "after --patience 300ms")
}

func TestTLS(t *testing.T) {
	t.Parallel()
	key := testkit.Must(ecdsa.GenerateKey(elliptic.P256(), rand.Reader))
	template := &x509.Certificate{IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}, NotAfter: time.Now().Add(time.Hour)}
	save := func(kind string, der []byte) string {
		path := filepath.Join(t.TempDir(), "tls.pem")
		testkit.Check(t, os.WriteFile(path, pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: der}), 0o600))
		return path
	}
	listener := Listener{
		CertFile: save(
			"CERTIFICATE",
			testkit.Must(x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)),
		),
		KeyFile: save("PRIVATE KEY", testkit.Must(x509.MarshalPKCS8PrivateKey(key))),
	}
	r := startRun(t, testN, ServeOptions{Listener: listener})
	if !strings.HasPrefix(r.URL, "tls://127.0.0.1:") {
		t.Errorf("workers are sent to %s", r.URL)
	}
	opts := r.workOptions()
	testkit.WantError(t, r.start(r.ctx, opts)(), "--tls-ca")
	opts.Remote = r.Remote
	r.wantTotal(r.start(r.ctx, opts))

	plain := startRun(t, testN, ServeOptions{})
	opts.Remote.URL = plain.URL
	testkit.WantError(t, plain.start(plain.ctx, opts)(), "secure connection not available")
}

func TestAPinnedCertificate(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "q.ckpt.pem")
	block, _ := pem.Decode([]byte(testkit.Must(KeepSecret(path, testkit.Must(NewCertificate())))))
	r := startRun(t, testN, ServeOptions{Listener: Listener{CertFile: path, KeyFile: path, Pinned: true}})
	if want := fmt.Sprintf("%x", sha256.Sum256(block.Bytes)); r.Fingerprint != want || r.CAFile != "" {
		t.Errorf("workers are told %+v, want the fingerprint %s alone", r.Remote, want)
	}
	opts := r.workOptions()
	testkit.WantError(t, r.start(r.ctx, opts)(), "give the --tls-fingerprint")
	opts.Remote.Fingerprint = strings.Repeat("0", 64)
	testkit.WantError(t, r.start(r.ctx, opts)(), "its fingerprint is not the one given")
	opts.Remote = r.Remote
	r.wantTotal(r.start(r.ctx, opts))

	plain := startRun(t, testN, ServeOptions{})
	opts.Remote.URL = plain.URL
	testkit.WantError(t, plain.start(plain.ctx, opts)(), "secure connection not available")
}

// No socket is opened here: the addresses are only values.
func TestWhereWorkersAreSent(t *testing.T) {
	host := testkit.Must(os.Hostname())
	for _, test := range []struct {
		ip       string
		loopback bool
		url      string
	}{
		{"127.0.0.1", true, "nats://127.0.0.1:4222"},
		{"::1", true, "nats://[::1]:4222"},
		{"192.0.2.1", false, "tls://192.0.2.1:4222"},
		{"0.0.0.0", false, "tls://" + host + ":4222"},
		{"::", false, "tls://" + host + ":4222"},
		{"", false, "tls://" + host + ":4222"},
	} {
		loopback := testkit.Must(Listener{Address: net.JoinHostPort(test.ip, "4222")}.Check())
		url := announce(test.ip, &net.TCPAddr{IP: net.ParseIP(cmp.Or(test.ip, "::")), Port: 4222}, !loopback)
		if url != test.url || loopback != test.loopback {
			t.Errorf("%+v: got URL %s and loopback %v", test, url, loopback)
		}
	}
}

func TestTheTokenIsKeptAndPrivate(t *testing.T) {
	path := filepath.Join(t.TempDir(), "q.ckpt.token")
	token := testkit.Must(KeepSecret(path, "first"))
	if mode := testkit.Must(os.Stat(path)).Mode().Perm(); mode != 0o600 && runtime.GOOS != "windows" {
		t.Errorf("the token's file has mode %v", mode)
	}
	if again := testkit.Must(KeepSecret(path, "second")); token != "first" || again != token {
		t.Errorf("got tokens %q and then %q, want the first both times", token, again)
	}
	testkit.Check(t, os.WriteFile(path, []byte("\ufeff"+token+"\r\n"), 0o600))
	if again := testkit.Must(KeepSecret(path, "third")); again != token {
		t.Errorf("saved on Windows, the token reads %q, want %q", again, token)
	}
}
