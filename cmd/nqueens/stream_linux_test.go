package main

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"
)

// A stream is a running command whose output is read through a pipe.
type stream struct {
	*exec.Cmd
	out    io.ReadCloser
	stderr bytes.Buffer
}

// startStream returns once the command has printed a line. A command that hangs is killed.
func startStream(tb testing.TB, args string) *stream {
	tb.Helper()
	ctx, cancel := context.WithTimeout(tb.Context(), time.Minute)
	tb.Cleanup(cancel)
	s := &stream{Cmd: exec.CommandContext(ctx, "nqueens", strings.Fields(args)...)}
	s.Stderr = &s.stderr
	var err error
	if s.out, err = s.StdoutPipe(); err != nil {
		tb.Fatal(err)
	}
	if err := s.Start(); err != nil {
		tb.Fatal(err)
	}
	if _, err := bufio.NewReader(s.out).ReadString('\n'); err != nil {
		tb.Fatalf("%s printed no line: %v", args, err)
	}
	return s
}

func (s *stream) expect(tb testing.TB, status int, stderr string) {
	tb.Helper()
	_ = s.Wait() // the status is what is checked
	if got := s.ProcessState.ExitCode(); got != status || s.stderr.String() != stderr {
		tb.Errorf("%s: status %d and stderr %q, want %d and %q", s.Args, got, &s.stderr, status, stderr)
	}
}

// endlessStreams print for hours. The last finds its boards too slowly to fill a buffer.
var endlessStreams = []string{
	"list 20", "trace 20", "trace 8 --algorithm any-squares --format plain",
	"list 23 --algorithm attack-map --format cols",
}

func TestStreamsEndQuietlyOnAClosedPipe(t *testing.T) {
	for _, args := range endlessStreams {
		s := startStream(t, args)
		s.out.Close()
		s.expect(t, 0, "")
	}
}

func TestStreamsStopOnCtrlCBehindAStalledReader(t *testing.T) {
	for _, args := range endlessStreams {
		s := startStream(t, args)
		time.Sleep(50 * time.Millisecond) // lets the pipe fill; the test holds either way
		if err := s.Process.Signal(os.Interrupt); err != nil {
			t.Fatal(err)
		}
		s.expect(t, 130, "nqueens: stopped by Ctrl-C\n")
	}
}

// BenchmarkList times whole commands in turn, with their output sent to
// /dev/null, and reports the medians of wall and CPU time.
func BenchmarkList(b *testing.B) {
	commands := []struct{ name, args string }{
		{"list15", "list 15 --format cols"},
		{"shift15", "count 15 --algorithm shift"},
		{"first30", "list 30 --limit 1"},
	}
	seconds := map[string][]float64{}
	for b.Loop() {
		for _, c := range commands {
			cmd, start := exec.Command("nqueens", strings.Fields(c.args)...), time.Now()
			if err := cmd.Run(); err != nil {
				b.Fatal(c.args, err)
			}
			wall, cpu := time.Since(start), cmd.ProcessState.UserTime()+cmd.ProcessState.SystemTime()
			seconds[c.name+"-wall-s"] = append(seconds[c.name+"-wall-s"], wall.Seconds())
			seconds[c.name+"-cpu-s"] = append(seconds[c.name+"-cpu-s"], cpu.Seconds())
		}
	}
	for metric, times := range seconds {
		slices.Sort(times)
		b.ReportMetric(times[len(times)/2], metric)
	}
	b.ReportMetric(0, "ns/op")
}

// BenchmarkListMemory reports the peak resident memory of list behind a reader
// that reads at full speed for a second, stalls for two, and then does both again.
func BenchmarkListMemory(b *testing.B) {
	for _, args := range []string{"list 16", "list 20", "list 32", "list 20 --threads 128"} {
		b.Run(args, func(b *testing.B) {
			peak := 0.0
			for b.Loop() {
				s := startStream(b, args+" --format cols")
				for range 2 {
					for start := time.Now(); time.Since(start) < time.Second; {
						if _, err := io.CopyN(io.Discard, s.out, 8<<10); err != nil {
							b.Fatal(err)
						}
					}
					time.Sleep(2 * time.Second)
				}
				peak = max(peak, s.peakMegabytes(b))
				s.out.Close()
				s.expect(b, 0, "")
			}
			b.ReportMetric(peak, "peak-MB")
			b.ReportMetric(0, "ns/op")
		})
	}
}

func (s *stream) peakMegabytes(b *testing.B) float64 {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", s.Process.Pid))
	if err != nil {
		b.Fatal(err)
	}
	_, figure, _ := strings.Cut(string(status), "VmHWM:")
	var kibibytes float64
	if _, err := fmt.Sscan(figure, &kibibytes); err != nil {
		b.Fatal(err)
	}
	return kibibytes * 1024 / 1e6
}
