//go:build unix

package main_test

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/nqueens/nqueens/internal/testkit"
)

type coordinator struct {
	*process
	url, token string
}

// serve starts a coordinator with a generated token, and reads the command that joins it.
func (s sandbox) serve(arguments string) coordinator {
	s.Helper()
	p := s.start("nqueens serve " + arguments)
	join := p.awaitLog(`nqueens work (\w+://127\.0\.0\.1:\d+).* --token-file (\S+)\n`)
	return coordinator{p, join[1], strings.TrimSpace(string(testkit.Must(os.ReadFile(join[2]))))}
}

func (c coordinator) address() string { return strings.TrimPrefix(c.url, "nats://") }

func (c coordinator) work(flags string) *process {
	return c.withToken(c.token).start("nqueens work " + c.url + " --threads 1 " + flags)
}

func (c coordinator) awaitWorker(worker *process, event string) {
	c.Helper()
	c.awaitLog(fmt.Sprintf(`worker \S+-%d-\w+ %s`, worker.cmd.Process.Pid, event))
}

// A client speaks the protocol of package cluster's documentation, without its code.
type client struct {
	coordinator
	conn     *nats.Conn
	identity json.RawMessage
	consumer string
}

func (c coordinator) connect() *client {
	conn, err := nats.Connect(c.url, nats.UserInfo("worker", c.token), nats.CustomInboxPrefix("nqueens.inbox"),
		nats.Timeout(longEnough), nats.NoReconnect())
	c.check(err)
	c.Cleanup(conn.Close)
	cl := &client{coordinator: c, conn: conn}
	cl.ask("hello", "")
	return cl
}

func (c *client) ask(kind, fields string) {
	c.Helper()
	msg := nats.NewMsg("nqueens.worker." + kind)
	msg.Data = []byte(`{"protocol": 1, "worker": "client", "kernel": "go"` + fields + "}")
	mac := hmac.New(sha256.New, []byte(c.token))
	mac.Write(msg.Data)
	msg.Header.Set("Nqueens-Signature", hex.EncodeToString(mac.Sum(nil)))
	reply, err := c.conn.RequestMsg(msg, longEnough)
	c.check(err)
	var status struct {
		State, Consumer string
		Identity        json.RawMessage
	}
	if c.check(json.Unmarshal(reply.Data, &status)); status.State != "running" {
		c.Fatalf("%s was answered with %s", msg.Data, reply.Data)
	}
	c.identity, c.consumer = status.Identity, status.Consumer
}

func (c *client) report(task, count string) {
	c.Helper()
	c.ask("result", fmt.Sprintf(`, "identity": %s, "task": %s, "count": %q`, c.identity, task, count))
}

// holdTask keeps the count from ending before the test has done its worst.
func (c *client) holdTask() (release func()) {
	js, err := jetstream.New(c.conn)
	c.check(err)
	consumer, err := js.Consumer(c.Context(), "NQUEENS", c.consumer)
	c.check(err)
	msg, err := consumer.Next()
	c.check(err)
	held, release := context.WithCancel(c.Context())
	go func() {
		for held.Err() == nil && msg.InProgress() == nil {
			time.Sleep(50 * time.Millisecond)
		}
		_ = msg.Nak() // or the coordinator is dead
	}()
	return release
}

func TestWorkersComeAndGo(t *testing.T) {
	t.Parallel()
	s := newSandbox(t)
	c := s.serve(busyN + " --checkpoint q.ckpt --listen 127.0.0.1:0 --lease 2s --recheck 10%")
	client := c.connect()
	release := client.holdTask()

	// Each is stopped as soon as it works, and so with a task in hand.
	var workers []*process
	for _, signal := range []syscall.Signal{syscall.SIGKILL, syscall.SIGSTOP, syscall.SIGTERM} {
		worker := c.work("--kernel go")
		worker.awaitLog("working on n=" + busyN)
		c.awaitRecords("q.ckpt", len(workers)+1)
		worker.signal(signal)
		workers = append(workers, worker)
	}
	killed, paused, terminated := workers[0], workers[1], workers[2]
	terminated.want(143, "", "stopped by SIGTERM")
	c.awaitWorker(terminated, "(left|fell silent)") // on a busy machine it may have no time to say so

	steady := c.work("")
	c.awaitWorker(steady, "joined")
	c.awaitWorker(killed, "fell silent")
	c.awaitWorker(paused, "fell silent")
	paused.signal(syscall.SIGCONT)
	c.awaitWorker(paused, "is back")
	for _, record := range s.records("q.ckpt") {
		client.report(record[1], record[2])
		client.report(record[1], record[2])
	}
	release()

	c.want(0, busyTotal, "tasks/")
	c.awaitLog("repeats dropped: [1-9]")
	paused.want(0, "", "the count is done")
	steady.want(0, "", "the count is done")
	s.wantNoRepeats("q.ckpt")
	agreed := c.awaitLog(`rechecks that agree: (\d+)`)[1]
	s.start("nqueens merge q.ckpt").want(0, busyTotal, "confirmed by a second route: "+agreed+" of 43 tasks")
	if strings.Contains(c.stderr.String(), "warning") {
		t.Errorf("loopback drew a warning:\n%s", &c.stderr)
	}
}

