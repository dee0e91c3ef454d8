package main_test

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/nqueens/nqueens/internal/testkit"
)

// A terminal holds what a command has written to its stderr.
type terminal struct {
	input *bufio.Reader
	text  string
}

func (s sandbox) startOnTerminal(command string) (*process, *terminal) {
	device := testkit.Must(os.OpenFile("/dev/ptmx", os.O_RDWR|unix.O_NOCTTY, 0))
	s.Cleanup(func() { device.Close() })
	s.check(unix.IoctlSetPointerInt(int(device.Fd()), unix.TIOCSPTLCK, 0))
	name := fmt.Sprint("/dev/pts/", testkit.Must(unix.IoctlGetInt(int(device.Fd()), unix.TIOCGPTN)))
	s.env = append(s.env, "TERM=xterm")
	p := s.startCommand(exec.Command("sh", "-c", "exec "+command+" 2>"+name))
	return p, &terminal{input: bufio.NewReader(device)}
}

// await reads until the text matches pattern, and returns the submatches.
func (t *terminal) await(pattern string) []string {
	for wanted := regexp.MustCompile(pattern); ; t.text += testkit.Must(t.input.ReadString('\r')) {
		if match := wanted.FindStringSubmatch(t.text); match != nil {
			return match
		}
	}
}

// screen returns what is visible on a terminal that knows carriage returns but no
// escape codes, like the older console of Windows.
func (t *terminal) screen() (visible string) {
	for written := range strings.SplitSeq(t.text, "\n") {
		var line []rune
		for piece := range strings.SplitSeq(written, "\r") {
			over := []rune(piece)
			line = append(over, line[min(len(over), len(line)):]...)
		}
		visible += strings.TrimRight(string(line), " ") + "\n"
	}
	return visible
}

// wantBarErased interrupts a command once it shows its bar, and checks that nothing of the bar stays.
func wantBarErased(t *testing.T, p *process, term *terminal) {
	term.await(`\r +\d+% \|[█ ]{30}\|  \S+ elapsed`)
	p.signal(syscall.SIGINT)
	term.await("Resume with:")
	screen := term.screen()
	if strings.ContainsAny(screen, "|\x1b") || strings.Contains(screen, "elapsed") ||
		!regexp.MustCompile(`(?m)^nqueens: stopped.*Resume with:$`).MatchString(screen) {
		t.Errorf("the screen should show only whole messages, but shows\n%s", screen)
	}
}

func TestTheBarOfCountIsErased(t *testing.T) {
	t.Parallel()
	p, term := newSandbox(t).startOnTerminal("nqueens count 25 --threads 1 --checkpoint q.ckpt")
	wantBarErased(t, p, term)
}

func TestTheBarOfServeIsErased(t *testing.T) {
	t.Parallel()
	s := newSandbox(t)
	p, term := s.startOnTerminal("nqueens serve 25 --checkpoint q.ckpt --listen 127.0.0.1:0")
	join := term.await(`NQUEENS_TOKEN=(\w+) (nqueens work \S+)\r`)
	s.withToken(join[1]).start(join[2] + " --threads 1")
	term.await(`(?s)elapsed.*done: `) // A report has been printed while the bar was showing.
	wantBarErased(t, p, term)
}
