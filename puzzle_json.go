package nqueens

import (
	"cmp"
	"encoding/json"
	"fmt"
)

// UnmarshalJSON reads both what [json.Marshal] gives for a Puzzle and the JSON that the
// command and package notation write, such as {"n":8,"queens":[[4,1]],"blocks":[[0,0]]}
// or {"n":4,"cols":[1,3,0,2]}. As usual, it ignores other fields, and leaves alone
// those of p that data does not mention. It does not call [Puzzle.Validate].
//
// A struct that embeds Puzzle inherits this method, which decodes only the puzzle.
// To decode other fields beside it, give the puzzle a field name.
func (p *Puzzle) UnmarshalJSON(data []byte) error {
	var fields struct {
		N                            *int
		Queens, Blocked              jsonField[squaresJSON]
		ExcludedDiags, ExcludedAntis jsonField[[]int]

		Cols   Board
		Blocks squaresJSON
		Diags  []int `json:"excluded_diags"`
		Antis  []int `json:"excluded_antis"`
	}
	if err := json.Unmarshal(data, &fields); err != nil {
		return err
	}
	var queens []Square
	if fields.Cols != nil {
		p.N, queens = len(fields.Cols), fields.Cols.Puzzle().Queens
	}
	p.N = *cmp.Or(fields.N, &p.N)
	replaceList(&p.Queens, fields.Queens.isGiven, fields.Queens.value, queens)
	replaceList(&p.Blocked, fields.Blocked.isGiven, fields.Blocked.value, fields.Blocks)
	replaceList(&p.ExcludedDiags, fields.ExcludedDiags.isGiven, fields.ExcludedDiags.value, fields.Diags)
	replaceList(&p.ExcludedAntis, fields.ExcludedAntis.isGiven, fields.ExcludedAntis.value, fields.Antis)
	return nil
}

// A jsonField tells null, which empties a list, from a field that is absent.
type jsonField[T any] struct {
	value   T
	isGiven bool
}

func (f *jsonField[T]) UnmarshalJSON(data []byte) error {
	f.isGiven = true
	return json.Unmarshal(data, &f.value)
}

// replaceList sets a list to what was given under its two names, if anything was.
func replaceList[T any](list *[]T, isGiven bool, byGoName, byOurName []T) {
	if isGiven || byOurName != nil {
		*list = append(byGoName, byOurName...)
	}
}

// squaresJSON is a list of squares, written either as objects or as pairs [row, col].
type squaresJSON []Square

func (list *squaresJSON) UnmarshalJSON(data []byte) error {
	var pairs [][]int
	if json.Unmarshal(data, &pairs) != nil || len(pairs) == 0 {
		return json.Unmarshal(data, (*[]Square)(list))
	}
	*list = nil
	for _, pair := range pairs {
		if len(pair) != 2 {
			return fmt.Errorf("a square must be a pair [row, col], not %v", pair)
		}
		*list = append(*list, Square{pair[0], pair[1]})
	}
	return nil
}
