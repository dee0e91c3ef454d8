//go:build unix

package main_test

import (
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/nqueens/nqueens/internal/count/cpu/kernel"
	"github.com/nqueens/nqueens/internal/count/plan"
	"github.com/nqueens/nqueens/internal/testkit"
)

// The board of the tests that interrupt a count: slow enough to be caught at it.
const busyN, busyTotal = "17", "95815104\n"

// Every release must finish these files, each part 1 of 2, and agree on what is
// in each part. Once released, they are never to be written again. There are two
// because the plan cuts odd and even boards in different ways.
func TestFormat1SamplesCanBeFinished(t *testing.T) {
	t.Parallel()
	for _, sample := range []struct{ file, n, total string }{
		{"format1.ckpt", "17", "95815104\n"},
		{"format1-even.ckpt", "18", "666090624\n"},
	} {
		t.Run(sample.file, func(t *testing.T) {
			s := newSandbox(t)
			text, err := os.ReadFile("testdata/" + sample.file)
			s.check(err)
			if !strings.HasPrefix(string(text), "nqueens checkpoint format=1 n="+sample.n+" plan=1 ") {
				t.Fatal("the sample must stay in format 1 and plan 1")
			}
			s.write("sample.ckpt", string(text))
			s.start("nqueens merge sample.ckpt").want(1, "", "run part 2 of 2 again")
			if audit := s.start("nqueens audit sample.ckpt --sample 1000"); audit.status() != 0 {
				t.Errorf("the audit failed:\n%s%s", &audit.stdout, &audit.stderr)
			}
			s.start("nqueens count "+sample.n+" --part 2/2 --checkpoint rest.ckpt").want(0, "")
			s.start("nqueens merge sample.ckpt rest.ckpt").want(0, sample.total)
			s.start("nqueens count "+sample.n+" --checkpoint sample.ckpt").want(0, sample.total, "resuming")
		})
	}
}

func TestKillAndResume(t *testing.T) {
	t.Parallel()
	s := newSandbox(t)
	random := rand.New(rand.NewPCG(1, 2))
	kernels := kernel.Usable()
	for round, kills := 0, 0; kills < 10; round++ {
		if round == 20 {
			t.Fatalf("only %d kills hit a running count", kills)
		}
		name := fmt.Sprint(round, ".ckpt")
		for status := -1; status == -1; {
			command := fmt.Sprintf("nqueens count %s --checkpoint %s --threads %d --kernel %s",
				busyN, name, 1+random.IntN(3), kernels[random.IntN(len(kernels))].Name)
			p, hit := s.killAtRandom(random, command, name, 4)
			status = p.status()
			if status != -1 {
				p.want(0, busyTotal)
			} else if hit {
				kills++
			}
		}
		s.wantNoRepeats(name)
	}
}

func TestCutAtEveryByte(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	s := newSandbox(t)
	const count, total = "nqueens count 8 --checkpoint q.ckpt", "92\n"
	s.start(count+" --part 1/4").want(0, "") // short, but with every kind of line
	whole := s.read("q.ckpt")
	header := strings.Index(whole, "\n")
	for size := range len(whole) {
		cut := whole[:size]
		s.write("q.ckpt", cut)
		p := s.start(count)
		if 0 < size && size < header {
			if p.want(2, "", "q.ckpt: it"); s.read("q.ckpt") != cut {
				t.Fatalf("cut at %d: the refused file changed", size)
			}
			continue
		}
		p.want(0, total)
		torn := size > 0 && whole[size-1] != '\n' && whole[size] != '\n'
		if warned := strings.Contains(p.stderr.String(), "torn last record"); warned != torn {
			t.Fatalf("cut at %d: stderr is %q, but torn is %v", size, &p.stderr, torn)
		}
		resumed := s.read("q.ckpt")
		if !strings.HasPrefix(resumed, cut[:strings.LastIndex(cut, "\n")+1]) ||
			renewChecksums(resumed) != strings.TrimSuffix(resumed, "\n")+"\n" {
			t.Fatalf("cut at %d: the file became\n%s", size, resumed)
		}
		s.wantNoRepeats("q.ckpt")
	}
}

