//go:build linux

package complete_test

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"syscall"
	"testing"
	"time"

	"github.com/nqueens/nqueens/internal/testkit"
	"github.com/nqueens/nqueens/notation"
)

// These benchmarks measure whole processes, by CPU time and peak memory.

func buildCommand(b *testing.B) string {
	b.Helper()
	path := filepath.Join(b.TempDir(), "nqueens")
	if out, err := exec.Command("go", "build", "-o", path, "../../cmd/nqueens").CombinedOutput(); err != nil {
		b.Fatalf("go build: %v\n%s", err, out)
	}
	return path
}

type usage struct {
	status int // −1 if a signal ended it
	cpu    time.Duration
	memory float64 // peak resident bytes
}

// measure runs a program on one thread, and discards its output.
func measure(b *testing.B, program string, args ...string) usage {
	b.Helper()
	cmd := exec.CommandContext(b.Context(), program, args...)
	cmd.Env = append(os.Environ(), "GOMAXPROCS=1")
	if err := cmd.Run(); cmd.ProcessState == nil {
		b.Fatal(err)
	}
	state := cmd.ProcessState
	memory := 1024 * float64(state.SysUsage().(*syscall.Rusage).Maxrss)
	return usage{state.ExitCode(), state.UserTime() + state.SystemTime(), memory}
}

// hard returns the blocked instances with n ≥ 48, or the diagonal files with
// n ≥ 19, each at its last solvable and its first unsolvable m.
func hard(b *testing.B, family string) (chosen []instance) {
	all := published(b, family)
	for i, in := range all {
		switch {
		case family == "blocked" && in.puzzle.N >= 48:
			chosen = append(chosen, in)
		case family == "diagonals" && in.puzzle.N >= 19 && !in.solvable && all[i-1].solvable:
			chosen = append(chosen, all[i-1], in)
		}
	}
	return chosen
}

// measureInstance returns our median time over three runs.
func measureInstance(b *testing.B, program string, in instance) time.Duration {
	args, status := []string{"solve", in.path}, 1
	if in.diagonals != nil {
		args = append(args, "--first-diagonals", strconv.Itoa(*in.diagonals))
	}
	if in.solvable {
		status = 0
	}
	var times [3]time.Duration
	for i := range times {
		run := measure(b, program, args...)
		if times[i] = run.cpu; run.status != status {
			b.Fatalf("%v: exit status %d, want %d", in, run.status, status)
		}
	}
	slices.Sort(times[:])
	return times[1]
}

// measureCaDiCaL returns its time on an instance, not counting the encoding.
func measureCaDiCaL(b *testing.B, in instance) time.Duration {
	const limit = 60 * time.Second
	const satisfiable, unsatisfiable = 10, 20
	path := filepath.Join(b.TempDir(), "puzzle.cnf")
	var cnf bytes.Buffer
	w := notation.NewWriter(&cnf, notation.DIMACS)
	testkit.Check(b, w.WritePuzzle(in.puzzle))
	testkit.Check(b, w.Close())
	testkit.Check(b, os.WriteFile(path, cnf.Bytes(), 0o600))
	// Its own -t counts wall time, which would shortchange it on a busy machine.
	run := measure(b, "sh", "-c", fmt.Sprintf(`ulimit -t %.0f && exec cadical -q -n "$0"`, limit.Seconds()), path)
	capped := run.status < 0 // and counted for no more than the time it got
	if !capped && (in.solvable && run.status != satisfiable || !in.solvable && run.status != unsatisfiable) {
		b.Fatalf("%v: cadical's exit status is %d, but solvable is %v", in, run.status, in.solvable)
	}
	return min(run.cpu, limit)
}

// BenchmarkBesideCaDiCaL takes some minutes. Each family ends with its total.
func BenchmarkBesideCaDiCaL(b *testing.B) {
	if _, err := exec.LookPath("cadical"); err != nil {
		b.Skip(err)
	}
	program := buildCommand(b)
	report := func(b *testing.B, ours, theirs time.Duration) {
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(ours.Seconds(), "nqueens-s")
		b.ReportMetric(theirs.Seconds(), "cadical-s")
		b.ReportMetric(theirs.Seconds()/ours.Seconds(), "times-faster")
	}
	for _, family := range []string{"blocked", "diagonals"} {
		var allOurs, allTheirs time.Duration
		for _, in := range hard(b, family) {
			b.Run(family+"/"+in.String(), func(b *testing.B) {
				var ours, theirs time.Duration
				for b.Loop() {
					ours, theirs = measureInstance(b, program, in), measureCaDiCaL(b, in)
				}
				report(b, ours, theirs)
				allOurs, allTheirs = allOurs+ours, allTheirs+theirs
			})
		}
		b.Run(family+"/total", func(b *testing.B) { report(b, allOurs, allTheirs) })
	}
}

// BenchmarkPublished is our side of BenchmarkBesideCaDiCaL alone.
func BenchmarkPublished(b *testing.B) {
	program := buildCommand(b)
	for _, family := range []string{"blocked", "diagonals"} {
		b.Run(family, func(b *testing.B) {
			var total time.Duration
			for b.Loop() {
				for _, in := range hard(b, family) {
					total += measureInstance(b, program, in)
				}
			}
			b.ReportMetric(total.Seconds()/float64(b.N), "nqueens-s")
		})
	}
}

// BenchmarkEmptyBoards shows how time and memory grow with each factor of 10.
func BenchmarkEmptyBoards(b *testing.B) {
	program := buildCommand(b)
	for _, method := range []struct {
		name     string
		smallest int
		args     []string
	}{{"construct", 1e7, []string{"solve"}}, {"random", 1e6, []string{"solve", "--random", "--seed", "1"}}} {
		var previous usage
		for n := method.smallest; n <= 100*method.smallest; n *= 10 {
			b.Run(fmt.Sprintf("%s/n=%.0e", method.name, float64(n)), func(b *testing.B) {
				var run usage
				for b.Loop() {
					if run = measure(b, program, append(method.args, strconv.Itoa(n))...); run.status != 0 {
						b.Fatalf("exit status %d", run.status)
					}
				}
				b.ReportMetric(run.cpu.Seconds(), "cpu-s")
				b.ReportMetric(run.memory/1e6, "peak-MB")
				b.ReportMetric(run.memory/float64(n), "bytes/queen")
				if previous.cpu > 0 {
					b.ReportMetric(run.cpu.Seconds()/previous.cpu.Seconds(), "times-previous")
				}
				previous = run
			})
		}
	}
}
