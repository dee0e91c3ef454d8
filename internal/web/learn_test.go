package web

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/nqueens/nqueens/internal/lesson"
	"github.com/nqueens/nqueens/textbook"
)

type outlineReply struct {
	Steps, Work   uint64
	SolutionSteps []uint64 `json:"solution_steps"`
}

// allFrames returns a whole run, from step 0, read a block at a time.
func allFrames(t *testing.T, algorithm string, n int) (all []lesson.Frame) {
	for {
		block := call[[]lesson.Frame](t, fmt.Sprintf("/api/frames?algorithm=%s&n=%d&from=%d&count=%d", algorithm, n, len(all), maxFrames), "")
		if all = append(all, block...); len(block) < maxFrames {
			return all
		}
	}
}

func TestPublishedFigures(t *testing.T) {
	run := call[outlineReply](t, "/api/outline?algorithm=backtrack&n=8", "")
	at := func(step uint64) lesson.Frame {
		return call[[]lesson.Frame](t, fmt.Sprintf("/api/frames?n=8&from=%d", step), "")[0]
	}
	first, last := at(run.SolutionSteps[0]), at(run.Steps)
	got := []uint64{uint64(len(run.SolutionSteps)), first.Tries, last.Tries, last.Placements, last.Work, run.Work}
	if want := []uint64{92, 876, 15720, 2056, 46752, 46752}; !slices.Equal(got, want) {
		t.Errorf("solutions, tries to the first, tries, placements and work twice = %d, want %d", got, want)
	}
	if want := []int{4, 8, 16, 18, 18, 16, 8, 4}; !slices.Equal(last.Tree[0].Branches, want) {
		t.Errorf("solutions by the column in row 0 = %d, want %d", last.Tree[0].Branches, want)
	}
}

func TestFramesAreTheStepsOfTheGoCode(t *testing.T) {
	for _, a := range textbook.Algorithms() {
		frames := allFrames(t, a.Name(), 4)
		if start := frames[0]; start.Kind != "start" || len(start.Queens) > 0 || start.Work > 0 {
			t.Errorf("%s starts with %+v", a.Name(), start)
		}
		var number uint64
		for step, err := range a.Steps(t.Context(), 4) {
			if number++; err != nil || !reflect.DeepEqual(frames[number].Event, lesson.Describe(number, step)) {
				t.Fatalf("%s: frame %d = %+v, want %+v (%v)", a.Name(), number, frames[number].Event, lesson.Describe(number, step), err)
			}
		}
		if run := call[outlineReply](t, "/api/outline?n=4&algorithm="+a.Name(), ""); run.Steps != number || len(frames) != int(number)+1 {
			t.Errorf("%s: %d steps in the outline and %d frames, want %d and one more", a.Name(), run.Steps, len(frames), number)
		}

		for clock, read := range map[string]func(lesson.Frame) uint64{"step": func(f lesson.Frame) uint64 { return f.Step }, "work": func(f lesson.Frame) uint64 { return f.Work }} {
			var want []lesson.Frame
			for mark := uint64(5); mark <= read(frames[number]) && len(want) < 40; mark += 7 {
				want = append(want, frames[slices.IndexFunc(frames, func(f lesson.Frame) bool { return read(f) >= mark })])
			}
			got := call[[]lesson.Frame](t, "/api/frames?n=4&from=5&stride=7&count=40&clock="+clock+"&algorithm="+a.Name(), "")
			if !reflect.DeepEqual(got, want) {
				t.Errorf("%s: every seventh frame by %s differs from those of the whole run", a.Name(), clock)
			}
		}
	}
}

// TestTree compares the tree at every step with one that remembers every node.
func TestTree(t *testing.T) {
	for _, a := range textbook.Algorithms() {
		n := min(6, lesson.WatchMaxN(a))
		if n < 6 || a.Name() == "one-per-row" {
			n = 4
		}
		marks := map[string]int{} // by path
		for _, f := range allFrames(t, a.Name(), n)[1:] {
			squares := f.Queens
			if f.Kind == "try" || f.Kind == "undo" {
				squares = append(squares, *f.Square)
			}
			var path []int
			for depth, s := range squares {
				branch := s.Col
				if a.Name() == "any-squares" {
					branch += n * s.Row
				}
				path = append(path, branch)
				switch key := fmt.Sprint(path); {
				case f.Kind == "solution":
					marks[key]++
				case f.Attack != nil && depth == len(squares)-1:
					marks[key] = lesson.Refuted
				default:
					marks[key] += 0
				}
			}
			if len(f.Tree) != len(path) {
				t.Fatalf("%s, step %d: %d levels for the path %d", a.Name(), f.Step, len(f.Tree), path)
			}
			for depth, l := range f.Tree {
				for i, got := range l.Branches {
					want, seen := marks[fmt.Sprint(append(path[:depth:depth], l.First+i))]
					if !seen {
						want = lesson.Untried
					}
					if got != want || l.At != path[depth] {
						t.Fatalf("%s, step %d: level %d = %+v, want path %d and branch %d marked %d", a.Name(), f.Step, depth, l, path, l.First+i, want)
					}
				}
			}
		}
	}
}

func TestCompareAgreesWithTheRace(t *testing.T) {
	// On a busy machine a second may not be enough, and every row must finish.
	defer func(usual time.Duration) { compareTime = usual }(compareTime)
	compareTime = patience
	table := call[struct {
		lesson.Comparison
		Bars []float64
	}](t, "/api/compare?n=4", "")
	for i, a := range textbook.Algorithms() {
		row, run := table.Rows[i], call[outlineReply](t, "/api/outline?n=4&algorithm="+a.Name(), "")
		if row.Status != lesson.Done {
			t.Fatalf("%s: status %q, want %q", a.Name(), row.Status, lesson.Done)
		}
		if row.Algorithm != a.Name() || *row.Work != run.Work || *row.Solutions != 2 || table.Bars[i] <= 0 || table.Bars[i] > 1 {
			t.Errorf("%s: work %d, %d solutions and bar %v; want %s, %d, 2 and a bar up to 1", row.Algorithm, *row.Work, *row.Solutions, table.Bars[i], a.Name(), run.Work)
		}
	}
}

// BenchmarkSeek times the slowest seek of each algorithm: a full block of
// frames at the end of its longest run.
func BenchmarkSeek(b *testing.B) {
	for _, a := range textbook.Algorithms() {
		b.Run(a.Name(), func(b *testing.B) {
			query := fmt.Sprintf("?algorithm=%s&n=%d", a.Name(), lesson.WatchMaxN(a))
			run := call[outlineReply](b, "/api/outline"+query, "")
			target := fmt.Sprintf("/api/frames%s&from=%d&count=%d", query, run.Steps-maxFrames+1, maxFrames)
			s := newServer("")
			for b.Loop() {
				if w := s.record(newRequest(target, "")); !strings.HasPrefix(w.Body.String(), `[{"step":`) {
					b.Fatal(w.Body)
				}
			}
			b.ReportMetric(float64(run.Steps), "steps")
		})
	}
}
