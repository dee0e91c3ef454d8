package confine

import (
	"os"
	"syscall"
)

func bareEnvironment(dir string) []string {
	root := os.Getenv("SystemRoot")
	return []string{
		"SystemRoot=" + root, "PATH=" + root + `\System32;` + root, "PATHEXT=.COM;.EXE;.BAT;.CMD", "LANG=C.UTF-8",
		"HOME=" + dir, "USERPROFILE=" + dir, "TMPDIR=" + dir, "TEMP=" + dir, "TMP=" + dir,
	}
}

func ownGroup() *syscall.SysProcAttr { return nil }

// endGroup ends only the first process here.
func endGroup(first *os.Process) { _ = first.Kill() }

func wroteTooLargeAFile(*os.ProcessState) bool { return false }
