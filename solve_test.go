package nqueens_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/nqueens/nqueens"
)

// naiveCompletions backtracks row by row, straight from the definition.
func naiveCompletions(p nqueens.Puzzle) (all []nqueens.Board) {
	allowed := func(b nqueens.Board, s nqueens.Square) bool {
		for row, col := range b {
			if col == s.Col || row-col == s.Row-s.Col || row+col == s.Row+s.Col {
				return false
			}
		}
		for _, q := range p.Queens {
			if q != s && (q.Row == s.Row || q.Col == s.Col) {
				return false
			}
		}
		return !slices.Contains(p.Blocked, s) &&
			!slices.Contains(p.ExcludedDiags, s.Row-s.Col) && !slices.Contains(p.ExcludedAntis, s.Row+s.Col)
	}
	var extend func(b nqueens.Board)
	extend = func(b nqueens.Board) {
		if len(b) == p.N {
			all = append(all, slices.Clone(b))
			return
		}
		for col := range p.N {
			if allowed(b, nqueens.Square{Row: len(b), Col: col}) {
				extend(append(b, col))
			}
		}
	}
	extend(nqueens.Board{})
	return all
}

// smallPuzzle mixes the three kinds of constraint, with clashes and repeats.
func smallPuzzle(r *rand.Rand) nqueens.Puzzle {
	n := 1 + r.IntN(9)
	p := nqueens.Puzzle{N: n}
	some := func(most int) int { return r.IntN(2) * r.IntN(most+1) }
	square := func() nqueens.Square { return nqueens.Square{Row: r.IntN(n), Col: r.IntN(n)} }
	for range some(3) {
		p.Queens = append(p.Queens, square())
	}
	for range some(n * n / 2) {
		p.Blocked = append(p.Blocked, square())
	}
	for range some(n / 2) {
		p.ExcludedDiags = append(p.ExcludedDiags, r.IntN(2*n-1)-n+1)
		p.ExcludedAntis = append(p.ExcludedAntis, r.IntN(2*n-1))
	}
	return p
}

// plantedPuzzle empties some random rows of a random solution.
func plantedPuzzle(tb testing.TB, n, left int, seed uint64) nqueens.Puzzle {
	tb.Helper()
	p := mustSolve(tb, nqueens.Puzzle{N: n}, nqueens.SolveOptions{Random: true, Seed: seed}).Puzzle()
	rand.New(rand.NewPCG(seed, 1)).Shuffle(n, func(i, j int) { p.Queens[i], p.Queens[j] = p.Queens[j], p.Queens[i] })
	p.Queens = p.Queens[left:]
	return p
}

// blockedPuzzle blocks squares at random, as the published instances do.
func blockedPuzzle(n, blocks int, seed uint64) nqueens.Puzzle {
	squares := rectangle(n, n)
	rand.New(rand.NewPCG(seed, 2)).Shuffle(n*n, func(i, j int) { squares[i], squares[j] = squares[j], squares[i] })
	return nqueens.Puzzle{N: n, Blocked: squares[:blocks]}
}

func mustSolve(tb testing.TB, p nqueens.Puzzle, opts nqueens.SolveOptions) nqueens.Board {
	tb.Helper()
	b, err := nqueens.Solve(tb.Context(), p, opts)
	if err == nil {
		err = p.Verify(b)
	}
	if err != nil {
		tb.Fatalf("Solve(size %d with %d queens, %+v): %v", p.N, len(p.Queens), opts, err)
	}
	return b
}

// completions returns the first completions of p, or all if limit is negative.
func completions(t *testing.T, p nqueens.Puzzle, limit int) []nqueens.Board {
	t.Helper()
	return collectBoards(t, p.Solutions(t.Context()), limit)
}

func checkAgainstNaive(t *testing.T, p nqueens.Puzzle, seed uint64) (solvable bool) {
	t.Helper()
	want := naiveCompletions(p)
	if got := completions(t, p, -1); !slices.EqualFunc(got, want, slices.Equal) {
		t.Fatalf("%+v: Solutions = %v, want %v", p, got, want)
	}
	if got, err := p.Count(t.Context()); err != nil || got.Int64() != int64(len(want)) {
		t.Fatalf("%+v: Count = %v, %v, want %d", p, got, err, len(want))
	}
	b, err := nqueens.Solve(t.Context(), p, nqueens.SolveOptions{Random: seed%2 == 0, Seed: seed})
	if len(want) == 0 && !errors.Is(err, nqueens.ErrNoSolution) ||
		len(want) > 0 && !slices.ContainsFunc(want, func(w nqueens.Board) bool { return slices.Equal(w, b) }) {
		t.Fatalf("%+v: Solve = %v, %v, want one of %v", p, b, err, want)
	}
	return len(want) > 0
}

