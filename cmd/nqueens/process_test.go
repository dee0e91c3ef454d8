//go:build unix

package main_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

// longEnough bounds waits that end at once unless something is broken.
const longEnough = 3 * time.Minute

// A sandbox is a folder in which a test runs real processes. TestMain has put
// this binary on the PATH as nqueens.
type sandbox struct {
	testing.TB
	dir string
	env []string
}

func newSandbox(t testing.TB) sandbox {
	dir := t.TempDir()
	// The race detector would otherwise sleep for a second at every exit.
	return sandbox{t, dir, []string{"TMPDIR=" + dir, "NQUEENS_TOKEN=", "GORACE=atexit_sleep_ms=0"}}
}

func (s sandbox) withToken(token string) sandbox {
	s.env = append([]string{}, append(s.env, "NQUEENS_TOKEN="+token)...)
	return s
}

func (s sandbox) check(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

// read returns a file's text, which is empty if the file is missing.
func (s sandbox) read(name string) string {
	data, _ := os.ReadFile(s.dir + "/" + name)
	return string(data)
}

func (s sandbox) write(name, text string) {
	s.check(os.WriteFile(s.dir+"/"+name, []byte(text), 0o666))
}

var recordLine = regexp.MustCompile(`(?m)^(\d+) (\d+) .*\n`)

// records returns each record of a checkpoint as its line, task and count.
func (s sandbox) records(name string) [][]string {
	return recordLine.FindAllStringSubmatch(s.read(name), -1)
}

// wantNoRepeats checks that a checkpoint has no task twice by the same route.
func (s sandbox) wantNoRepeats(name string) {
	s.Helper()
	seen := make(map[string]bool)
	for _, record := range s.records(name) {
		key := fmt.Sprint(record[1], strings.Contains(record[0], "+turned "))
		if seen[key] {
			s.Errorf("%s records task %s twice", name, record[1])
		}
		seen[key] = true
	}
}

type process struct {
	sandbox
	cmd            *exec.Cmd
	stdout, stderr output
	exited         chan struct{}
}

type output struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (o *output) Write(data []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.text.Write(data)
}

func (o *output) String() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.text.String()
}

// start runs a command line that needs no shell.
func (s sandbox) start(line string) *process {
	words := strings.Fields(line)
	return s.startCommand(exec.Command(words[0], words[1:]...))
}

func (s sandbox) startCommand(cmd *exec.Cmd) *process {
	p := &process{sandbox: s, cmd: cmd, exited: make(chan struct{})}
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = s.dir, append(os.Environ(), s.env...), &p.stdout, &p.stderr
	s.check(cmd.Start())
	go func() {
		defer close(p.exited)
		_ = cmd.Wait() // status reads the outcome
	}()
	s.Cleanup(p.kill)
	return p
}

func (p *process) signal(signal os.Signal) {
	_ = p.cmd.Process.Signal(signal) // it may have finished
}

func (p *process) kill() {
	p.signal(os.Kill)
	<-p.exited
}

// status waits for the process to exit. It is -1 after a kill.
func (p *process) status() int {
	p.Helper()
	select {
	case <-p.exited:
	case <-time.After(longEnough):
		p.Fatalf("%v does not exit; stderr:\n%s", p.cmd.Args, &p.stderr)
	}
	return p.cmd.ProcessState.ExitCode()
}

// want checks the exit status, all of stdout, and parts of stderr.
func (p *process) want(status int, stdout string, stderr ...string) {
	p.Helper()
	ok := p.status() == status && p.stdout.String() == stdout
	for _, text := range stderr {
		ok = ok && strings.Contains(p.stderr.String(), text)
	}
	if !ok {
		p.Fatalf("%v exited %d with stdout %q and stderr\n%s\nwant %d, %q and %q",
			p.cmd.Args, p.status(), &p.stdout, &p.stderr, status, stdout, stderr)
	}
}

// await polls until done, and reports false if the process exits before that.
func (p *process) await(done func() bool) bool {
	p.Helper()
	for deadline := time.After(longEnough); !done(); {
		select {
		case <-p.exited:
			return done()
		case <-deadline:
			p.Fatalf("gave up waiting for %v; stderr:\n%s", p.cmd.Args, &p.stderr)
		case <-time.After(2 * time.Millisecond):
		}
	}
	return true
}

// awaitLog waits until stderr matches, and returns the match and its groups.
func (p *process) awaitLog(pattern string) (match []string) {
	p.Helper()
	re := regexp.MustCompile(pattern)
	if !p.await(func() bool { match = re.FindStringSubmatch(p.stderr.String()); return match != nil }) {
		p.Fatalf("%v exited without saying %q; stderr:\n%s", p.cmd.Args, pattern, &p.stderr)
	}
	return match
}

func (p *process) awaitRecords(name string, count int) {
	p.Helper()
	p.await(func() bool { return len(p.records(name)) >= count })
}

// killAtRandom kills a process once its checkpoint has fewer than most new records, and checks that none was lost.
// That is sometimes no record at all, so that kills also hit the opening of the file.
// It reports whether the kill hit a run that had resumed and not yet printed its answer.
func (s sandbox) killAtRandom(random *rand.Rand, command, name string, most int) (p *process, hit bool) {
	s.Helper()
	before := s.records(name)
	p = s.start(command)
	p.awaitRecords(name, len(before)+random.IntN(most))
	time.Sleep(time.Duration(random.IntN(5000)) * time.Microsecond)
	p.kill()
	after := s.records(name)
	if len(after) < len(before) || !slices.EqualFunc(before, after[:len(before)], slices.Equal) {
		s.Fatalf("a run lost records: %q became %q", before, after)
	}
	return p, p.status() == -1 && p.stdout.String() == "" && len(before) > 0
}
