package checkpoint

import (
	"bufio"
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/nqueens/nqueens/internal/count"
	"github.com/nqueens/nqueens/internal/count/plan"
	"github.com/nqueens/nqueens/internal/testkit"
)

const testN, testTotal = 12, "14200"

func newPlan(t testing.TB, n int) *plan.Plan {
	p, err := plan.New(n)
	testkit.Check(t, err)
	return p
}

// trueRecords computes every task of testN.
func trueRecords(t *testing.T) (records []Record) {
	p := newPlan(t, testN)
	records = make([]Record, p.Len())
	runner := count.Runner{Plan: p, Backend: testkit.Must(count.Choose(t.Context(), "go", 0))}
	testkit.Check(t, runner.Count(t.Context(), nil, func(r count.Result) error {
		records[r.Task] = Record{Task: r.Task, Count: r.Count, Kernel: r.Kernel}
		return nil
	}))
	return records
}

// save writes a checkpoint of testN, from records and raw lines.
func save(t *testing.T, records []Record, lines ...[]byte) string {
	id := Identify(newPlan(t, testN))
	text := id.header()
	for _, r := range records {
		text = append(text, id.checksum().line(r.text())...)
	}
	for _, line := range lines {
		text = append(text, id.checksum().line(line)...)
	}
	path := filepath.Join(t.TempDir(), "q.ckpt")
	testkit.Check(t, os.WriteFile(path, text, 0o666))
	return path
}

func open(t *testing.T, path string) (*Checkpoint, error) {
	return Open(t.Context(), path, Options{N: testN, Part: Whole, Release: "test"})
}

func TestResumeCountsEachTaskOnce(t *testing.T) {
	records := trueRecords(t)
	path := filepath.Join(t.TempDir(), "q.ckpt")
	for _, upTo := range []int{1, len(records) / 2, len(records)} {
		ckpt := testkit.Must(open(t, path))
		left := len(slices.Collect(count.Schedule(t.Context(), ckpt.Plan, ckpt.Lacks)))
		if left != len(records)-ckpt.Progress().Done {
			t.Errorf("%d tasks remain after %v", left, ckpt.Progress())
		}
		for _, r := range records[:upTo] { // the earlier ones are repeats
			testkit.Must(ckpt.Add(r))
		}
		if done := ckpt.Progress().Done; done != upTo {
			t.Errorf("%d tasks are done, want %d", done, upTo)
		}
		testkit.Check(t, ckpt.Close())
	}
	finished := testkit.Must(os.ReadFile(path))
	if _, got, err := scanText(string(finished)); err != nil || !slices.Equal(got, records) {
		t.Errorf("the file holds %v, %v; want %v", got, err, records)
	}
	ckpt := testkit.Must(open(t, path))
	if total, _, err := ckpt.Set().Result(); err != nil || total.String() != testTotal {
		t.Errorf("Result() = %v, %v; want %s", total, err, testTotal)
	}
	testkit.Check(t, ckpt.Close())
	if !bytes.Equal(testkit.Must(os.ReadFile(path)), finished) {
		t.Error("opening a finished checkpoint changed it")
	}
}

func TestRefusedFilesStayUntouched(t *testing.T) {
	ours := Identify(newPlan(t, testN))
	newerPlan, otherPlan := ours, ours
	newerPlan.PlanVersion++
	otherPlan.Fingerprint = "another"
	line := func(r Record) string { return string(ours.checksum().line(r.text())) }
	for want, text := range map[string]string{
		"is for n=13, not n=12":   string(Identify(newPlan(t, 13)).header()),
		"upgrade nqueens":         string(newerPlan.header()),
		"has fingerprint another": string(otherPlan.header()),
		"line 2: ":                string(ours.header()) + line(Record{Task: ours.Tasks, Count: 0, Kernel: "go"}),
		"results disagree":        string(ours.header()) + line(Record{Task: 0, Count: 0, Kernel: "go"}) + line(Record{Task: 0, Count: 1, Kernel: "go"}),
	} {
		path := filepath.Join(t.TempDir(), "q.ckpt")
		text += "1 2" // a torn record, which must not be cut off either
		testkit.Check(t, os.WriteFile(path, []byte(text), 0o666))
		_, err := open(t, path)
		testkit.WantError(t, err, want)
		if string(testkit.Must(os.ReadFile(path))) != text {
			t.Errorf("%s: the file changed", want)
		}
	}
}

func TestOneWriterAtATime(t *testing.T) {
	path := save(t, nil)
	ckpt := testkit.Must(open(t, path))
	alias := path + ".link"
	testkit.Check(t, os.Link(path, alias))
	_, err := open(t, alias)
	testkit.WantError(t, err, "another process is writing")
	testkit.WantError(t, testkit.Must(Read(t.Context(), path)).Save(t.Context(), path), "another process is writing")
	if !Running(path) {
		t.Error("an open checkpoint is not running")
	}
	testkit.Check(t, ckpt.Close())
	if Running(path) {
		t.Error("a closed checkpoint is running")
	}
}

func TestChangesBehindTheLockStopTheWriter(t *testing.T) {
	path := save(t, nil)
	ckpt := testkit.Must(open(t, path))
	testkit.Check(t, os.Truncate(path, 10))
	testkit.WantError(t, ckpt.Sync(), "changed by another process")
	_, err := ckpt.Add(Record{Kernel: "go"})
	testkit.WantError(t, err, "changed by another process")
	testkit.WantError(t, ckpt.Close(), "changed by another process")
}