// renewChecksums computes every checksum anew, as docs/long-runs.md defines them.
func renewChecksums(checkpoint string) string {
	var header string
	var out strings.Builder
	for line := range strings.Lines(checkpoint) {
		text := line[:max(strings.LastIndex(line, " "), 0)]
		fmt.Fprintf(&out, "%s %08x\n", text, crc32.ChecksumIEEE([]byte(header+text)))
		if header == "" {
			header = text
		}
	}
	return out.String()
}

func TestSignalsSaveAndSayHowToResume(t *testing.T) {
	t.Parallel()
	for signal, status := range map[syscall.Signal]int{syscall.SIGINT: 130, syscall.SIGTERM: 143} {
		s := newSandbox(t)
		p := s.startCommand(
			exec.Command(
				"nqueens",
				"count",
				"21",
				"--threads=1",
				"--unique",
				"--timeout=1h",
				"--checkpoint",
				"it's mine",
			),
		)
		p.await(func() bool { return strings.Contains(s.read("it's mine"), "\nrun ") })
		p.signal(signal)
		p.status()
		p.want(status, "", fmt.Sprintf("; %d of ", len(s.records("it's mine"))),
			"are saved. Resume with:\n  nqueens count 21 --checkpoint 'it'\\''s mine' --threads 1 --unique\n")
	}
}

func TestARunningCountHasOneWriterAndAStatus(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	s := newSandbox(t)
	p := s.start("nqueens count 22 --threads 1 --checkpoint q.ckpt")
	p.await(func() bool { return strings.Contains(s.read("q.ckpt"), " cost=") })
	p.signal(syscall.SIGSTOP)
	s.start("nqueens count 22 --checkpoint q.ckpt").want(2, "", "another process is writing")
	s.start("nqueens serve 22 --checkpoint q.ckpt --listen 127.0.0.1:0").want(2, "", "another process is writing")
	s.start("nqueens merge q.ckpt").want(1, "", "they are still being counted")
	for _, state := range []string{"running", "stopped"} {
		status := s.start("nqueens status q.ckpt")
		if status.status() != 0 || !regexp.MustCompile(state+`, ETA \d`).MatchString(status.stdout.String()) {
			t.Errorf("the status of a %s count is\n%s%s", state, &status.stdout, &status.stderr)
		}
		p.kill()
	}
}

func TestMergeDoesNotAskForAPartThatIsRunning(t *testing.T) {
	t.Parallel()
	s := newSandbox(t)
	p := s.start("nqueens count 22 --threads 1 --part 2/3 --checkpoint q.ckpt")
	p.await(func() bool { return strings.Contains(s.read("q.ckpt"), "\nrun ") })
	p.signal(syscall.SIGSTOP)
	s.start("nqueens merge q.ckpt").want(1, "", "run parts 1,3 of 3 again, and wait for those that are running\n")
	p.kill()
	s.start("nqueens merge q.ckpt").want(1, "", "run parts 1-3 of 3 again\n")
}

func TestAFullDiskLosesNothing(t *testing.T) {
	t.Parallel()
	s := newSandbox(t)
	const count = "nqueens count " + busyN + " --checkpoint q.ckpt"
	limited := func(blocks string) *process {
		return s.startCommand(exec.Command("sh", "-c", "ulimit -f "+blocks+"; exec "+count))
	}
	limited("0").want(2, "", "cannot save")
	limited("1").want(2, "", "cannot save", "resume with:\n  "+count)
	saved := s.read("q.ckpt")
	s.start(count).want(0, busyTotal, "resuming")
	if !strings.HasPrefix(s.read("q.ckpt"), saved[:strings.LastIndex(saved, "\n")]) {
		t.Errorf("resuming lost lines of\n%s", saved)
	}
}

