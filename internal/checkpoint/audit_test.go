package checkpoint

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"testing"

	"github.com/nqueens/nqueens/internal/count"
	"github.com/nqueens/nqueens/internal/testkit"
)

// runAudit audits a file, and returns the second counts by task, and the tasks that differ.
func runAudit(t *testing.T, path string, opts AuditOptions, b count.Backend) (seconds map[int]Record, different []int) {
	seconds = make(map[int]Record)
	audit := testkit.Must(testkit.Must(Read(t.Context(), path)).NewAudit(t.Context(), opts))
	auditor := Auditor{Backend: b, Threads: 2, Progress: func(float64) {}, Report: func(first StoredRecord, second Record) {
		if _, again := seconds[second.Task]; again || first.Task != second.Task || first.Route == second.Route {
			t.Errorf("%v was reported twice, or is no second count of %v", second, first)
		}
		if second.Kernel == first.Kernel && len(count.CPUs(0)) > 1 {
			t.Errorf("task %d was recomputed on its own kernel, %s", first.Task, first.Kernel)
		}
		seconds[second.Task] = second
		if second.Count != first.Count {
			different = append(different, first.Task)
		}
	}}
	if opts.Resumes != "" {
		auditor.Checkpoint = testkit.Must(Open(t.Context(), opts.Resumes, Options{N: testN, Part: opts.Part, Audit: audit}))
		defer func() { testkit.Check(t, auditor.Checkpoint.Close()) }()
	}
	testkit.Check(t, auditor.Run(t.Context(), audit))
	return seconds, different
}

func TestAudit(t *testing.T) {
	records := trueRecords(t)
	records[1].Count ^= 1
	path := save(t, append(records, records[0]))
	audit := func(sample int, seed uint64) (tasks, different []int) {
		seconds, different := runAudit(t, path, AuditOptions{Part: Whole, Sample: sample, Seed: &seed}, count.CPUs(2)[0])
		return slices.Sorted(maps.Keys(seconds)), different
	}
	if tasks, different := audit(1000, 1); len(tasks) != len(records) || !slices.Equal(different, []int{1}) {
		t.Errorf("a full audit recomputed %v and found %v, want %d tasks and [1]", tasks, different, len(records))
	}
	var reached []int
	for seed := uint64(0); len(reached) < len(records); seed++ {
		tasks, _ := audit(len(records)/2, seed)
		if again, _ := audit(len(records)/2, seed); len(tasks) != len(records)/2 || !slices.Equal(tasks, again) {
			t.Fatalf("seed %d sampled %v and then %v, want the same %d tasks", seed, tasks, again, len(records)/2)
		}
		reached = slices.Compact(slices.Sorted(slices.Values(append(reached, tasks...))))
		if seed == 30 {
			t.Fatalf("30 seeds reached only tasks %v", reached)
		}
	}
}

func TestAResumedAuditKeepsItsSampleAndForgetsNoDifference(t *testing.T) {
	records := trueRecords(t)
	records[1].Count ^= 1
	path, cpu := save(t, records), count.CPUs(2)[0]
	opts := AuditOptions{Part: Whole, Sample: 5, Resumes: filepath.Join(t.TempDir(), "audit.ckpt")}
	first, _ := runAudit(t, path, opts, cpu)
	if again, _ := runAudit(t, path, opts, cpu); len(first) != 5 || !maps.Equal(first, again) {
		t.Errorf("the sample was %v, and then %v", first, again)
	}
	for _, task := range []int{1, 2} {
		_, different := runAudit(t, path, AuditOptions{Part: Whole, Task: &task, Resumes: opts.Resumes}, cpu)
		if !slices.Equal(different, []int{1}) {
			t.Errorf("the audit of task %d reports %v, want [1]", task, different)
		}
	}
}

func TestThePartsOfAnAuditAreThoseOfTheCount(t *testing.T) {
	path := save(t, trueRecords(t))
	for i, want := range testkit.Must(newPlan(t, testN).Parts(t.Context(), 3)) {
		seconds, _ := runAudit(t, path, AuditOptions{Part: Part{i + 1, 3}}, count.CPUs(2)[0])
		if got := slices.Sorted(maps.Keys(seconds)); !slices.Equal(got, slices.Sorted(slices.Values(want))) {
			t.Errorf("part %d has tasks %v, want %v", i+1, got, want)
		}
	}
}

func turned(records ...Record) (seconds []Record) {
	for _, r := range records {
		r.Route = count.Turned
		seconds = append(seconds, r)
	}
	return seconds
}