func TestCoordinatorKilledAndRestarted(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	s := newSandbox(t)
	// The run moves from a laptop to the cluster, and back at the end.
	s.start("nqueens count "+busyN+" --part 1/5 --checkpoint q.ckpt").want(0, "")
	recorded := len(s.records("q.ckpt"))
	first := s.serve(busyN + " --checkpoint q.ckpt --listen 127.0.0.1:0")
	c, release := first, first.connect().holdTask()
	workers := []*process{c.work("--kernel go"), c.work("--kernel go")}
	signalWorkers := func(signal syscall.Signal) {
		for _, worker := range workers {
			worker.signal(signal)
		}
	}
	for restarts := 0; ; restarts++ {
		for _, worker := range workers {
			c.awaitWorker(worker, "joined")
		}
		if restarts == 2 {
			break
		}
		c.awaitRecords("q.ckpt", recorded+2*restarts+2)
		c.kill()
		for _, worker := range workers {
			worker.awaitLog("waiting up to 10m0s")
		}
		signalWorkers(syscall.SIGSTOP) // until the test holds a task again
		c = s.serve(busyN + " --checkpoint q.ckpt --listen " + first.address())
		release = c.connect().holdTask()
		signalWorkers(syscall.SIGCONT)
	}
	release()
	c.want(0, busyTotal, "resuming")
	for _, worker := range workers {
		worker.want(0, "", "the count is done")
	}
	s.wantNoRepeats("q.ckpt")
	s.start("nqueens count "+busyN+" --checkpoint q.ckpt").want(0, busyTotal)
	if c.token != first.token || strings.Contains(s.read("q.ckpt"), c.token) {
		t.Errorf("the token %s became %s, or is in the checkpoint", first.token, c.token)
	}
}

func TestWrongTokenAndEndOfPatience(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	s := newSandbox(t)
	p := s.withToken("chosen-by-the-user").start("nqueens serve 8 --checkpoint q.ckpt --listen 127.0.0.1:0")
	c := coordinator{p, p.awaitLog(`NQUEENS_TOKEN="\$NQUEENS_TOKEN" nqueens work (\S+)\n`)[1], "chosen-by-the-user"}
	s.withToken("guess").start("nqueens work "+c.url).want(2, "", "wrong token")
	s.start("nqueens serve 8 --checkpoint other.ckpt --listen "+c.address()).want(2, "", "cannot serve on "+c.address())
	if len(s.records("q.ckpt")) > 0 || s.read("q.ckpt.token") != "" {
		t.Error("a refused worker counted, or the user's token was saved")
	}

	c.signal(syscall.SIGSTOP) // the port stays ours, but nothing answers
	c.work("--patience 100ms").want(2, "", "after --patience 100ms")
	c.signal(syscall.SIGCONT)
	c.work("").want(0, "")
	c.want(0, "92\n")
	if strings.Contains(c.stderr.String(), c.token) {
		t.Errorf("the user's token is in the log:\n%s", &c.stderr)
	}
}

func TestTheLoggedJoinCommandWorksAndHoldsNoToken(t *testing.T) {
	t.Parallel()
	s := newSandbox(t)
	p := s.startCommand(exec.Command("nqueens", "serve", "8", "--checkpoint", "it's $mine", "--listen", "127.0.0.1:0"))
	join := p.awaitLog(`Join with:\n(.*)\n`)[1]
	s.startCommand(exec.Command("sh", "-c", "cd / && exec"+join)).want(0, "", "the count is done")
	p.want(0, "92\n")
	if token := strings.TrimSpace(s.read("it's $mine.token")); strings.Contains(p.stderr.String(), token) {
		t.Errorf("the token %q is in the log:\n%s", token, &p.stderr)
	}
}

