package confine

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/nqueens/nqueens/internal/testkit"
)

// actions are the programs of these tests. "TEST-BINARY act NAME ARG" runs one.
var actions = map[string]func(arg string) error{
	"nothing": func(string) error { return nil },
	"fail":    func(arg string) error { return errors.New(arg) },
	"echo": func(string) error {
		_, err := io.Copy(os.Stdout, os.Stdin)
		return err
	},
	"environment": func(string) error {
		_, err := fmt.Println(strings.Join(os.Environ(), "\n"))
		return err
	},
	"sleep": func(string) error {
		fmt.Println(os.Getpid())
		return linger()
	},
	"print for ever": func(string) error {
		for {
			fmt.Fprint(os.Stdout, "out")
			fmt.Fprint(os.Stderr, "err")
		}
	},
	"write many files": func(content string) error {
		for i := range 100 {
			if err := os.WriteFile(fmt.Sprint(i), []byte(content), 0o600); err != nil {
				return err
			}
		}
		return nil
	},
}

// linger waits to be ended. It gives up in the end, so that a broken guard fails its test.
func linger() error {
	time.Sleep(time.Minute)
	return errors.New("nothing ended this process")
}

func TestMain(m *testing.M) {
	Init()
	if len(os.Args) == 4 && os.Args[1] == "act" {
		if err := actions[os.Args[2]](os.Args[3]); err != nil {
			fmt.Fprint(os.Stderr, err)
			os.Exit(3)
		}
		os.Exit(0)
	}
	os.Exit(m.Run())
}

var self = testkit.Must(os.Executable())

// action returns a command for an action, which is confined where the system allows it.
func action(t testing.TB, name, arg string) Command {
	return Command{
		Args:     []string{self, "act", name, arg},
		Dir:      t.TempDir(),
		Env:      []string{"GORACE=atexit_sleep_ms=0"},
		Readable: []string{self},
		Trust:    Check() != nil,
	}
}

// run returns the result of c, and all its output.
func run(t testing.TB, c Command) (Result, string) {
	t.Helper()
	var output bytes.Buffer
	c.Stdout = &output
	c.Stderr = &output
	result, err := Run(t.Context(), c)
	testkit.Check(t, err)
	return result, output.String()
}

func wantSuccess(t testing.TB, c Command) string {
	t.Helper()
	result, output := run(t, c)
	if result.Failure != nil || result.Exceeded != "" {
		t.Fatalf("%q with Trust = %v: got %+v, want success; output:\n%s", c.Args, c.Trust, result, output)
	}
	return output
}

func wantExceeded(t *testing.T, c Command, want Limit) string {
	t.Helper()
	result, output := run(t, c)
	if result.Exceeded != want {
		t.Errorf("got %+v, want the %s limit; output:\n%.500s", result, want, output)
	}
	return output
}

type writerFunc func(p []byte)

func (f writerFunc) Write(p []byte) (int, error) {
	f(p)
	return len(p), nil
}

func TestInputAndOutput(t *testing.T) {
	c := action(t, "echo", "")
	c.Stdin = strings.Repeat("queen\n", 50000)
	c.Limits.Output = int64(len(c.Stdin))
	if got := wantSuccess(t, c); got != c.Stdin {
		t.Errorf("got %d bytes back, want %d", len(got), len(c.Stdin))
	}
	c.Limits.Output--
	wantExceeded(t, c, Output)
}

func TestAFailureIsNoError(t *testing.T) {
	var stderr bytes.Buffer
	c := action(t, "fail", "oops")
	c.Stderr = &stderr
	result, err := Run(t.Context(), c)
	testkit.Check(t, err)
	if exit, ok := errors.AsType[*exec.ExitError](result.Failure); !ok || exit.ExitCode() != 3 || stderr.String() != "oops" {
		t.Errorf("got %+v and stderr %q, want exit status 3 and oops", result, &stderr)
	}
}

func TestAMissingProgramIsAnError(t *testing.T) {
	c := action(t, "nothing", "")
	c.Args[0] += ".missing"
	_, err := Run(t.Context(), c)
	testkit.WantError(t, err, "cannot start "+c.Args[0])
}

func TestTheEnvironmentIsBare(t *testing.T) {
	t.Setenv("SECRET", "1")
	c := action(t, "environment", "")
	c.Env = append(c.Env, "LANG=zh_CN.UTF-8")
	got := wantSuccess(t, c)
	if strings.Contains(got, "SECRET") || strings.Count(got, "LANG=") != 1 ||
		!strings.Contains(got, "LANG=zh_CN.UTF-8\n") || !strings.Contains(got, "HOME="+c.Dir+"\n") {
		t.Errorf("got this environment:\n%s", got)
	}
}

func TestTimeLimit(t *testing.T) {
	c := action(t, "sleep", "")
	c.Limits.Time = 50 * time.Millisecond
	wantExceeded(t, c, Time)
}

func TestOutputLimit(t *testing.T) {
	c := action(t, "print for ever", "")
	c.Limits = Limits{Output: 1000, Time: time.Minute}
	if got := wantExceeded(t, c, Output); len(got) != 1000 {
		t.Errorf("got %d bytes, want 1000", len(got))
	}
}

func TestFilesCountAsOutput(t *testing.T) {
	for content, limit := range map[string]int64{"": 10000, strings.Repeat("x", 1000): 50000} {
		c := action(t, "write many files", content)
		c.Limits.Output = limit
		wantExceeded(t, c, Output)
	}
}

func TestEarlierFilesDoNotCountAsOutput(t *testing.T) {
	c := action(t, "write many files", "")
	wantSuccess(t, c)
	c.Limits.Output = 1000
	wantSuccess(t, c)
}

func TestRunReturnsTheCauseOfItsContext(t *testing.T) {
	cause := errors.New("interrupted")
	ctx, cancel := context.WithCancelCause(t.Context())
	defer cancel(nil)
	c := action(t, "sleep", "")
	c.Stdout = writerFunc(func([]byte) { cancel(cause) })
	for range 2 { // The second time, ctx has ended before the start.
		if _, err := Run(ctx, c); !errors.Is(err, cause) {
			t.Errorf("Run = %v, want %v", err, cause)
		}
	}
}

func BenchmarkRun(b *testing.B) {
	path, err := exec.LookPath("true")
	if err != nil {
		b.Skip(err)
	}
	b.Run("plain", func(b *testing.B) {
		for b.Loop() {
			testkit.Check(b, exec.Command(path).Run())
		}
	})
	b.Run("confined", func(b *testing.B) {
		c := action(b, "", "")
		c.Args = []string{path}
		for b.Loop() {
			wantSuccess(b, c)
		}
	})
}
