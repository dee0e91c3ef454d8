package bugs_test

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/nqueens/nqueens/internal/bugs"
	"github.com/nqueens/nqueens/internal/published"
	"github.com/nqueens/nqueens/internal/testkit"
)

// neverBack names the causes that give the same results, since the search never tries a second way.
const neverBack = "alias,early-return,no-undo"

var right = scanning(attacks)

func upTo(n int) (sizes []int) {
	for size := range n {
		sizes = append(sizes, size+1)
	}
	return sizes
}

// totals returns results without boards, for n = 1 and up.
func totals(counts ...int64) (results []bugs.Result) {
	for i, count := range counts {
		results = append(results, bugs.Result{N: i + 1, Total: count})
	}
	return results
}

func diagnose(tb testing.TB, results []bugs.Result) bugs.Diagnosis {
	tb.Helper()
	d, err := bugs.Diagnose(tb.Context(), results, true)
	testkit.Check(tb, err)
	return d
}

func names(tb testing.TB, results []bugs.Result) string {
	tb.Helper()
	return strings.Join(diagnose(tb, results).Names(), ",")
}

func TestPrograms(t *testing.T) {
	noAbs := func(_, r, c, row, col int) bool { return c == col || c-col == row-r }
	for _, test := range []struct {
		name    string
		program program
		largest int
		want    string
	}{
		{"right", right, 9, ""},
		{"wide masks", withMasks[int, int], 9, ""},

		{"break", scanner{clash: attacks, breaks: true}.solve, 9, neverBack},
		{"map never restored", withMap(everywhere, true), 9, neverBack},
		{"columns never cleared", withSets([]int{1, 2}, false), 9, neverBack},
		{"anti-diagonals never cleared", withSets([]int{0, 1}, false), 9, "no-undo"},
		{"erased downward", withMap(downward, false), 7, "erased-marks"},
		{"erased everywhere", withMap(everywhere, false), 6, "erased-marks"},
		{"undo outside the if", withSets([]int{0, 1, 2}, true), 6, "erased-marks"},
		{"last queen in column 0", scanner{clash: attacks, rowsShort: 1}.solve, 9, "early-base-case"},
		{"last queen absent", scanner{clash: attacks, rowsShort: 1, blank: -1}.solve, 9, "early-base-case"},
		{"last column empty", program(scanner{clash: attacks, rowsShort: 1, blank: -1}.solve).then(byColumns), 9, "early-base-case"},
		{"shared array", scanner{clash: attacks, sharesArray: true}.solve, 9, "same-list"},
		{"emptied lists", right.then(func(_ int, b [][]int) [][]int { return make([][]int, len(b)) }), 9, "same-list"},
		{"short loop", scanner{clash: attacks, colsShort: 1}.solve, 9, "short-loop"},
		{"no abs", scanning(noAbs), 8, "one-diagonal"},
		{"no column", scanning(func(_, r, c, row, col int) bool { return abs(c-col) == row-r }), 7, "no-column-test"},
		{"row above", scanning(func(_, r, c, row, col int) bool { return r == row-1 && abs(c-col) <= 1 }), 6, "previous-row-only"},
		{"diagonals above", scanning(func(_, r, c, row, col int) bool { return c == col || r == row-1 && abs(c-col) == 1 }), 8, "previous-row-only"},
		{"abs index", scanning(func(_, r, c, row, col int) bool { return c == col || r+c == row+col || abs(r-c) == abs(row-col) }), 9, "abs-index"},
		{"signed byte", withMasks[int8, int], 9, "narrow-mask"},
		{"signed byte and shorts", withMasks[int8, int16], 9, "narrow-mask"},
		{"unsigned byte and shorts", withMasks[uint8, uint16], 9, "narrow-mask"},
		{"middle doubled", right.then(mirrored(func(n int) int { return (n + 1) / 2 })), 9, "mirror"},
		{"middle dropped", right.then(mirrored(func(n int) int { return n / 2 })), 9, "mirror"},
		{"stale list", right.then(stale()), 9, "stale-state"},

		{"early and break", scanner{clash: attacks, rowsShort: 1, breaks: true}.solve, 9, "alias,early-base-case,early-return,no-undo"},
		{"no abs and stale", scanning(noAbs).then(stale()), 7, "one-diagonal,stale-state"},
		{"no abs and shared", scanner{clash: noAbs, sharesArray: true}.solve, 7, "one-diagonal,same-list"},
		{"a short loop hides no abs", scanner{clash: noAbs, colsShort: 1}.solve, 9, "short-loop"},

		{"first row not tested", scanning(func(n, r, c, row, col int) bool { return r > 0 && attacks(n, r, c, row, col) }), 8, ""},
		{"row above not tested", scanning(func(n, r, c, row, col int) bool { return r < row-1 && attacks(n, r, c, row, col) }), 6, ""},
		{"no diagonals", scanning(func(_, _, c, _, col int) bool { return c == col }), 7, ""},
		{"torus", scanning(func(n, r, c, row, col int) bool { return c == col || (r+c-row-col)%n == 0 || (r-c-row+col)%n == 0 }), 9, ""},
		{"first solution", right.then(func(_ int, b [][]int) [][]int { return b[:min(len(b), 1)] }), 9, ""},
		{"all but the first", right.then(func(_ int, b [][]int) [][]int { return b[min(len(b), 1):] }), 9, ""},
		{"each twice", right.then(mirrored(func(n int) int { return n })), 9, ""},
	} {
		if got := names(t, test.program.results(upTo(test.largest)...)); got != test.want {
			t.Errorf("%s: causes %q, want %q", test.name, got, test.want)
		}
	}
}

