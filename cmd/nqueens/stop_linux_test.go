package main_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/nqueens/nqueens/internal/testkit"
)

func TestAnswersStopOnCtrlCBehindAFullPipe(t *testing.T) {
	t.Parallel()
	s := newSandbox(t)
	s.start("nqueens count 8 --checkpoint q.ckpt").want(0, "92\n")
	s.write("board", "1 3 0 2\n")
	s.check(unix.Mkfifo(s.dir+"/pipe", 0o600))
	pipe := testkit.Must(os.OpenFile(s.dir+"/pipe", os.O_RDWR, 0))
	defer pipe.Close()
	testkit.Must(pipe.Write(make([]byte, testkit.Must(unix.FcntlInt(pipe.Fd(), unix.F_GETPIPE_SZ, 0)))))
	for _, args := range []string{"count 8", "verify board", "status q.ckpt", "merge q.ckpt", "audit q.ckpt"} {
		p := s.startCommand(exec.Command("sh", "-c", "exec nqueens "+args+" > pipe"))
		p.await(p.isWritingToPipe)
		p.signal(os.Interrupt)
		p.want(130, "", "stopped by Ctrl-C")
	}
}

// isWritingToPipe reports whether a thread of the process is waiting in a write to stdout.
func (p *process) isWritingToPipe() bool {
	threads, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/syscall", p.cmd.Process.Pid))
	for _, thread := range threads {
		call, err := os.ReadFile(thread)
		if os.IsPermission(err) {
			testkit.Missing(p, "this system does not show the calls of another process")
		}
		if strings.HasPrefix(string(call), strconv.Itoa(unix.SYS_WRITE)+" 0x1 ") {
			return true
		}
	}
	return false
}
