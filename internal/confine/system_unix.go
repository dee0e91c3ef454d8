//go:build unix

package confine

import (
	"os"
	"syscall"
	"time"
)

func bareEnvironment(dir string) []string {
	return []string{"PATH=/usr/local/bin:/usr/bin:/bin", "HOME=" + dir, "TMPDIR=" + dir, "LANG=C.UTF-8"}
}

// ownGroup asks for a new session, which is a new process group without a terminal.
func ownGroup() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setsid: true} }

// endGroup ends the group that first leads. One signal is enough, because
// the kernel lets no process of the group finish a fork after it.
func endGroup(first *os.Process) {
	_ = syscall.Kill(-first.Pid, syscall.SIGKILL) // The group may be empty already.
	for groupLives(first.Pid) {
		time.Sleep(time.Millisecond)
	}
}

func wroteTooLargeAFile(state *os.ProcessState) bool {
	return state != nil && state.Sys().(syscall.WaitStatus).Signal() == syscall.SIGXFSZ
}