func TestPuzzlesMatchNaiveSolver(t *testing.T) {
	const puzzles = 1500
	r := rand.New(rand.NewPCG(1, 2))
	solvable := 0
	for seed := range uint64(puzzles) {
		if checkAgainstNaive(t, smallPuzzle(r), seed) {
			solvable++
		}
	}
	if solvable < puzzles/4 || solvable > puzzles*3/4 {
		t.Errorf("%d of %d puzzles are solvable, which leaves one answer barely tested", solvable, puzzles)
	}
	checkAgainstNaive(t, nqueens.Puzzle{}, 0)
	// Too many completions to sort in one piece.
	checkAgainstNaive(t, nqueens.Puzzle{N: 11, Blocked: []nqueens.Square{{Row: 3, Col: 4}}}, 0)
}

func TestConstruct(t *testing.T) {
	for n := range 2000 {
		cols, err := nqueens.Construct(n)
		if n == 2 || n == 3 {
			if !errors.Is(err, nqueens.ErrNoSolution) {
				t.Errorf("Construct(%d) = %v, want ErrNoSolution", n, err)
			}
			continue
		}
		if err == nil {
			err = nqueens.VerifyColumns(n, cols)
		}
		if err != nil {
			t.Fatalf("Construct(%d): %v", n, err)
		}
	}
	cols, err := nqueens.Construct(nqueens.MaxConstructN)
	if err != nil {
		t.Fatal(err)
	}
	for range cols {
		break
	}
	for _, n := range []int{-1, nqueens.MaxConstructN + 1} {
		if _, err := nqueens.Construct(n); err == nil || errors.Is(err, nqueens.ErrNoSolution) {
			t.Errorf("Construct(%d) = %v, want a refusal", n, err)
		}
	}
}

func TestRandomSolveEndsForEverySize(t *testing.T) {
	for n := 4; n <= 200; n++ {
		if 16 <= n && n <= 18 {
			continue // A uniform draw takes up to seconds here.
		}
		for seed := range uint64(3) {
			mustSolve(t, nqueens.Puzzle{N: n}, nqueens.SolveOptions{Random: true, Seed: seed})
		}
	}
}

func TestSeedDecidesTheBoard(t *testing.T) {
	p := nqueens.Puzzle{N: 100, Queens: []nqueens.Square{{Row: 5, Col: 7}}}
	same := func(a, b nqueens.SolveOptions) bool { return slices.Equal(mustSolve(t, p, a), mustSolve(t, p, b)) }
	one, two := nqueens.SolveOptions{Random: true, Seed: 1}, nqueens.SolveOptions{Random: true, Seed: 2}
	if !same(one, one) || same(one, two) {
		t.Error("one seed must give one board, and another seed another")
	}
	if !same(nqueens.SolveOptions{}, nqueens.SolveOptions{Seed: 2}) {
		t.Error("Seed changed the board without Random")
	}
}

// allocatedBy returns the bytes that f allocates, which bound the most it holds.
func allocatedBy(f func()) float64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return float64(after.TotalAlloc - before.TotalAlloc)
}

func TestRandomSolveMemory(t *testing.T) {
	const n = 1_200_000 // enough for the greedy start to use strips
	bytes := allocatedBy(func() {
		if _, err := nqueens.Solve(t.Context(), nqueens.Puzzle{N: n}, nqueens.SolveOptions{Random: true}); err != nil {
			t.Fatal(err)
		}
	})
	if bytes > 12*n {
		t.Errorf("a random board took %.1f bytes a queen, want at most 12", bytes/n)
	}
}

