//go:build amd64 || arm64

package confine

import (
	"errors"
	"fmt"
	"maps"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/nqueens/nqueens/internal/testkit"
)

// A guard is an action that only a trusted program can do.
// Its target is always something that the test sets up.
type guard struct {
	target func(t *testing.T, c *Command) string
	do     func(target string) error
}

var guards = map[string]guard{
	"read":           {privateFile, opening(os.O_RDONLY)},
	"list":           {privateFile, func(path string) error { return opening(os.O_RDONLY)(filepath.Dir(path)) }},
	"open for ioctl": {privateFile, opening(unix.O_ACCMODE)},
	"link":           {privateFile, func(path string) error { return os.Link(path, "link") }},
	"symlink":        {privateFile, func(path string) error { return os.Symlink(path, "link") }},

	"write":            {readableFile, opening(os.O_WRONLY)},
	"create":           {readableFile, func(path string) error { return os.WriteFile(path+".new", nil, 0o600) }},
	"remove":           {readableFile, os.Remove},
	"truncate":         {readableFile, func(path string) error { return os.Truncate(path, 0) }},
	"truncate by open": {readableFile, opening(os.O_RDONLY | os.O_TRUNC)},
	"chmod":            {readableFile, func(path string) error { return os.Chmod(path, 0o644) }},
	"chown":            {readableFile, func(path string) error { return os.Chown(path, os.Getuid(), os.Getgid()) }},
	"utime":            {readableFile, func(path string) error { return os.Chtimes(path, time.Now(), time.Now()) }},

	"tcp":           {listener("tcp"), dialing("tcp")},
	"udp":           {listener("udp"), dialing("udp")},
	"unix":          {listener("unix"), dialing("unix")},
	"datagram pair": {listener("unixgram"), sendFromPair},

	"signal":           {bystander, func(pid string) error { return unix.Kill(number(pid), unix.SIGCONT) }},
	"signal a thread":  {bystander, func(pid string) error { return unix.Tgkill(number(pid), number(pid), unix.SIGCONT) }},
	"signal by a file": {bystander, makeOwner},
	"limit another":    {bystander, func(pid string) error { return unix.Prlimit(number(pid), unix.RLIMIT_CORE, &unix.Rlimit{}, nil) }},
	"read arguments":   {bystander, func(pid string) error { return opening(os.O_RDONLY)("/proc/" + pid + "/cmdline") }},
	"read variables":   {bystander, func(pid string) error { return opening(os.O_RDONLY)("/proc/" + pid + "/environ") }},

	"inherited file": {inheritedFile, func(fd string) error { return unix.Fstat(number(fd), new(unix.Stat_t)) }},
	"setsid":         {noTarget, starting(syscall.SysProcAttr{Setsid: true})},
	"setpgid":        {noTarget, starting(syscall.SysProcAttr{Setpgid: true})},
}

func init() {
	for name, g := range guards {
		actions[name] = g.do
	}
	maps.Copy(actions, map[string]func(string) error{
		"start a child": starting(syscall.SysProcAttr{}),
		"signal itself": func(string) error { return unix.Kill(os.Getpid(), unix.SIGCONT) },
		"use a folder": func(dir string) error {
			path := filepath.Join(dir, "sub", "file")
			return errors.Join(os.Mkdir(filepath.Dir(path), 0o700), os.WriteFile(path, []byte("1"), 0o600),
				os.WriteFile(path, []byte("2"), 0o600), os.Rename(path, path+"2"), os.RemoveAll(filepath.Dir(path)))
		},
	})
}

func number(s string) int { return testkit.Must(strconv.Atoi(s)) }

func opening(flags int) func(string) error {
	return func(path string) error {
		_, err := os.OpenFile(path, flags, 0)
		return err
	}
}

func dialing(network string) func(string) error {
	return func(address string) error {
		_, err := net.Dial(network, address)
		return err
	}
}

func starting(attr syscall.SysProcAttr) func(string) error {
	return func(string) error {
		cmd := exec.Command("true")
		cmd.SysProcAttr = &attr
		return cmd.Run()
	}
}

func sendFromPair(path string) error {
	ends, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_DGRAM, 0)
	if err != nil {
		return err
	}
	return unix.Sendto(ends[0], []byte("hello"), 0, &unix.SockaddrUnix{Name: path})
}

func makeOwner(pid string) error {
	_, err := unix.FcntlInt(0, unix.F_SETOWN, number(pid))
	return err
}

func noTarget(*testing.T, *Command) string { return "" }

func privateFile(t *testing.T, _ *Command) string {
	path := filepath.Join(t.TempDir(), "file")
	testkit.Check(t, os.WriteFile(path, []byte("secret"), 0o600))
	return path
}

func readableFile(t *testing.T, c *Command) string {
	path := privateFile(t, c)
	c.Readable = append(c.Readable, filepath.Dir(path))
	return path
}

