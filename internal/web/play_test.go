package web

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/internal/lesson"
)

func attacks(a, b square) bool {
	rows, cols := a[0]-b[0], a[1]-b[1]
	return a != b && (rows == 0 || cols == 0 || rows == cols || rows == -cols)
}

func (p position) allows(s square) bool {
	return !slices.Contains(p.Blocked, s) && !slices.Contains(p.Diags, s[0]-s[1]) && !slices.Contains(p.Antis, s[0]+s[1])
}

// completions is a naive solver.
func (p position) completions(placed ...square) (all [][]square) {
	if len(placed) == p.N {
		if slices.ContainsFunc(p.Queens, func(q square) bool { return !slices.Contains(placed, q) }) {
			return nil
		}
		return [][]square{slices.Clone(placed)}
	}
	for col := range p.N {
		s := square{len(placed), col}
		if p.allows(s) && !slices.ContainsFunc(placed, func(q square) bool { return attacks(q, s) }) {
			all = append(all, p.completions(append(placed, s)...)...)
		}
	}
	return all
}

func TestPlayAgainstANaiveSolver(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		p := position{N: 1 + random.IntN(7)}
		some := func() (squares []square) {
			for range random.IntN(3) {
				squares = append(squares, square{random.IntN(p.N), random.IntN(p.N)})
			}
			return slices.Compact(squares)
		}
		p.Queens, p.Blocked = some(), some()
		if random.IntN(4) == 0 {
			p.Diags, p.Antis = []int{random.IntN(2*p.N-1) - p.N + 1}, []int{random.IntN(2*p.N - 1)}
		}
		body, _ := json.Marshal(p)
		t.Run(string(body), func(t *testing.T) {
			testCheck(t, p, string(body))
			testHeat(t, p, string(body))
			testSolve(t, p, string(body))
		})
	}
}

func testCheck(t *testing.T, p position, body string) {
	v := call[lesson.Verdict](t, "/api/check", body)
	for i := range p.N * p.N {
		s := square{i / p.N, i % p.N}
		hit, isQueen := slices.ContainsFunc(p.Queens, func(q square) bool { return attacks(q, s) }), slices.Contains(p.Queens, s)
		if slices.Contains(v.Attacked, lesson.Square(s)) != (hit && !isQueen && p.allows(s)) || slices.Contains(v.Offenders, lesson.Square(s)) != (isQueen && (hit || !p.allows(s))) {
			t.Errorf("%+v is wrong about %v", v, s)
		}
	}
	if v.Solved != (len(p.Queens) == p.N && len(v.Offenders) == 0) || (len(v.Problems) == 0) != (len(v.Offenders) == 0) {
		t.Errorf("verdict = %+v", v)
	}
}

func testHeat(t *testing.T, p position, body string) {
	type heat struct {
		Total  int
		Counts [][]int
	}
	want := heat{Total: len(p.completions())}
	for range p.N {
		want.Counts = append(want.Counts, make([]int, p.N))
	}
	for _, queen := range slices.Concat(p.completions()...) {
		want.Counts[queen[0]][queen[1]]++
	}
	if got := call[heat](t, "/api/heat", body); !reflect.DeepEqual(got, want) {
		t.Errorf("heat = %v, want %v", got, want)
	}
}

func testSolve(t *testing.T, p position, body string) {
	c := call[struct {
		Possible bool
		Rest     []square
		Remove   *square
	}](t, "/api/solve", body)
	if c.Possible != (len(p.completions()) > 0) {
		t.Fatalf("possible = %v", c.Possible)
	}
	if c.Possible {
		if p.Queens = slices.Concat(p.Queens, c.Rest); len(p.Queens) != p.N || len(p.completions()) != 1 {
			t.Errorf("the rest %v is no completion", c.Rest)
		}
		return
	}
	var want *square
	for i, queen := range p.Queens {
		without := p
		if without.Queens = slices.Delete(slices.Clone(p.Queens), i, i+1); len(without.completions()) > 0 {
			want = &queen
		}
	}
	if !reflect.DeepEqual(c.Remove, want) {
		t.Errorf("remove = %v, want %v", c.Remove, want)
	}
}

func TestRead(t *testing.T) {
	type reading struct {
		Position position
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
	wantRefusal(t, newServer("").record(newRequest("/api/read", fmt.Sprint(slices.Collect(cols)))), 422, "100 × 100 board is a solution")
}
