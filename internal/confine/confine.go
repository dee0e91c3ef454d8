// Package confine runs other people's programs, and their compilers, where they
// can do little harm.
//
// On Linux, Run starts a copy of this executable in a new session. The copy
// restricts itself, and then replaces itself with the program:
//
//   - Landlock decides which files it may open (files_linux.go).
//   - A seccomp filter decides which system calls it may make (calls_linux.go).
//     The filter closes what Landlock leaves open on some or all kernels, such as
//     the network, and it keeps every process in one process group.
//   - It loses all capabilities, and gets resource limits (restrict_linux.go).
//
// Run then measures the group and its folder at short intervals, and ends the group
// when it is over a limit. So a program can exceed a limit for a moment. Limits that
// the kernel enforces would not do: RLIMIT_AS counts the huge address space that
// Java, Node and Go only reserve, RLIMIT_NPROC does not bind root, and an ordinary
// user often cannot make a cgroup.
//
// Other systems run only trusted programs, with limits on time and output.
package confine

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"time"
)

// Limits bounds what a program may use. A field that is zero sets no limit.
type Limits struct {
	// Time is measured on the wall clock.
	Time time.Duration
	// Memory is the bytes in use by all its processes together, without mapped files.
	Memory int64
	// Output is the bytes of stdout and stderr together. The same number bounds
	// the growth of Dir, and the size of any one file that the program writes.
	Output int64
	// Processes is how many may exist at once. Every 32 threads of a process count
	// as one more process, so that a loop that starts threads is stopped too.
	Processes int
}

// A Limit names a field of [Limits]. The empty Limit stands for none.
type Limit string

// The limits that a program can exceed.
const (
	Time      Limit = "time"
	Memory    Limit = "memory"
	Output    Limit = "output"
	Processes Limit = "process"
)

// A Command is a program to run, and what it may use.
type Command struct {
	// Args holds the absolute path of the program, and then its arguments.
	Args []string
	// Dir is the absolute path of a fresh folder that the caller made. It is the working
	// directory, HOME and TMPDIR, and the program may read, write and execute its files.
	Dir string
	// Env adds to and overrides the bare environment: PATH, HOME, TMPDIR and LANG.
	Env []string
	// Readable lists more files and folders that it may read and execute. They must exist.
	Readable []string
	// Writable lists more folders that it may use like Dir. They must exist.
	Writable []string
	Stdin    string
	// Stdout and Stderr get the output as it arrives, up to its limit. They are
	// never written at the same time, their errors are ignored, and they may be nil.
	Stdout, Stderr io.Writer
	Limits         Limits
	// Trust lifts the confinement of files and system calls. The rest still applies.
	Trust bool
}

// A Result tells how a program ended.
type Result struct {
	Exceeded Limit
	// Failure is nil for exit status 0, and otherwise an [*exec.ExitError].
	Failure error
	// Time leaves out the start of our own copy.
	Time time.Duration
}

const (
	// interval is the time between two measurements of a running program.
	interval = 10 * time.Millisecond
	// drainTime ends the wait for the output of a trusted process that left its group.
	drainTime = 5 * time.Second
)

// Check returns why this system cannot confine a program, or nil.
func Check() error {
	if err := checkSystem(); err != nil {
		return fmt.Errorf("cannot confine a program: %w; if the code is your own, use --trust", err)
	}
	return nil
}

// Run runs a program until its first process ends or it exceeds a limit, and then
// ends its whole process group. It returns an error only if it could not start or
// confine the program, or the cause of ctx if that ended.
func Run(ctx context.Context, c Command) (Result, error) {
	if ctx.Err() != nil {
		return Result{}, context.Cause(ctx)
	}
	if !c.Trust {
		if err := Check(); err != nil {
			return Result{}, err
		}
	}
	output := newMeter(c.Dir, c.Limits.Output)
	cmd := &exec.Cmd{
		Path:        c.Args[0],
		Args:        c.Args,
		Dir:         c.Dir,
		Env:         append(bareEnvironment(c.Dir), c.Env...),
		Stdin:       strings.NewReader(c.Stdin),
		Stdout:      stream{output, c.Stdout},
		Stderr:      stream{output, c.Stderr},
		SysProcAttr: ownGroup(),
		WaitDelay:   drainTime,
	}
	release, err := start(cmd, c)
	if err != nil {
		return Result{}, fmt.Errorf("cannot start %s: %w", c.Args[0], err)
	}
	defer release()

	began := time.Now()
	waited := make(chan struct{})
	go func() {
		_ = cmd.Wait() // ProcessState tells how the program ended.
		close(waited)
	}()
	exceeded := watch(ctx, cmd.Process, waited, c.Limits, output)
	result := Result{Exceeded: exceeded, Time: time.Since(began)}
	endGroup(cmd.Process)
	<-waited

	if ctx.Err() != nil {
		return Result{}, context.Cause(ctx)
	}
	if !cmd.ProcessState.Success() {
		result.Failure = &exec.ExitError{ProcessState: cmd.ProcessState}
	}
	if exceeded == "" && (output.exceeded() || wroteTooLargeAFile(cmd.ProcessState)) {
		result.Exceeded = Output
	}
	return result, nil
}

// CancelGroup makes the end of cmd's context end all the processes that cmd started. It confines nothing.
func CancelGroup(cmd *exec.Cmd) {
	cmd.SysProcAttr = ownGroup()
	cmd.Cancel = func() error {
		endGroup(cmd.Process)
		return nil
	}
}

// watch returns when the first process or ctx ends, or with a limit that was exceeded.
func watch(ctx context.Context, first *os.Process, waited <-chan struct{}, limits Limits, output *meter) Limit {
	began := time.Now()
	for ticks := time.Tick(interval); ; {
		select {
		case <-waited:
			return ""
		case <-ctx.Done():
			return ""
		case <-ticks:
		}
		// Wait does not return while another process keeps the output open.
		if errors.Is(first.Signal(syscall.Signal(0)), os.ErrProcessDone) {
			return ""
		}
		if limit := exceededByGroup(first.Pid, limits); limit != "" {
			return limit
		}
		if output.exceeded() {
			return Output
		}
		if over(time.Since(began), limits.Time) {
			return Time
		}
	}
}

func over[T ~int | ~int64](used, limit T) bool { return limit > 0 && used > limit }