// A wrong count under a right checksum is what a faulty CPU would write.
func TestAWrongCountIsFound(t *testing.T) {
	t.Parallel()
	s := newSandbox(t)
	s.start("nqueens count 12 --checkpoint good.ckpt").want(0, "14200\n")
	record := slices.MaxFunc(s.records("good.ckpt"), func(a, b []string) int { return len(a[2]) - len(b[2]) })
	count, err := strconv.Atoi(record[2])
	s.check(err)
	wrong := strconv.Itoa(count - 1)
	s.write(
		"bad.ckpt",
		renewChecksums(strings.Replace(s.read("good.ckpt"), "\n"+record[1]+" "+record[2], "\n"+record[1]+" "+wrong, 1)),
	)

	s.start(
		"nqueens merge good.ckpt bad.ckpt -o all.ckpt",
	).want(
		1,
		"",
		"task "+record[1]+": "+record[2]+" in good.ckpt",
		wrong+" in bad.ckpt",
	)
	if s.read("all.ckpt") != "" {
		t.Error("merge wrote results that disagree")
	}
	good := s.read("good.ckpt")
	s.start("nqueens merge bad.ckpt -o good.ckpt").want(1, "", "self-check failed")
	s.write("good-copy.ckpt", good)
	s.start("nqueens merge good-copy.ckpt -o bad.ckpt").want(1, "", wrong+" in bad.ckpt", "delete these lines and resume")
	if s.read("good.ckpt") != good {
		t.Error("merge wrote over a result that disagrees")
	}
	audit := s.start("nqueens audit bad.ckpt --sample 1000")
	found := regexp.MustCompile(
		`differences: 1\n  task ` + record[1] + `, line \d+: recorded ` + wrong +
			` .* recomputed ` + record[2] + ` .*\n$`,
	)
	if audit.status() != 1 || !found.MatchString(audit.stdout.String()) {
		t.Errorf("the audit exited %d with\n%s%s", audit.status(), &audit.stdout, &audit.stderr)
	}
}

// Adding 8 keeps the sums divisible, so only the published counts can show the error.
func TestNoWrongTaskGivesATotal(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	s := newSandbox(t)
	s.start("nqueens count "+busyN+" --checkpoint good.ckpt").want(0, busyTotal)
	records := s.records("good.ckpt")
	if len(records) != 43 {
		t.Fatalf("the checkpoint has %d tasks, want 43", len(records))
	}
	failure := []string{"self-check failed", "published for n=17", "nqueens audit --sample 43"}
	for _, record := range records {
		task := "\n" + record[1] + " "
		wrong := fmt.Sprint(task, testkit.Must(strconv.Atoi(record[2]))+8)
		s.write("bad.ckpt", renewChecksums(strings.Replace(s.read("good.ckpt"), task+record[2], wrong, 1)))
		s.start("nqueens merge bad.ckpt -o merged.ckpt").want(1, "", failure...)
		if s.read("merged.ckpt") != "" {
			t.Fatalf("merge saved a count whose task %s is wrong", record[1])
		}
		s.start("nqueens count 17 --checkpoint bad.ckpt").want(1, "", failure...)
		status := s.start("nqueens status bad.ckpt")
		status.status()
		status.want(1, status.stdout.String(), failure...)
		if !strings.HasSuffix(status.stdout.String(), " failed\n") {
			t.Errorf("status says\n%s", &status.stdout)
		}
	}
	s.start("nqueens serve 17 --checkpoint bad.ckpt --listen 127.0.0.1:0").want(1, "", failure...)
}

// madeUpCheckpoint returns a finished checkpoint whose first task has the given count, and all others 0.
func madeUpCheckpoint(p *plan.Plan, first uint64) string {
	var text strings.Builder
	fmt.Fprintf(&text, "nqueens checkpoint format=1 n=%d plan=1 fingerprint=%s tasks=%d -\n", p.N(), p.Fingerprint(), p.Len())
	fmt.Fprintf(&text, "0 %d go -\n", first)
	for task := 1; task < p.Len(); task++ {
		fmt.Fprintf(&text, "%d 0 go -\n", task)
	}
	return renewChecksums(text.String())
}