func TestHugeCountHoldsNoLists(t *testing.T) {
	const n = 100_000_000
	ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
	defer cancel()
	var err error
	bytes := allocatedBy(func() { _, err = nqueens.Puzzle{N: n, Queens: []nqueens.Square{{}}}.Count(ctx) })
	if !errors.Is(err, context.DeadlineExceeded) || bytes > n {
		t.Errorf("Count took %.1f bytes a row and gave %v, want at most 1 and the deadline", bytes/n, err)
	}
}

// A countdown is a context that ends at its given check.
type countdown struct {
	context.Context
	cancel     context.CancelFunc
	checksLeft int
}

func (c *countdown) Err() error {
	c.checksLeft--
	if c.checksLeft < 0 {
		c.cancel()
	}
	return c.Context.Err()
}

// Loops that stop early leave their results unfinished, which must never show.
func TestSolveCanStopAtEveryCheck(t *testing.T) {
	planted := plantedPuzzle(t, 9000, 4500, 1)
	planted.Blocked, planted.ExcludedAntis = []nqueens.Square{{Row: 1, Col: 1}}, []int{0}
	for _, p := range []nqueens.Puzzle{{N: 20}, planted, blockedPuzzle(34, 900, 1)} {
		for checks := 0; ; checks++ {
			ctx, cancel := context.WithCancel(t.Context())
			b, err := nqueens.Solve(&countdown{ctx, cancel, checks}, p, nqueens.SolveOptions{})
			cancel()
			if err == nil && checks > 0 && p.Verify(b) == nil {
				break
			}
			if !errors.Is(err, context.Canceled) {
				t.Fatalf("size %d, stopped at check %d: Solve gave %d rows and %v", p.N, checks, len(b), err)
			}
		}
	}
}

func TestPlantedPuzzles(t *testing.T) {
	for _, size := range [][2]int{
		{100_000, 50_000}, {2550, 10}, {2550, 0}, {2550, 40}, {2550, 64}, {20_000, 100}, {20_000, 300}, {200, 60},
	} {
		mustSolve(t, plantedPuzzle(t, size[0], size[1], 1), nqueens.SolveOptions{})
	}
}

func TestListingLargePuzzles(t *testing.T) {
	distinct := func(boards []nqueens.Board) int64 {
		slices.SortFunc(boards, slices.Compare)
		return int64(len(slices.CompactFunc(boards, slices.Equal)))
	}
	loose := nqueens.Puzzle{N: 10_000, Queens: []nqueens.Square{{}}, Blocked: []nqueens.Square{{Row: 1, Col: 5}}}
	if got := distinct(completions(t, loose, 20)); got != 20 {
		t.Errorf("the first 20 completions hold %d different boards", got)
	}
	for seed := range uint64(5) {
		tight := blockedPuzzle(34, 900, seed)
		all := completions(t, tight, -1)
		count, err := tight.Count(t.Context())
		if err != nil || len(all) == 0 || count.Int64() != int64(len(all)) || distinct(all) != count.Int64() {
			t.Errorf("seed %d: Count = %v, %v, but Solutions gave %d boards", seed, count, err, len(all))
		}
	}
}

func rectangle(rows, cols int) (squares []nqueens.Square) {
	for i := range rows * cols {
		squares = append(squares, nqueens.Square{Row: i / cols, Col: i % cols})
	}
	return squares
}

// These have a short proof, which plain backtracking would never reach.
func TestLargeImpossiblePuzzles(t *testing.T) {
	var middle []int
	for diag := -80; diag <= 80; diag++ {
		middle = append(middle, diag)
	}
	for name, p := range map[string]nqueens.Puzzle{
		"a blocked row":           {N: 200_000, Blocked: rectangle(1, 200_000)},
		"a blocked column":        {N: 200_000, Blocked: rectangle(200_000, 1)},
		"20 rows for 19 columns":  {N: 17_000, Blocked: rectangle(20, 17_000-19)},
		"20 columns for 19 rows":  {N: 17_000, Blocked: rectangle(17_000-19, 20)},
		"51 rows for 50 columns":  {N: 100, Blocked: rectangle(51, 50)},
		"no diagonals in between": {N: 300, ExcludedDiags: middle},
	} {
		nodes := uint64(1)
		_, err := nqueens.Solve(t.Context(), p, nqueens.SolveOptions{Nodes: &nodes})
		if !errors.Is(err, nqueens.ErrNoSolution) || nodes != 0 {
			t.Errorf("%s: Solve = %v after %d nodes, want ErrNoSolution after none", name, err, nodes)
		}
		if count, err := p.Count(t.Context()); err != nil || count.Sign() != 0 {
			t.Errorf("%s: Count = %v, %v, want 0", name, count, err)
		}
	}
}

