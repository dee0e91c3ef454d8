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

// UnmarshalJSON takes exactly two numbers. A plain array would pad a shorter list and cut a longer one.
func (s *square) UnmarshalJSON(text []byte) error {
	var pair []*int
	if err := json.Unmarshal(text, &pair); err != nil || len(pair) != 2 || slices.Contains(pair, nil) {
		return fmt.Errorf("a square is [row, col], not %.40q", text)
	}
	*s = square{*pair[0], *pair[1]}
	return nil
}

// A position is a [nqueens.Puzzle] as the page holds it.
type position struct {
	N       int      `json:"n"`
	Queens  []square `json:"queens"`
	Blocked []square `json:"blocks"`
	Diags   []int    `json:"excluded_diags"`
	Antis   []int    `json:"excluded_antis"`
}

func positionOf(p nqueens.Puzzle) position {
	convert := func(s nqueens.Square) square { return square{s.Row, s.Col} }
	return position{p.N, distinct(p.Queens, convert), distinct(p.Blocked, convert),
		distinct(p.ExcludedDiags, same), distinct(p.ExcludedAntis, same)}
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
