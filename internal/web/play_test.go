package web

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/internal/lesson"
	"github.com/nqueens/nqueens/internal/testkit"
)

func attacks(a, b nqueens.Square) bool {
	rows, cols := a.Row-b.Row, a.Col-b.Col
	return a != b && (rows == 0 || cols == 0 || rows == cols || rows == -cols)
}

func allows(p nqueens.Puzzle, s nqueens.Square) bool {
	return !slices.Contains(p.Blocked, s) && !slices.Contains(p.ExcludedDiags, s.Row-s.Col) && !slices.Contains(p.ExcludedAntis, s.Row+s.Col)
}

// completions is a naive solver.
func completions(p nqueens.Puzzle, placed ...nqueens.Square) (all [][]nqueens.Square) {
	if len(placed) == p.N {
		if slices.ContainsFunc(p.Queens, func(q nqueens.Square) bool { return !slices.Contains(placed, q) }) {
			return nil
		}
		return [][]nqueens.Square{slices.Clone(placed)}
	}
	for col := range p.N {
		s := nqueens.Square{Row: len(placed), Col: col}
		if allows(p, s) && !slices.ContainsFunc(placed, func(q nqueens.Square) bool { return attacks(q, s) }) {
			all = append(all, completions(p, append(placed, s)...)...)
		}
	}
	return all
}

func TestPlayAgainstANaiveSolver(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		p := nqueens.Puzzle{N: 1 + random.IntN(7)}
		some := func() (squares []nqueens.Square) {
			for range random.IntN(3) {
				squares = append(squares, nqueens.Square{Row: random.IntN(p.N), Col: random.IntN(p.N)})
			}
			return slices.Compact(squares)
		}
		p.Queens, p.Blocked = some(), some()
		if random.IntN(4) == 0 {
			p.ExcludedDiags, p.ExcludedAntis = []int{random.IntN(2*p.N-1) - p.N + 1}, []int{random.IntN(2*p.N - 1)}
		}
		body, _ := json.Marshal(p)
		t.Run(string(body), func(t *testing.T) {
			testCheck(t, p, string(body))
			testHeat(t, p, string(body))
			testSolve(t, p, string(body))
		})
	}
}

func testCheck(t *testing.T, p nqueens.Puzzle, body string) {
	v := call[lesson.Verdict](t, "/api/check", body)
	for i := range p.N * p.N {
		s := nqueens.Square{Row: i / p.N, Col: i % p.N}
		hit, isQueen := slices.ContainsFunc(p.Queens, func(q nqueens.Square) bool { return attacks(q, s) }), slices.Contains(p.Queens, s)
		if slices.Contains(v.Attacked, s) != (hit && !isQueen && allows(p, s)) || slices.Contains(v.Offenders, s) != (isQueen && (hit || !allows(p, s))) {
			t.Errorf("%+v is wrong about %v", v, s)
		}
	}
	if v.Solved != (len(p.Queens) == p.N && len(v.Offenders) == 0) || (len(v.Problems) == 0) != (len(v.Offenders) == 0) {
		t.Errorf("verdict = %+v", v)
	}
}

func testHeat(t *testing.T, p nqueens.Puzzle, body string) {
	type heat struct {
		Total  int
		Counts [][]int
	}
	want := heat{Total: len(completions(p))}
	for range p.N {
		want.Counts = append(want.Counts, make([]int, p.N))
	}
	for _, queen := range slices.Concat(completions(p)...) {
		want.Counts[queen.Row][queen.Col]++
	}
	if got := call[heat](t, "/api/heat", body); !reflect.DeepEqual(got, want) {
		t.Errorf("heat = %v, want %v", got, want)
	}
}

func testSolve(t *testing.T, p nqueens.Puzzle, body string) {
	c := call[struct {
		Possible bool
		Rest     []nqueens.Square
		Remove   *nqueens.Square
	}](t, "/api/solve", body)
	if c.Possible != (len(completions(p)) > 0) {
		t.Fatalf("possible = %v", c.Possible)
	}
	if c.Possible {
		if p.Queens = slices.Concat(p.Queens, c.Rest); len(p.Queens) != p.N || len(completions(p)) != 1 {
			t.Errorf("the rest %v is no completion", c.Rest)
		}
		return
	}
	var want *nqueens.Square
	for i, queen := range p.Queens {
		without := p
		if without.Queens = slices.Delete(slices.Clone(p.Queens), i, i+1); len(completions(without)) > 0 {
			want = &queen
		}
	}
	if !reflect.DeepEqual(c.Remove, want) {
		t.Errorf("remove = %v, want %v", c.Remove, want)
	}
}

func TestRead(t *testing.T) {
	type reading struct {
		Position nqueens.Puzzle
		Boards   int
	}
	want := positionOf(nqueens.Board{1, 3, 0, 2}.Puzzle())
	for _, test := range []struct {
		query, text string
		boards      int
	}{
		{"", "1 3 0 2", 1},
		{"", "\ufeffq = [2, 4, 1, 3];\r\n", 1},
		{"", "1Q2/3Q/Q3/2Q1 w - - 0 1", 1},
		{"", `[[".Q..","...Q","Q...","..Q."],["..Q.","Q...","...Q",".Q.."]]`, 2},
		{"?x-means=queen", ".X..\n...X\nX...\n..X.", 1},
		{"?from=cols&base=1", "2 4 1 3", 1},
	} {
		if got := call[reading](t, "/api/read"+test.query, test.text); !reflect.DeepEqual(got, reading{want, test.boards}) {
			t.Errorf("read %q = %+v, want %+v and %d boards", test.text, got, want, test.boards)
		}
	}

	cols, err := nqueens.Construct(100)
	if err != nil {
		t.Fatal(err)
	}
	if got := verdictOn(t, "", fmt.Sprint(slices.Collect(cols))); !strings.HasPrefix(got, "right some") {
		t.Errorf("a solution that is too large to draw gives %q", got)
	}
}

func TestAnEmptyBoardOfSize16GetsAHeatMap(t *testing.T) {
	testkit.Slow(t)
	s := newServer("")
	s.requestTime, s.heatTime = time.Hour, time.Hour
	// The total is from OEIS A000170. It exceeds the count with the corner blocked by 436,228.
	const want = `{"total":14772512,"counts":[[436228,`
	if got := s.record(newRequest("/api/heat", `{"n":16}`)).Body.String(); !strings.HasPrefix(got, want) {
		t.Errorf("heat = %.80s, want it to start with %s", got, want)
	}
}