func TestLargePuzzleWithForcedQueens(t *testing.T) {
	p := nqueens.Puzzle{N: 2000}
	p.Blocked = slices.DeleteFunc(rectangle(10, p.N), func(s nqueens.Square) bool { return s.Col == 1000+3*s.Row })
	mustSolve(t, p, nqueens.SolveOptions{})
}

func TestSolveNamesBadGivens(t *testing.T) {
	queen := []nqueens.Square{{Row: 1, Col: 2}}
	for want, p := range map[string]nqueens.Puzzle{
		"(row 1, col 2) and (row 4, col 5) attack":  {N: 8, Queens: append(queen, nqueens.Square{Row: 4, Col: 5})},
		"(row 1, col 2) is on a blocked square":     {N: 8, Queens: queen, Blocked: queen},
		"(row 1, col 2) is on an excluded diagonal": {N: 8, Queens: queen, ExcludedAntis: []int{3}},
	} {
		_, err := nqueens.Solve(t.Context(), p, nqueens.SolveOptions{})
		if !errors.Is(err, nqueens.ErrNoSolution) || !strings.Contains(err.Error(), want) {
			t.Errorf("Solve(%+v) = %v, want ErrNoSolution and %q", p, err, want)
		}
		if _, ok := errors.AsType[nqueens.Attack](err); ok != (len(p.Queens) == 2) {
			t.Errorf("Solve(%+v) = %v: wraps an Attack is %v", p, err, ok)
		}
	}
}

// failures returns the errors of Solve, Count and Solutions.
func failures(newContext func() context.Context, p nqueens.Puzzle) (errs [3]error) {
	_, errs[0] = nqueens.Solve(newContext(), p, nqueens.SolveOptions{})
	_, errs[1] = p.Count(newContext())
	for _, err := range p.Solutions(newContext()) {
		errs[2] = err
	}
	return errs
}

func TestBadPuzzlesAreRefusedNotRefuted(t *testing.T) {
	for _, p := range []nqueens.Puzzle{
		{N: -1},
		{N: 100_000_001, Queens: []nqueens.Square{{}}},
		{N: 8, Queens: []nqueens.Square{{Row: 8}}},
		{N: 8, Blocked: []nqueens.Square{{Col: -1}}},
		{N: 8, ExcludedDiags: []int{8}},
		{N: 8, ExcludedAntis: []int{15}},
	} {
		for i, err := range failures(t.Context, p) {
			if err == nil || errors.Is(err, nqueens.ErrNoSolution) {
				t.Errorf("%+v: call %d gave %v, want a refusal", p, i, err)
			}
		}
	}
}

// endlessPuzzle confines 30 rows to 29 diagonals, which takes the search
// factorial time to refute.
func endlessPuzzle() nqueens.Puzzle {
	return nqueens.Puzzle{N: 100, Blocked: slices.DeleteFunc(rectangle(30, 100), func(s nqueens.Square) bool {
		return s.Col-s.Row >= 20 && s.Col-s.Row < 49
	})}
}

func TestStoppedSearchIsNeverAnAnswer(t *testing.T) {
	cause := errors.New("enough")
	for _, limit := range []time.Duration{0, 20 * time.Millisecond} {
		newContext := func() context.Context {
			ctx, cancel := context.WithTimeoutCause(t.Context(), limit, cause)
			t.Cleanup(cancel)
			return ctx
		}
		corner := []nqueens.Square{{}}
		for i, err := range failures(newContext, endlessPuzzle()) {
			if !errors.Is(err, cause) {
				t.Errorf("call %d on the endless puzzle, stopped after %v, gave %v", i, limit, err)
			}
		}
		for _, n := range []int{30, 50, 100_000} {
			for i, err := range failures(newContext, nqueens.Puzzle{N: n, Queens: corner}) {
				if !errors.Is(err, cause) && (i > 0 || limit == 0 || err != nil) {
					t.Errorf("call %d on size %d, stopped after %v, gave %v", i, n, limit, err)
				}
			}
		}
	}
}