func TestTotalsOfRealPrograms(t *testing.T) {
	table := string(testkit.Must(os.ReadFile("testdata/totals.tsv")))
	for _, line := range strings.Split(strings.TrimSpace(table), "\n")[1:] {
		fields := strings.Fields(line)
		var counts []int64
		for count := range strings.SplitSeq(fields[1], ",") {
			counts = append(counts, testkit.Must(strconv.ParseInt(count, 10, 64)))
		}
		if got, want := names(t, totals(counts...)), strings.TrimPrefix(fields[0], "none"); got != want {
			t.Errorf("%v: causes %q, want %q", counts, got, want)
		}
	}
}

// Totals take a shorter way than boards through the models that forget their marks.
func TestForgetfulTotals(t *testing.T) {
	for i, p := range []program{withMap(everywhere, false), withSets([]int{0, 1, 2}, true)} {
		var counts []int64
		for _, n := range upTo(6) {
			counts = append(counts, int64(len(p(n))))
		}
		if got := names(t, totals(counts...)); got != "erased-marks" {
			t.Errorf("program %d, %v: causes %q, want erased-marks", i, counts, got)
		}
	}
}

func TestEveryBoardCountsButNotTheirOrder(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	shuffled := program(scanner{clash: attacks, rowsShort: 1}.solve).then(func(_ int, boards [][]int) [][]int {
		random.Shuffle(len(boards), func(i, j int) { boards[i], boards[j] = boards[j], boards[i] })
		return boards
	})
	if got := names(t, shuffled.results(upTo(7)...)); got != "early-base-case" {
		t.Errorf("shuffled boards: causes %q, want early-base-case", got)
	}
	for range 30 {
		size := 4 + random.IntN(4)
		spoiled := shuffled.then(func(n int, boards [][]int) [][]int {
			if row := random.IntN(n); n == size {
				boards[0][row] = (boards[0][row] + 1) % n
			}
			return boards
		})
		if got := names(t, spoiled.results(upTo(7)...)); got != "" {
			t.Errorf("a queen moved at n = %d: causes %q, want none", size, got)
		}
	}
}

func TestStaleStateFollowsTheOrderOfOneProcess(t *testing.T) {
	results := right.then(stale()).results(8, 4, 6, 1)
	if got := names(t, results); got != "stale-state" {
		t.Errorf("causes %q, want stale-state", got)
	}
	if d, _ := bugs.Diagnose(t.Context(), results, false); len(d) > 0 {
		t.Errorf("separate processes: causes %q, want none", d.Names())
	}
}

func TestWeakEvidenceNamesNothing(t *testing.T) {
	for name, results := range map[string][]bugs.Result{
		"no results":             nil,
		"one zero":               {{N: 8}},
		"a small total":          {{N: 4, Total: 7}},
		"one board":              program(scanner{clash: attacks, breaks: true}.solve).results(5),
		"two bugs at one size":   program(scanner{clash: attacks, rowsShort: 1, colsShort: 1}.solve).results(8),
		"boards of another size": right.then(func(int, [][]int) [][]int { return right(8) }).results(9),
		"zeros below 4":          totals(0, 0, 0),
		"always 1":               totals(1, 1, 1, 1, 1, 1, 1, 1, 1),
		"nothing after n = 1":    totals(1, 0, 0, 0, 0, 0, 0, 0, 0),
		"a negative total":       {{N: 8, Total: -312}},
		"the largest total":      {{N: 6, Total: math.MaxInt64}},
		"only a large size":      {{N: 20, Total: 1000}},
		"a size beyond any use":  append(totals(0, 0, 0, 0, 0, 0), bugs.Result{N: 1000}),
	} {
		if got := diagnose(t, results).Names(); got == nil || len(got) > 0 {
			t.Errorf("%s: causes %#v, want an empty list", name, got)
		}
	}
}

func TestNoModelHasATotalThatOtherMistakesGive(t *testing.T) {
	for n := 4; n <= 9; n++ {
		known, _ := published.Lookup(n)
		total := known.Total.Int64()
		for _, wrong := range []int64{total - 1, total + 1, total / 2, 2 * total, known.Unique.Int64(), 100, 1000} {
			if got := names(t, []bugs.Result{{N: n, Total: wrong}}); got != "" {
				t.Errorf("a total of %d for n = %d: causes %q, want none", wrong, n, got)
			}
		}
	}
}

// A short loop fits the small sizes, but would take years to confirm at the last one.
var endless = append(totals(0, 0, 0, 0, 0, 0), bugs.Result{N: 25})

func TestAModelThatTakesTooLongNamesNothing(t *testing.T) {
	if testing.Short() {
		t.Skip("it spends the whole budget")
	}
	if got := names(t, endless); got != "" {
		t.Errorf("causes %q, want none", got)
	}
}

func TestDiagnoseStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if d, err := bugs.Diagnose(ctx, endless, false); d != nil || !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, %v, want the context's error", d, err)
	}
}

func BenchmarkDiagnose(b *testing.B) {
	sizes := upTo(9)
	for _, test := range []struct {
		name    string
		results []bugs.Result
	}{
		{"two-bugs", program(scanner{clash: attacks, rowsShort: 1, breaks: true}.solve).results(sizes...)},
		{"narrow-mask", program(withMasks[int8, int16]).results(sizes...)},
		{"millions", totals(1, 0, 0, 2, 15, 229, 4387, 92702, 2182532)},
		{"no-fit", right.then(mirrored(func(n int) int { return n })).results(sizes...)},
		{"one-size", []bugs.Result{{N: 8, Total: 2113}}},
	} {
		b.Run(test.name, func(b *testing.B) {
			for b.Loop() {
				diagnose(b, test.results)
			}
		})
	}
}
