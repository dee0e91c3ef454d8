package notation_test

import (
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/notation"
)

// A meaning is a position without the order of its lists, and with its excluded
// diagonals as the squares on them.
type meaning struct {
	n                 int
	queens, forbidden map[nqueens.Square]bool
}

func meaningOf(p nqueens.Puzzle) meaning {
	m := meaning{p.N, map[nqueens.Square]bool{}, map[nqueens.Square]bool{}}
	for _, s := range p.Queens {
		m.queens[s] = true
	}
	for _, s := range p.Blocked {
		m.forbidden[s] = true
	}
	for i := 0; i < p.N*p.N && len(p.ExcludedDiags)+len(p.ExcludedAntis) > 0; i++ {
		if s := (nqueens.Square{Row: i / p.N, Col: i % p.N}); slices.Contains(p.ExcludedDiags, s.Row-s.Col) || slices.Contains(p.ExcludedAntis, s.Row+s.Col) {
			m.forbidden[s] = true
		}
	}
	return m
}

func sameMeaning(a, b nqueens.Puzzle) bool { return reflect.DeepEqual(meaningOf(a), meaningOf(b)) }

func randomSize(random *rand.Rand) int {
	return []int{1, 2, 3, 4, 5, 8, 9, 10, 11, 26, 27, 30, 101}[random.IntN(13)]
}

// randomPuzzle is a full board, or has any number of queens anywhere, or forbids squares too.
func randomPuzzle(random *rand.Rand) nqueens.Puzzle {
	n := min(randomSize(random), 30)
	someSquares := func(count int) (list []nqueens.Square) {
		for range count {
			list = append(list, squares(random.IntN(n), random.IntN(n))...)
		}
		return list
	}
	switch random.IntN(4) {
	case 0:
		b := make(nqueens.Board, n)
		for row := range b {
			b[row] = random.IntN(n)
		}
		return b.Puzzle()
	case 1:
		return nqueens.Puzzle{N: n, Queens: someSquares(random.IntN(2*n + 1))}
	case 2:
		return nqueens.Puzzle{N: n, Queens: someSquares(random.IntN(3)), Blocked: someSquares(random.IntN(n * n))}
	}
	return nqueens.Puzzle{N: n, Queens: someSquares(1), ExcludedDiags: []int{random.IntN(n) - random.IntN(n)}, ExcludedAntis: []int{random.IntN(2*n - 1)}}
}

func TestBoardsRoundTripHoweverSaved(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	names := slices.Sorted(maps.Keys(savings))
	for range 150 {
		n := randomSize(random)
		var boards []nqueens.Puzzle
		for range 1 + random.IntN(3) {
			boards = append(boards, nqueens.Board(random.Perm(n)).Puzzle())
		}
		for _, format := range textFormats {
			if n <= 2 && format == notation.Cols && len(boards) > 1 {
				continue // such lines are a grid too, or one list written downward
			}
			text, err := written(format, boards...)
			if err != nil {
				t.Fatal(err)
			}
			name := names[random.IntN(len(names))]
			if got, err := readAll(strings.NewReader(savings[name](text)), options{}); err != nil || !reflect.DeepEqual(got, boards) {
				t.Fatalf("%s, %s: Read(%q) = %v, %v", format, name, text, got, err)
			}
		}
	}
}

// Whatever is not refused comes back. Only cols may need to be told how to read it.
func TestPuzzlesRoundTrip(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for _, format := range textFormats {
		tried := 0
		for range 300 {
			puzzles := []nqueens.Puzzle{randomPuzzle(random), randomPuzzle(random)}
			if _, err := written(format, puzzles[1]); err != nil {
				puzzles = puzzles[:1]
			}
			text, err := written(format, puzzles...)
			if err != nil {
				continue
			}
			tried++
			told := options{From: format}
			if format == notation.Cols {
				told.Base = new(0)
			}
			for _, opts := range []options{told, {}} {
				got, err := readAll(strings.NewReader(text), opts)
				if (err != nil || !slices.EqualFunc(got, puzzles, sameMeaning)) && (format != notation.Cols || opts.From != "") {
					t.Fatalf("%s: Read(%q, from %q) = %v, %v, want %v", format, text, opts.From, got, err, puzzles)
				}
			}
		}
		if tried < 50 || format == notation.JSON && tried < 300 {
			t.Errorf("%s took only %d of 300 streams", format, tried)
		}
	}
}

func TestLongBoardsRoundTrip(t *testing.T) {
	b := nqueens.Board(rand.New(rand.NewPCG(3, 3)).Perm(200_000)) // longer than any lookahead
	for _, format := range []notation.Format{notation.Cols, notation.JSON, notation.FEN, notation.Squares} {
		text, _ := written(format, b.Puzzle())
		if got, err := readAll(strings.NewReader(text), options{}); err != nil || len(got) != 1 || !slices.Equal(got[0].Queens, b.Puzzle().Queens) {
			t.Errorf("%s: got %d other boards, %v", format, len(got), err)
		}
	}
}