func TestRateComesFromTheLastRunThatShowsWork(t *testing.T) {
	at := func(seconds int) time.Time { return specimenStart.Add(time.Duration(seconds) * time.Second) }
	records := trueRecords(t)
	run := func(seconds int) []byte { return Run{Began: at(seconds), Part: Whole, Release: "v1"}.text() }
	path := save(t, nil,
		run(0), records[0].text(), timeText(at(1000), 0),
		run(5000), records[1].text(), timeText(at(5001), 0), records[2].text(), timeText(at(5004), 0),
		run(9000))
	set := testkit.Must(Read(t.Context(), path))
	want := float64(set.Plan.Cost(1)+set.Plan.Cost(2)) / 4
	if file := set.Files[0]; file.Rate != want || !file.Saved.Equal(at(9000)) || file.Progress.Done != 3 {
		t.Errorf("got %+v, want rate %v, 3 tasks, saved at %v", file, want, at(9000))
	}

	path = save(t, nil, run(0), records[0].text(), timeText(at(4), 1<<40))
	if rate := testkit.Must(Read(t.Context(), path)).Files[0].Rate; rate != 1<<38 {
		t.Errorf("with tasks in flight, the rate is %v, want %v", rate, 1<<38)
	}
}

func TestARunHasARateBeforeItsFirstTaskEnds(t *testing.T) {
	path := save(t, nil)
	ckpt := testkit.Must(open(t, path))
	ckpt.noteCost(1000, nil)
	time.Sleep(2 * time.Millisecond) // the file's times are in milliseconds
	testkit.Check(t, ckpt.Close())
	if file := testkit.Must(Read(t.Context(), path)).Files[0]; file.Rate <= 0 || file.Progress.Done != 0 {
		t.Errorf("got %+v, want a rate and no task", file)
	}
}

func TestMergeComparesOverlaps(t *testing.T) {
	records := trueRecords(t)
	half := len(records) / 2
	first, second := save(t, records[:half+1]), save(t, records[half-1:])
	set := testkit.Must(Read(t.Context(), first, second, first))
	testkit.Check(t, set.Compare(t.Context()))
	if total, _, err := set.Result(); err != nil || total.String() != testTotal {
		t.Errorf("Result() = %v, %v; want %s", total, err, testTotal)
	}
	var merged strings.Builder
	testkit.Check(t, set.write(t.Context(), &merged))
	if _, got, err := scanText(merged.String()); err != nil || !slices.Equal(got, records) {
		t.Errorf("the merged file holds %v, %v; want %v", got, err, records)
	}

	wrong := Record{Task: 0, Count: records[0].Count ^ 1, Kernel: "avx2", Worker: "flaky"}
	third := save(t, []Record{records[1], wrong})
	err := testkit.Must(Read(t.Context(), first, second, third)).Compare(t.Context())
	testkit.WantError(
		t,
		err,
		"task 0: "+StoredRecord{records[0], first, 2, nil}.String()+"; "+StoredRecord{wrong, third, 3, nil}.String()+"\n",
	)
	if !errors.Is(err, ErrDisagreement) || strings.Count(err.Error(), "  task ") != 1 {
		t.Errorf("got %v, want a disagreement about one task", err)
	}
}

// BenchmarkWrite does all that a checkpoint adds to a count of n = 20, but for
// its sync every second. That is too little to show in the noise of a real count.
func BenchmarkWrite(b *testing.B) {
	for b.Loop() {
		ckpt := testkit.Must(
			Open(b.Context(), filepath.Join(b.TempDir(), "q.ckpt"), Options{N: 20, Part: Whole, Release: "test"}),
		)
		for task := range count.Schedule(b.Context(), ckpt.Plan, ckpt.Lacks) {
			testkit.Must(ckpt.Add(Record{Task: task, Count: 100_000_000, Kernel: "avx512"}))
		}
		testkit.Check(b, ckpt.Close())
	}
}

// BenchmarkOpen opens a checkpoint that holds every task but one. The counts
// are made up.
func BenchmarkOpen(b *testing.B) {
	b.Run("n=30", func(b *testing.B) { benchmarkOpen(b, 30, Whole) })
	b.Run("n=32", func(b *testing.B) { benchmarkOpen(b, 32, Whole) })
	// Last, since the memory figure is the process's peak.
	b.Run("n=30,part", func(b *testing.B) { benchmarkOpen(b, 30, Part{1, 1000}) })
}

func benchmarkOpen(b *testing.B, n int, part Part) {
	p := newPlan(b, n)
	id := Identify(p)
	path := filepath.Join(b.TempDir(), "q.ckpt")
	file := testkit.Must(os.Create(path))
	out := bufio.NewWriter(file)
	testkit.Must(out.Write(id.header()))
	checksum := id.checksum()
	for task := range p.Len() {
		r := Record{
			Task:   task,
			Count:  100_000_000_000_000 + uint64(task),
			Kernel: "avx512",
			Worker: "node123-45678-abcd",
		}
		if task != 0 {
			testkit.Must(out.Write(checksum.line(r.text())))
		}
	}
	testkit.Check(b, errors.Join(out.Flush(), file.Sync(), file.Close()))
	for b.Loop() {
		ckpt := testkit.Must(Open(b.Context(), path, Options{N: n, Part: part, Release: "test"}))
		if done := ckpt.set.progress.Done; done != p.Len()-1 {
			b.Fatalf("read %d records, want %d", done, p.Len()-1)
		}
		testkit.Check(b, ckpt.Close())
	}
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	b.ReportMetric(float64(memory.Sys)/1e6, "MB-memory")
	b.ReportMetric(float64(testkit.Must(os.Stat(path)).Size())/1e6, "MB-file")
	b.ReportMetric(float64(p.Len()), "tasks")
}
