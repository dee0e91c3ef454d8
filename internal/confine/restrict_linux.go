//go:build amd64 || arm64

package confine

import (
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"

	"golang.org/x/sys/unix"
)

// spareThreads leaves room for what the user starts during a run, such as other runs.
const spareThreads = 4096

func checkSystem() error {
	if landlockABI() == 0 {
		return errors.New("the kernel has no Landlock, which needs Linux 5.13 or later and must be enabled at boot")
	}
	// A kernel that has filters gets as far as reading this missing one.
	if err := unix.Prctl(unix.PR_SET_SECCOMP, unix.SECCOMP_MODE_FILTER, 0, 0, 0); !errors.Is(err, unix.EFAULT) {
		return errors.New("the kernel has no seccomp filters")
	}
	return nil
}

// restrict restricts the calling thread, and whatever it executes.
func restrict(r request) error {
	if err := limitResources(r.Limits); err != nil {
		return fmt.Errorf("setting resource limits: %w", err)
	}
	// If memory runs out between two measurements, the kernel should end this program first.
	_ = os.WriteFile("/proc/self/oom_score_adj", []byte("1000"), 0)
	if r.Trust {
		return nil
	}
	allowExecuting(r.Dir, r.Args[0])
	// Go passes on the open files that it inherited, and Landlock does not restrict those.
	if err := unix.CloseRange(socketFD, math.MaxUint32, unix.CLOSE_RANGE_CLOEXEC); err != nil {
		return fmt.Errorf("closing inherited files: %w", err)
	}
	// This also keeps root from getting its capabilities back when it executes the program.
	if err := unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0); err != nil {
		return fmt.Errorf("giving up new privileges: %w", err)
	}
	var none [2]unix.CapUserData
	if err := unix.Capset(&unix.CapUserHeader{Version: unix.LINUX_CAPABILITY_VERSION_3}, &none[0]); err != nil {
		return fmt.Errorf("dropping capabilities: %w", err)
	}
	if err := restrictFiles(r); err != nil {
		return fmt.Errorf("restricting files: %w", err)
	}
	if err := restrictCalls(r.ABI); err != nil {
		return fmt.Errorf("restricting system calls: %w", err)
	}
	return nil
}

func limitResources(limits Limits) error {
	// A limit of 1 also stops the core dumps that go to a crash reporter, and 0 does not.
	err := lower(unix.RLIMIT_CORE, 1)
	if limits.Output > 0 {
		// Most runtimes ignore SIGXFSZ. The extra byte lets the meter see what happened.
		err = errors.Join(err, lower(unix.RLIMIT_FSIZE, uint64(limits.Output)+1))
	}
	var system unix.Sysinfo_t
	if limits.Processes > 0 && unix.Sysinfo(&system) == nil {
		// This holds a fork loop that outruns the measurements, unless the user is root.
		// It counts all the user's threads, and those of the system are at least as many.
		threads := int(system.Procs) + limits.Processes*threadsPerProcess + spareThreads
		err = errors.Join(err, lower(unix.RLIMIT_NPROC, uint64(threads)))
	}
	return err
}

func lower(resource int, to uint64) error {
	var limit unix.Rlimit
	if err := unix.Getrlimit(resource, &limit); err != nil {
		return err
	}
	to = min(to, limit.Max)
	return unix.Setrlimit(resource, &unix.Rlimit{Cur: to, Max: to})
}

// allowExecuting marks the program as executable if it is inside dir.
// A confined linker cannot do that itself, because the filter refuses chmod.
func allowExecuting(dir, program string) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return
	}
	defer root.Close()
	if name, err := filepath.Rel(dir, program); err == nil {
		_ = root.Chmod(name, 0o700) // This refuses a name outside dir, and Exec reports any other problem.
	}
}
