package web

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"

	"github.com/nqueens/nqueens"
)

// playMaxN is the largest board that Play draws.
const playMaxN = 64

// A square is a row and a column.
type square [2]int

// UnmarshalJSON refuses all but two numbers, where an array would pad with zeros or cut.
func (s *square) UnmarshalJSON(text []byte) error {
	var pair []*int
	if err := json.Unmarshal(text, &pair); err != nil || len(pair) != 2 || slices.Contains(pair, nil) {
		return fmt.Errorf("a square is [row, col], not %.40q", text)
	}
	*s = square{*pair[0], *pair[1]}
	return nil
}

func squareOf(s nqueens.Square) square { return square{s.Row, s.Col} }

// A position is a [nqueens.Puzzle] as the page holds it.
type position struct {
	N       int      `json:"n"`
	Queens  []square `json:"queens"`
	Blocked []square `json:"blocks"`
	Diags   []int    `json:"excluded_diags"`
	Antis   []int    `json:"excluded_antis"`
}

func positionOf(p nqueens.Puzzle) position {
	return position{p.N, distinct(p.Queens, squareOf), distinct(p.Blocked, squareOf), distinct(p.ExcludedDiags, same), distinct(p.ExcludedAntis, same)}
}

// puzzleOf reads the position that is a request's body.
func puzzleOf(r *http.Request) (nqueens.Puzzle, error) {
	var sent position
	if err := decodeBody(r, &sent); err != nil {
		return nqueens.Puzzle{}, err
	}
	if sent.N < 1 || sent.N > playMaxN {
		return nqueens.Puzzle{}, fmt.Errorf("n must be a whole number from 1 to %d, not %d", playMaxN, sent.N)
	}
	convert := func(s square) nqueens.Square { return nqueens.Square{Row: s[0], Col: s[1]} }
	p := nqueens.Puzzle{
		N: sent.N, Queens: distinct(sent.Queens, convert), Blocked: distinct(sent.Blocked, convert),
		ExcludedDiags: distinct(sent.Diags, same), ExcludedAntis: distinct(sent.Antis, same),
	}
	return p, p.Validate()
}

// distinct converts items in order and drops repeats. It never returns nil,
// which JSON would write as null.
func distinct[From comparable, To any](items []From, convert func(From) To) []To {
	seen, converted := map[From]bool{}, []To{}
	for _, item := range items {
		if !seen[item] {
			seen[item], converted = true, append(converted, convert(item))
		}
	}
	return converted
}

func same(i int) int { return i }

// forbids says why no queen may stand on s, whatever the other queens do, or returns "".
func forbids(p nqueens.Puzzle, s nqueens.Square) string {
	switch {
	case slices.Contains(p.Blocked, s):
		return "a blocked square"
	case slices.Contains(p.ExcludedDiags, s.Row-s.Col), slices.Contains(p.ExcludedAntis, s.Row+s.Col):
		return "an excluded diagonal"
	}
	return ""
}