func TestAClaimedTotalIsComparedButFailsNothing(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	const claimed = 2564269152506723832
	s := newSandbox(t)
	p := testkit.Must(plan.New(28))
	for total, report := range map[uint64]string{
		claimed:     "the total agrees with the one claimed for n=28",
		claimed + 8: fmt.Sprintf("the total %d disagrees with the %d claimed for n=28", claimed+8, claimed),
	} {
		s.write("q.ckpt", madeUpCheckpoint(p, total*plan.WeightUnit/uint64(p.Task(0).Weight)))
		s.start("nqueens merge q.ckpt").want(0, fmt.Sprintln(total), report)
		s.start("nqueens count 28 --checkpoint q.ckpt").want(0, fmt.Sprintln(total), report)
		field := fmt.Sprintf(`"claim":{"claimed":"%d","counted":"%d","agrees":%v}`, claimed, total, total == claimed)
		for _, command := range []string{"merge", "status", "serve 28 --listen 127.0.0.1:0 --checkpoint"} {
			run := s.start("nqueens " + command + " q.ckpt --json")
			run.status()
			run.want(0, run.stdout.String(), report)
			if !strings.Contains(run.stdout.String(), field) {
				t.Errorf("%s printed %s, want %s in it", command, &run.stdout, field)
			}
		}
	}
}

// An editor may save a checkpoint with a byte order mark, in UTF-8 or UTF-16.
func TestACheckpointSavedByAnEditorResumes(t *testing.T) {
	t.Parallel()
	s := newSandbox(t)
	s.start("nqueens count 12 --part 1/2 --checkpoint q.ckpt").want(0, "")
	text := strings.ReplaceAll(s.read("q.ckpt"), "\n", "\r\n")
	utf16 := "\xff\xfe" + strings.Join(strings.Split(text, ""), "\x00") + "\x00"
	for _, saved := range []string{"\ufeff" + text, utf16} {
		s.write("q.ckpt", saved)
		s.start("nqueens merge q.ckpt").want(1, "", "run part 2 of 2 again")
		s.start("nqueens count 12 --checkpoint q.ckpt").want(0, "14200\n", "resuming")
		if !strings.HasPrefix(s.read("q.ckpt"), text) {
			t.Errorf("the file became %q", s.read("q.ckpt"))
		}
		s.start("nqueens merge q.ckpt").want(0, "14200\n")
	}
}

// BenchmarkCheckpointCost runs count 20 with and without a checkpoint, in turn,
// and reports the ratios of the medians.
func BenchmarkCheckpointCost(b *testing.B) {
	s := newSandbox(b)
	var wall, cpu [2][]float64
	for round := 0; b.Loop(); round++ {
		for turn := range 2 {
			with := (round + turn) % 2
			began := time.Now()
			p := s.start(
				[]string{"nqueens count 20", fmt.Sprintf("nqueens count 20 --checkpoint %d.ckpt", round)}[with],
			)
			p.want(0, "39029188884\n")
			wall[with] = append(wall[with], time.Since(began).Seconds())
			cpu[with] = append(cpu[with], p.cpuSeconds())
		}
	}
	reportRatios(b, wall, cpu)
}

func (p *process) cpuSeconds() float64 {
	return (p.cmd.ProcessState.UserTime() + p.cmd.ProcessState.SystemTime()).Seconds()
}

// reportRatios compares the runs at index 1 with the plain ones at index 0.
func reportRatios(b *testing.B, wall, cpu [2][]float64) {
	median := func(times []float64) float64 { return slices.Sorted(slices.Values(times))[len(times)/2] }
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(wall[0]), "plain-s")
	b.ReportMetric(median(wall[1])/median(wall[0]), "wall-ratio")
	b.ReportMetric(median(cpu[1])/median(cpu[0]), "cpu-ratio")
}
