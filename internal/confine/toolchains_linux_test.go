//go:build amd64 || arm64

package confine

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/nqueens/nqueens/internal/testkit"
)

// Each program reads a number and prints the next one. A step that starts
// with ./ runs what an earlier step made.
var toolchains = []struct {
	file, source string
	steps        []string
}{
	{"a.c", "#include <stdio.h>\n" + `int main() { int n; scanf("%d", &n); printf("%d\n", n + 1); }`,
		[]string{"gcc a.c -o a", "./a"}},
	{"a.cc", "#include <iostream>\n#include <thread>\n" + `int main() { int n; std::cin >> n; std::thread([&] { n++; }).join(); std::cout << n << "\n"; }`,
		[]string{"g++ -pthread a.cc -o a", "./a"}},
	{"A.java", `class A { public static void main(String[] a) { System.out.println(new java.util.Scanner(System.in).nextInt() + 1); } }`,
		[]string{"javac A.java", "java A"}},
	{"a.py", "import asyncio, random, tempfile\nasync def main(): print(int(input()) + 1)\ntempfile.TemporaryFile()\nasyncio.run(main())",
		[]string{"python3 a.py"}},
	{"a.js", `process.memoryUsage(); console.log(Number(require("fs").readFileSync("/dev/stdin", "utf8")) + 1)`,
		[]string{"node a.js"}},
	{"a.go", `package main; import "fmt"; func main() { var n int; fmt.Scan(&n); fmt.Println(n + 1) }`,
		[]string{"go build -o a a.go", "./a"}},
}

// locate returns the real path of a tool, which may be hidden behind a version manager's script.
func locate(t *testing.T, tool string) string {
	path, err := exec.LookPath(tool)
	if err != nil {
		testkit.Missing(t, tool+" is not installed")
	}
	if tool == "python3" {
		path = string(testkit.Must(exec.Command(path, "-c", "import sys; print(sys.executable, end='')").Output()))
	}
	return testkit.Must(filepath.EvalSymlinks(path))
}

func TestToolchains(t *testing.T) {
	testkit.Slow(t)
	cache := t.TempDir()
	forABIs(t, []int{1, 6}, func(t *testing.T) {
		for _, toolchain := range toolchains {
			t.Run(toolchain.file, func(t *testing.T) {
				if toolchain.file == "a.go" {
					testkit.Slow(t) // It compiles the runtime into an empty cache.
				}
				// Without GO_TELEMETRY_CHILD, go tries to start a process in a new session, and complains.
				c := Command{
					Dir:      t.TempDir(),
					Env:      []string{"GOCACHE=" + cache, "GO_TELEMETRY_CHILD=2"},
					Writable: []string{cache},
					Stdin:    "91\n",
					Limits:   Limits{Time: 5 * time.Minute, Memory: 2 << 30, Output: 256 * megabyte, Processes: 256},
				}
				testkit.Check(t, os.WriteFile(filepath.Join(c.Dir, toolchain.file), []byte(toolchain.source), 0o600))
				var output string
				for _, step := range toolchain.steps {
					c.Args = strings.Fields(step)
					if strings.HasPrefix(step, "./") {
						c.Args[0] = filepath.Join(c.Dir, c.Args[0])
					} else {
						c.Args[0] = locate(t, c.Args[0])
						c.Readable = []string{filepath.Dir(filepath.Dir(c.Args[0]))}
					}
					output += wantSuccess(t, c)
				}
				if output != "92\n" {
					t.Errorf("the steps printed %q, want only 92", output)
				}
			})
		}
	})
}
