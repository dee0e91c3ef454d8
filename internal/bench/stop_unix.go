//go:build unix

package bench

import (
	"os/exec"
	"syscall"
)

// stopWithChildren makes a timeout end all that cmd started, since a process
// left behind would slow the later runs.
func stopWithChildren(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
}
