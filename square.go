package nqueens

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
)

// A Square is a place on a board, counted from 0 at the top left. In JSON it is
// the pair [row, col].
type Square struct {
	Row, Col int
}

// MarshalJSON writes s as [row, col].
func (s Square) MarshalJSON() ([]byte, error) {
	return []byte("[" + strconv.Itoa(s.Row) + "," + strconv.Itoa(s.Col) + "]"), nil
}

// UnmarshalJSON reads [row, col], or an object such as {"Row":4,"Col":1}, which
// stored files may hold. Both numbers must be there.
func (s *Square) UnmarshalJSON(data []byte) error {
	// Pointers tell a number that is null or missing from 0.
	var pair []*int
	err := json.Unmarshal(data, &pair)
	if err != nil {
		var object struct{ Row, Col *int }
		err = json.Unmarshal(data, &object)
		pair = []*int{object.Row, object.Col}
	}
	if err != nil || len(pair) != 2 || slices.Contains(pair, nil) {
		return fmt.Errorf("a square is [row, col], not %.40q", data)
	}
	*s = Square{*pair[0], *pair[1]}
	return nil
}