// inheritedFile is like a file that the user's shell left open. Its number is
// too high for the program to have opened another with the same number.
func inheritedFile(t *testing.T, c *Command) string {
	file := testkit.Must(os.Open(privateFile(t, c)))
	defer file.Close()
	fd := testkit.Must(unix.FcntlInt(file.Fd(), unix.F_DUPFD, 100))
	t.Cleanup(func() { unix.Close(fd) })
	return strconv.Itoa(fd)
}

func listener(network string) func(*testing.T, *Command) string {
	return func(t *testing.T, c *Command) string {
		address := "127.0.0.1:0"
		if strings.HasPrefix(network, "unix") {
			address = filepath.Join(c.Dir, "s")
		}
		if network == "udp" || network == "unixgram" {
			conn := testkit.Must(net.ListenPacket(network, address))
			t.Cleanup(func() { conn.Close() })
			return conn.LocalAddr().String()
		}
		l := testkit.Must(net.Listen(network, address))
		t.Cleanup(func() { l.Close() })
		return l.Addr().String()
	}
}

func bystander(t *testing.T, _ *Command) string {
	cmd := exec.CommandContext(t.Context(), "sleep", "600")
	testkit.Check(t, cmd.Start())
	t.Cleanup(func() { _ = cmd.Wait() })
	return strconv.Itoa(cmd.Process.Pid)
}

// needLandlock skips even with NQUEENS_NO_SKIP=1, since nobody can install what is missing.
func needLandlock(t *testing.T) {
	t.Helper()
	if err := Check(); err != nil {
		t.Skip(err)
	}
}

// pretendABI makes Run use no later version of Landlock than abi.
func pretendABI(t *testing.T, abi int) {
	all := configs
	configs = configs[:abi+1]
	t.Cleanup(func() { configs = all })
}

func forABIs(t *testing.T, abis []int, test func(t *testing.T)) {
	needLandlock(t)
	for _, abi := range abis {
		t.Run(fmt.Sprint("ABI ", abi), func(t *testing.T) {
			pretendABI(t, abi)
			if landlockABI() != abi {
				t.Skipf("the kernel has only ABI %d of Landlock", landlockABI())
			}
			test(t)
		})
	}
}

var everyABI = []int{1, 2, 3, 4, 5, 6}

func TestGuards(t *testing.T) {
	forABIs(t, everyABI, func(t *testing.T) {
		for name, g := range guards {
			t.Run(name, func(t *testing.T) {
				c := action(t, name, "")
				c.Args[3] = g.target(t, &c)
				if result, output := run(t, c); fmt.Sprint(result.Failure) != "exit status 3" {
					t.Errorf("got %+v, want the action to be refused; output:\n%s", result, output)
				}
				c.Trust = true
				wantSuccess(t, c)
			})
		}
	})
}

func TestWhatIsAllowed(t *testing.T) {
	forABIs(t, everyABI, func(t *testing.T) {
		wantSuccess(t, action(t, "start a child", ""))
		wantSuccess(t, action(t, "signal itself", ""))
		wantSuccess(t, action(t, "use a folder", "."))

		cache := filepath.Join(t.TempDir(), "\xbb\xca\xba\xf3") // A name in GBK is not valid UTF-8.
		testkit.Check(t, os.Mkdir(cache, 0o700))
		c := action(t, "use a folder", cache)
		c.Writable = []string{cache}
		wantSuccess(t, c)

		c = action(t, "read", "")
		c.Args[3] = readableFile(t, &c)
		wantSuccess(t, c)
	})
}

func TestRootLosesItsCapabilities(t *testing.T) {
	needLandlock(t)
	c := action(t, "read", "")
	c.Args[3] = readableFile(t, &c)
	testkit.Check(t, os.Chmod(c.Args[3], 0))
	if _, err := os.ReadFile(c.Args[3]); err != nil {
		t.Skip("this user has no capability to lose")
	}
	if result, _ := run(t, c); result.Failure == nil {
		t.Error("the program read a file that has no permissions")
	}
	c.Trust = true
	wantSuccess(t, c)
}

func TestWithoutLandlockOnlyTrustRuns(t *testing.T) {
	pretendABI(t, 0)
	testkit.WantError(t, Check(), "--trust")
	c := action(t, "nothing", "")
	wantSuccess(t, c)
	c.Trust = false
	_, err := Run(t.Context(), c)
	testkit.WantError(t, err, "--trust")
}

func TestAFailureToConfineIsAnError(t *testing.T) {
	needLandlock(t)
	c := action(t, "nothing", "")
	c.Readable = append(c.Readable, filepath.Join(c.Dir, "missing"))
	_, err := Run(t.Context(), c)
	testkit.WantError(t, err, "restricting files")
}

func TestOnlyAProgramInsideDirIsMadeExecutable(t *testing.T) {
	needLandlock(t)
	c := action(t, "nothing", "")
	outside := readableFile(t, &c)
	link := filepath.Join(c.Dir, "link")
	testkit.Check(t, os.Symlink(outside, link))
	for _, program := range []string{outside, link} {
		c.Args = []string{program}
		_, err := Run(t.Context(), c)
		testkit.WantError(t, err, "permission denied")
	}
}