// This one listens on every address, which makes some systems ask for permission. It connects only to loopback.
func TestBeyondLoopbackServeUsesTLS(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	s := newSandbox(t)
	const joinLine = `nqueens work tls://\S+:(\d+) (--tls-fingerprint \w{64}) `
	first := s.start("nqueens serve 8 --checkpoint q.ckpt --listen 0.0.0.0:0")
	pin := first.awaitLog(joinLine)[2]
	first.kill()
	if mode := testkit.Must(os.Stat(s.dir + "/q.ckpt.pem")).Mode().Perm(); mode != 0o600 {
		t.Errorf("the key's file has mode %v", mode)
	}
	second := s.start("nqueens serve 8 --checkpoint q.ckpt --listen 0.0.0.0:0")
	work := "nqueens work nats://127.0.0.1:" + second.awaitLog(joinLine)[1] + " --token-file q.ckpt.token "
	s.start(work).want(2, "", "--tls-fingerprint")
	s.start(work+pin).want(0, "", "the count is done")
	second.want(0, "92\n")

	plain := s.start("nqueens serve 8 --checkpoint plain.ckpt --listen 0.0.0.0:0 --no-tls")
	port := plain.awaitLog(`nqueens work nats://\S+:(\d+) --token-file`)[1]
	s.start("nqueens work nats://127.0.0.1:"+port+" --token-file plain.ckpt.token").want(0, "")
	plain.want(0, "92\n", "without TLS")
}

func TestServeHandsOutAnAudit(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	s := newSandbox(t)
	s.start("nqueens count 12 --checkpoint good.ckpt").want(0, "14200\n")
	s.start("nqueens audit good.ckpt --part 1/2 --checkpoint audit.ckpt").status()
	c := s.serve("12 --audit good.ckpt --checkpoint audit.ckpt --listen 127.0.0.1:0")
	c.work("").want(0, "")
	c.want(0, "14200\n", "resuming", "confirmed by a second route: 15 of 15 tasks")
	s.wantNoRepeats("audit.ckpt")

	task := s.plantWrongCount("good.ckpt", "bad.ckpt")
	c = s.serve("12 --audit bad.ckpt --checkpoint second.ckpt --listen 127.0.0.1:0")
	c.work("").want(0, "")
	c.want(1, "", "task "+task+" differs")
	named := regexp.MustCompile(`results disagree:\n  task ` + task + `: \d+ in bad.ckpt.* in second.ckpt.*\+turned\)\ndelete`)
	if !named.MatchString(c.stderr.String()) || len(s.records("second.ckpt")) != 15 {
		t.Errorf("the audit should go on to the end, and name both sources:\n%s", &c.stderr)
	}
}

func TestADisagreementStopsServeAndEveryResume(t *testing.T) {
	t.Parallel()
	s := newSandbox(t)
	s.start("nqueens count 12 --checkpoint truth.ckpt").want(0, "14200\n")
	var task string
	for _, record := range s.records("truth.ckpt") {
		if record[2] != "0" {
			task = record[1]
		}
	}
	c := s.serve("12 --checkpoint q.ckpt --listen 127.0.0.1:0 --recheck 1")
	c.connect().report(task, "0")
	worker := c.work("")
	name := worker.awaitLog(`as (\S+):`)[1]
	c.want(1, "", "results disagree:\n  task "+task+": 0 in q.ckpt", "(worker client, ", "(worker "+name)
	worker.want(1, "", "results disagree")
	s.start("nqueens count 12 --checkpoint q.ckpt").want(1, "", "results disagree")

	var trusted strings.Builder
	for line := range strings.Lines(s.read("q.ckpt")) {
		if !strings.Contains(line, " client ") {
			trusted.WriteString(line)
		}
	}
	s.write("q.ckpt", trusted.String())
	s.start("nqueens count 12 --checkpoint q.ckpt").want(0, "14200\n")
}

// BenchmarkTwoWorkers runs a count on two threads, and then on two workers of
// one thread each, from the start of serve to its exit.
func BenchmarkTwoWorkers(b *testing.B) {
	b.Run("n=20", func(b *testing.B) { benchmarkTwoWorkers(b, "20", "39029188884\n") })
	b.Run("n=21", func(b *testing.B) { benchmarkTwoWorkers(b, "21", "314666222712\n") })
}

func benchmarkTwoWorkers(b *testing.B, n, total string) {
	s := newSandbox(b)
	var wall, cpu [2][]float64
	for round := 0; b.Loop(); round++ {
		began := time.Now()
		plain := s.start("nqueens count " + n + " --threads 2")
		plain.want(0, total)
		wall[0], cpu[0] = append(wall[0], time.Since(began).Seconds()), append(cpu[0], plain.cpuSeconds())

		began = time.Now()
		c := s.serve(fmt.Sprintf("%s --checkpoint %d.ckpt --listen 127.0.0.1:0", n, round))
		one, other := c.work(""), c.work("")
		c.want(0, total)
		wall[1] = append(wall[1], time.Since(began).Seconds())
		b.Log(c.awaitLog("rechecks that agree.*")[0])
		one.want(0, "")
		other.want(0, "")
		cpu[1] = append(cpu[1], c.cpuSeconds()+one.cpuSeconds()+other.cpuSeconds())
	}
	reportRatios(b, wall, cpu)
}
