package nqueens

import (
	"encoding/json"
	"errors"
)

// A Puzzle is a position on an N × N board. It may be empty, partly filled or
// full, and its queens may attack each other. A completion of it is a solution
// that has all of its queens, and none on a blocked square or an excluded
// diagonal.
//
// In JSON it has the field names that the command uses, as in
// {"n":8,"queens":[[4,1]],"blocks":[[0,0]]}. [json.Unmarshal] returns an error
// for a list under the name cols, Blocked, ExcludedDiags or ExcludedAntis,
// unless it is empty. Package notation reads those too.
type Puzzle struct {
	N       int      `json:"n"`
	Queens  []Square `json:"queens,omitzero"`
	Blocked []Square `json:"blocks,omitzero"`

	// ExcludedDiags lists values of row − col, from 1 − N to N − 1, and
	// ExcludedAntis values of row + col, from 0 to 2N − 2.
	ExcludedDiags []int `json:"excluded_diags,omitzero"`
	ExcludedAntis []int `json:"excluded_antis,omitzero"`

	refusedNames
}

// refusedNames claims the other names under which stored files hold a part of a
// puzzle. Package json would skip them, and so return a different puzzle with no
// error. A method on Puzzle could read them, but a struct that embeds Puzzle
// would inherit the method and lose its own fields.
type refusedNames struct {
	RefusedCols    refusedList `json:"cols,omitzero"`
	RefusedBlocked refusedList `json:"Blocked,omitzero"`
	RefusedDiags   refusedList `json:"ExcludedDiags,omitzero"`
	RefusedAntis   refusedList `json:"ExcludedAntis,omitzero"`
}

// A refusedList holds nothing, so it accepts only null and an empty list.
type refusedList struct{}

func (*refusedList) UnmarshalJSON(data []byte) error {
	var items []json.RawMessage
	if err := json.Unmarshal(data, &items); err != nil || len(items) > 0 {
		return errors.New("cols, Blocked, ExcludedDiags and ExcludedAntis are read only by package notation; " +
			"use notation.ReadPuzzle")
	}
	return nil
}
