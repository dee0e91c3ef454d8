package main_test

import (
	"encoding/binary"
	"fmt"
	"os"
	"strings"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/nqueens/nqueens/internal/testkit"
)

// On SMB mounts, a file that is locked through one descriptor cannot be read through another.
func TestAResumeOpensItsCheckpointOnce(t *testing.T) {
	t.Parallel()
	s := newSandbox(t)
	s.start("nqueens count 12 --part 1/2 --checkpoint q.ckpt").want(0, "")
	// A repeated record makes it read the file twice, and a torn one makes it truncate.
	s.write("q.ckpt", s.read("q.ckpt")+s.records("q.ckpt")[0][0]+"1 2")
	watcher := testkit.Must(unix.InotifyInit1(unix.IN_NONBLOCK | unix.IN_CLOEXEC))
	defer unix.Close(watcher)
	// Linux merges equal events in a row, so the closes must be watched too.
	testkit.Must(unix.InotifyAddWatch(watcher, s.dir+"/q.ckpt", unix.IN_OPEN|unix.IN_CLOSE))
	s.start("nqueens count 12 --checkpoint q.ckpt").want(0, "14200\n")
	events := make([]unix.InotifyEvent, 100)
	data := make([]byte, binary.Size(events))
	events = events[:testkit.Must(unix.Read(watcher, data))/unix.SizeofInotifyEvent]
	testkit.Must(binary.Decode(data, binary.NativeEndian, events))
	if len(events) != 2 || events[0].Mask != unix.IN_OPEN || events[1].Mask != unix.IN_CLOSE_WRITE {
		t.Errorf("got the events %v, want one open and one close", events)
	}
}

// cpuTicks returns the hundredths of a second that the process has computed for.
func (p *process) cpuTicks() (ticks int) {
	stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", p.cmd.Process.Pid)) // it may have exited
	if fields := strings.Fields(string(stat)); len(fields) > 13 {
		_, _ = fmt.Sscan(fields[13], &ticks)
	}
	return ticks
}

// Finding a part of n = 32 takes seconds. The test measures CPU time, which a busy machine does not stretch.
func TestFindingAPartCanBeInterrupted(t *testing.T) {
	t.Parallel()
	s := newSandbox(t)
	const count = "nqueens count 32 --part 1/1000 --checkpoint q.ckpt"
	s.start(
		count+" --timeout 1ms",
	).want(
		3,
		"",
		"before any task began. Resume with:\n  nqueens count 32 --checkpoint q.ckpt",
	)
	for _, command := range []string{count, "nqueens status q.ckpt", "nqueens merge q.ckpt", "nqueens audit q.ckpt"} {
		p := s.start(command)
		p.await(func() bool { return p.cpuTicks() >= 20 })
		p.signal(syscall.SIGINT)
		before := p.cpuTicks()
		p.want(130, "", "stopped by Ctrl-C")
		if after := p.cmd.ProcessState.UserTime() - time.Duration(before)*10*time.Millisecond; after > time.Second/2 {
			t.Errorf("%s computed for %v after Ctrl-C", command, after)
		}
	}
}
