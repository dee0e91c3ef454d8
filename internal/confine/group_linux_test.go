//go:build amd64 || arm64

package confine

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/nqueens/nqueens/internal/testkit"
)

const megabyte = 1 << 20

// withChild prints the numbers of two processes, and leaves both waiting.
const withChild = "sleep 600 & echo $$ $!; wait"

func init() {
	actions["use memory"] = func(size string) error {
		memory := testkit.Must(unix.Mmap(-1, 0, 1<<30, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_ANON|unix.MAP_PRIVATE|unix.MAP_NORESERVE))
		for i := 0; i < number(size)*megabyte; i += os.Getpagesize() {
			memory[i] = 1
		}
		fmt.Println("done")
		return linger()
	}
	actions["start threads"] = func(string) error {
		for range 4 * threadsPerProcess {
			go func() {
				runtime.LockOSThread()
				select {}
			}()
		}
		return linger()
	}
	actions["judge"] = func(dir string) error {
		_, err := Run(context.Background(), Command{
			Args: []string{"/bin/sh", "-c", withChild}, Dir: dir, Stdout: os.Stdout, Trust: Check() != nil,
		})
		return err
	}
}

func shell(t *testing.T, script string) Command {
	c := action(t, "", "")
	c.Args = []string{"/bin/sh", "-c", script, self}
	return c
}

func isRunning(pid string) bool {
	stat, err := os.ReadFile("/proc/" + pid + "/stat")
	return err == nil && !bytes.Contains(stat, []byte(") Z "))
}

func wantEnded(t *testing.T, output string) {
	t.Helper()
	if pids := strings.Fields(output); len(pids) != 2 || isRunning(pids[0]) || isRunning(pids[1]) {
		t.Errorf("got the processes %q, want two that have ended", pids)
	}
}

func TestMemoryIsAddedUp(t *testing.T) {
	c := shell(t, `for i in 1 2 3; do "$0" act "use memory" 60 & done; wait`)
	c.Limits.Memory = 150 * megabyte
	wantExceeded(t, c, Memory)
}

func TestReservedMemoryIsNotCounted(t *testing.T) {
	c := action(t, "use memory", "1")
	c.Limits = Limits{Memory: 150 * megabyte, Time: 200 * time.Millisecond}
	wantExceeded(t, c, Time)
}

func TestProcessLimit(t *testing.T) {
	c := shell(t, "for i in 1 2 3 4 5; do sleep 60 & done; wait")
	c.Limits.Processes = 5
	wantExceeded(t, c, Processes)
	c.Limits = Limits{Processes: 6, Time: 200 * time.Millisecond}
	wantExceeded(t, c, Time)
}

func TestThreadsCountAsProcesses(t *testing.T) {
	c := action(t, "start threads", "")
	c.Limits.Processes = 3
	wantExceeded(t, c, Processes)
}

func TestOneFileCannotOutgrowTheLimit(t *testing.T) {
	for name, script := range map[string]string{
		"ended by the signal": `exec head -c 100000 /dev/zero >"$CACHE/file"`,
		"ignoring the signal": `trap "" XFSZ; head -c 100000 /dev/zero >file; exit 0`,
	} {
		t.Run(name, func(t *testing.T) {
			c := shell(t, script)
			c.Writable = []string{t.TempDir()}
			c.Env = []string{"CACHE=" + c.Writable[0]}
			c.Limits.Output = 1000
			wantExceeded(t, c, Output)
			if size := folderSize(c.Dir) + folderSize(c.Writable[0]); size > 2000 {
				t.Errorf("the program wrote %d bytes, want about 1000", size)
			}
		})
	}
}

func TestCoreDumpsCannotBeTurnedOn(t *testing.T) {
	if got := wantSuccess(t, shell(t, "ulimit -H -c")); got != "0\n" {
		t.Errorf("the hard limit on core dumps is %q blocks, want 0", got)
	}
}

func TestTheGroupEndsWithItsFirstProcess(t *testing.T) {
	wantEnded(t, wantSuccess(t, shell(t, "sleep 600 & echo $$ $!")))
}

func TestTheGroupEndsWithTheContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var output string
	c := shell(t, withChild)
	c.Stdout = writerFunc(func(p []byte) {
		output += string(p)
		cancel()
	})
	if _, err := Run(ctx, c); !errors.Is(err, context.Canceled) {
		t.Errorf("Run = %v, want context.Canceled", err)
	}
	wantEnded(t, output)
}

func TestTheGroupEndsWhenWeAreKilled(t *testing.T) {
	judge := exec.Command(self, "act", "judge", t.TempDir())
	stdout := testkit.Must(judge.StdoutPipe())
	testkit.Check(t, judge.Start())
	line := testkit.Must(bufio.NewReader(stdout).ReadString('\n'))
	testkit.Check(t, judge.Process.Kill())
	_ = judge.Wait()
	deadline := time.Now().Add(time.Minute)
	for _, pid := range strings.Fields(line) {
		for isRunning(pid) && time.Now().Before(deadline) {
			time.Sleep(time.Millisecond)
		}
	}
	wantEnded(t, line)
}

func TestADirBehindALinkIsMeasured(t *testing.T) {
	c := action(t, "write many files", "")
	link := filepath.Join(t.TempDir(), "link")
	testkit.Check(t, os.Symlink(c.Dir, link))
	c.Dir = link
	c.Limits.Output = 10000
	wantExceeded(t, c, Output)
}
