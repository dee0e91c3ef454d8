//go:build amd64 || arm64

package confine

import (
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"strings"

	"golang.org/x/sys/unix"
)

// Run sends the copy a request through a socket. The copy answers with ready just
// before it executes the program, which closes the socket. Any other answer is an
// error. So the program cannot fake an error, and an error is never an exit status.
const (
	copyName = "nqueens-confine"
	socketFD = 3
	ready    = "\x00"
)

type request struct {
	Args, Readable, Writable []string
	Dir                      string
	Limits                   Limits
	Trust                    bool
	ABI                      int // the version of Landlock to use
}

// initialized keeps a copy that would not call Init from running main a second time.
var initialized bool

// Init must be the first call of main, and of TestMain in any test that uses Run.
// In the copy that Run starts, it restricts the process, executes the program,
// and never returns.
func Init() {
	initialized = true
	if len(os.Args) != 1 || os.Args[0] != copyName {
		return
	}
	socket := os.NewFile(socketFD, "socket")
	fmt.Fprint(socket, becomeProgram(socket))
	os.Exit(1)
}

func becomeProgram(socket *os.File) error {
	// The restrictions bind one thread, and that thread alone survives Exec.
	runtime.LockOSThread()
	unix.CloseOnExec(socketFD)
	var r request
	if err := gob.NewDecoder(socket).Decode(&r); err != nil {
		return err
	}
	if err := restrict(r); err != nil {
		return err
	}
	if _, err := socket.WriteString(ready); err != nil {
		return err
	}
	return unix.Exec(r.Args[0], r.Args, os.Environ())
}

// start starts cmd through a copy of this executable, and returns once the program runs.
func start(cmd *exec.Cmd, c Command) (release func(), err error) {
	if !initialized {
		panic("confine: Run was called without Init")
	}
	ends, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_STREAM|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return nil, err
	}
	ours := os.NewFile(uintptr(ends[0]), "socket")
	defer ours.Close()
	theirs := os.NewFile(uintptr(ends[1]), "socket")

	cmd.Path = "/proc/self/exe"
	cmd.Args = []string{copyName}
	cmd.ExtraFiles = []*os.File{theirs}
	err = cmd.Start()
	theirs.Close()
	if err != nil {
		return nil, err
	}
	release, err = endGroupWithUs(cmd.Process.Pid)
	if err == nil {
		err = ask(ours, request{c.Args, c.Readable, c.Writable, c.Dir, c.Limits, c.Trust, landlockABI()})
	}
	if err != nil {
		release()
		endGroup(cmd.Process)
		_ = cmd.Wait() // The copy's exit status adds nothing to its answer.
		return nil, err
	}
	return release, nil
}

func ask(socket *os.File, r request) error {
	if err := gob.NewEncoder(socket).Encode(r); err != nil {
		return err
	}
	answer, err := io.ReadAll(socket)
	switch {
	case err != nil || string(answer) == ready:
		return err
	case len(answer) == 0:
		return errors.New("the process ended before it was confined")
	}
	return errors.New(strings.TrimPrefix(string(answer), ready))
}

// endGroupWithUs makes the kernel end a process group when we end, even by SIGKILL.
// Pdeathsig would reach only the first process. Instead we hold both ends of a pipe.
// When one end closes, the other signals its owner, and here the owner is the group
// and the signal is SIGKILL. The function release closes the pipe, and is never nil.
func endGroupWithUs(group int) (release func(), err error) {
	var ends [2]int
	if err := unix.Pipe2(ends[:], unix.O_CLOEXEC); err != nil {
		return func() {}, err
	}
	for _, end := range ends {
		_, ownerErr := unix.FcntlInt(uintptr(end), unix.F_SETOWN, -group)
		_, signalErr := unix.FcntlInt(uintptr(end), unix.F_SETSIG, int(unix.SIGKILL))
		_, asyncErr := unix.FcntlInt(uintptr(end), unix.F_SETFL, unix.O_ASYNC)
		err = errors.Join(err, ownerErr, signalErr, asyncErr)
	}
	return func() {
		unix.Close(ends[0])
		unix.Close(ends[1])
	}, err
}