func TestOnlyTwoRoutesThatAgreeConfirm(t *testing.T) {
	records := trueRecords(t)
	elsewhere, wrong := records[0], records[1]
	elsewhere.Kernel, elsewhere.Worker = "avx2", "other"
	wrong.Count++
	counted, audited := save(t, records), save(t, turned(records[:3]...))
	for name, test := range map[string]struct {
		paths []string
		want  int
	}{
		"a count and its copy":   {[]string{counted, save(t, records)}, 0},
		"an audit and its copy":  {[]string{audited, audited}, 0},
		"the same route again":   {[]string{counted, save(t, []Record{elsewhere})}, 0},
		"a count and its audit":  {[]string{counted, audited}, 3},
		"the audit first, twice": {[]string{audited, audited, counted}, 3},
		"a third count differs":  {[]string{counted, audited, save(t, []Record{wrong})}, 2},
	} {
		set := testkit.Must(Read(t.Context(), test.paths...))
		if got := set.Confirmed().Done; got != test.want {
			t.Errorf("%s: %d tasks are confirmed, want %d", name, got, test.want)
		}
		if set.Compare(t.Context()) != nil {
			continue
		}
		merged := filepath.Join(t.TempDir(), "merged.ckpt")
		testkit.Check(t, set.Save(t.Context(), merged))
		if got := testkit.Must(Read(t.Context(), merged)).Confirmed(); got != set.Confirmed() {
			t.Errorf("%s: the merged file confirms %v, want %v", name, got, set.Confirmed())
		}
	}
}

func TestTheAuditOfAnAuditTakesTheDirectRoute(t *testing.T) {
	records := trueRecords(t)
	seconds, _ := runAudit(t, save(t, append(turned(records[:2]...), records[1])), AuditOptions{Part: Whole}, count.CPUs(2)[0])
	if len(seconds) != 2 || seconds[0].Route != count.Direct || seconds[1].Route != count.Turned {
		t.Errorf("got %v, want task 0 direct, and task 1 turned", seconds)
	}
}

// A fakeDevice computes on the CPU, but passes for a device.
type fakeDevice struct{ count.Backend }

func (fakeDevice) Name() string       { return "device" }
func (fakeDevice) HelperThreads() int { return 1 }

func TestAnAuditChecksADeviceAndTheCPUAgainstEachOther(t *testing.T) {
	records := trueRecords(t)
	records[0].Kernel = "device"
	seconds, different := runAudit(t, save(t, records), AuditOptions{Part: Whole}, fakeDevice{count.CPUs(1)[0]})
	if len(seconds) != len(records) || len(different) > 0 {
		t.Errorf("%d tasks were recomputed, and %v differ; want %d and none", len(seconds), different, len(records))
	}
	for task, second := range seconds {
		if onDevice := task != 0 && !newPlan(t, testN).IsCheck(task); (second.Kernel == "device") != onDevice {
			t.Errorf("task %d was recomputed by %s", task, second.Kernel)
		}
	}
}

// census lists every solution by plain backtracking. It counts them by their queens on the
// color of the corner, and counts those that a half turn and a quarter turn leave unchanged.
func census(n int) (byDark map[int]int, half, quarter uint64) {
	byDark = make(map[int]int)
	var place func(cols []int)
	place = func(cols []int) {
		row := len(cols)
		for col := 0; col < n && row < n; col++ {
			free := true
			for r, c := range cols {
				free = free && c != col && c-col != row-r && col-c != row-r
			}
			if free {
				place(append(cols, col))
			}
		}
		if row < n {
			return
		}
		dark, isHalf, isQuarter := 0, uint64(1), uint64(1)
		for r, c := range cols {
			dark += 1 - (r+c)%2
			if cols[n-1-r] != n-1-c {
				isHalf = 0
			}
			if cols[c] != n-1-r {
				isQuarter = 0
			}
		}
		if n%2 == 0 {
			dark = max(dark, n-dark)
		}
		byDark[dark]++
		half += isHalf
		quarter += isQuarter
	}
	place(nil)
	return byDark, half, quarter
}

func TestTheSumsOfSplitsMatchAPlainSearch(t *testing.T) {
	for n := range 13 {
		ckpt := testkit.Must(Open(t.Context(), filepath.Join(t.TempDir(), "q.ckpt"), Options{N: n, Part: Whole}))
		testkit.Check(t, ckpt.Count(t.Context(), count.CPUs(2)[0], func(float64) {}))
		testkit.Check(t, ckpt.Close())
		byDark, half, quarter := census(n)
		for _, split := range ckpt.Set().Splits() {
			dark := split.DarkQueens
			if n%2 == 0 {
				dark = max(dark, n-dark)
			}
			if split.Sum.RatString() != fmt.Sprint(byDark[dark]) {
				t.Errorf("n=%d: the split of %d dark queens sums to %v, want %d", n, dark, split.Sum, byDark[dark])
			}
			delete(byDark, dark)
		}
		if len(byDark) > 0 {
			t.Errorf("n=%d: no split has %v", n, byDark)
		}
		if gotHalf, gotQuarter := ckpt.Set().Symmetric(); n >= 2 && (gotHalf != half || gotQuarter != quarter) {
			t.Errorf("n=%d: Symmetric() = %d, %d; want %d, %d", n, gotHalf, gotQuarter, half, quarter)
		}
	}
}
