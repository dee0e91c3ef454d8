package web

import (
	"fmt"
	"net/http"
	"slices"

	"github.com/nqueens/nqueens"
)

// playMaxN is the largest board that Play draws.
const playMaxN = 64

// positionOf returns p as the page holds it: every list is present, and has no repeats.
func positionOf(p nqueens.Puzzle) nqueens.Puzzle {
	return nqueens.Puzzle{
		N: p.N, Queens: distinct(p.Queens), Blocked: distinct(p.Blocked),
		ExcludedDiags: distinct(p.ExcludedDiags), ExcludedAntis: distinct(p.ExcludedAntis),
	}
}

// drawn returns the part of p that lies on its board, or nil if Play cannot draw that size.
func drawn(p nqueens.Puzzle) *nqueens.Puzzle {
	if p.N < 1 || p.N > playMaxN {
		return nil
	}
	p = positionOf(p)
	p.Queens = slices.DeleteFunc(p.Queens, func(q nqueens.Square) bool { return q.Col < 0 || q.Col >= p.N })
	return &p
}

// puzzleOf reads the position that is a request's body.
func puzzleOf(r *http.Request) (nqueens.Puzzle, error) {
	var sent nqueens.Puzzle
	if err := decodeBody(r, &sent); err != nil {
		return nqueens.Puzzle{}, err
	}
	if sent.N < 1 || sent.N > playMaxN {
		return nqueens.Puzzle{}, fmt.Errorf("n must be a whole number from 1 to %d, not %d", playMaxN, sent.N)
	}
	p := positionOf(sent)
	return p, p.Validate()
}

// distinct returns items in order, without repeats. It never returns nil, which
// a puzzle's JSON would leave out.
func distinct[T comparable](items []T) []T {
	seen := map[T]bool{}
	kept := []T{}
	for _, item := range items {
		if !seen[item] {
			seen[item] = true
			kept = append(kept, item)
		}
	}
	return kept
}
