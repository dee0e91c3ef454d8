package nqueens_test

import (
	"encoding/json"
	"fmt"
	"log"
	"testing"

	"github.com/nqueens/nqueens"
)

func ExamplePuzzle_UnmarshalJSON() {
	var p nqueens.Puzzle
	text := `{"n":8,"queens":[[4,1]],"blocks":[[0,0]],"excluded_diags":[-2],"excluded_antis":[7]}`
	if err := json.Unmarshal([]byte(text), &p); err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%+v\n", p)
	// Output: {N:8 Queens:[{Row:4 Col:1}] Blocked:[{Row:0 Col:0}] ExcludedDiags:[-2] ExcludedAntis:[7]}
}

func TestUnmarshalJSON(t *testing.T) {
	for text, want := range map[string]string{
		`null`:                                 "{3 [] [{0 0}] [] []}",
		`{"Blocked":null,"other":1}`:           "{3 [] [] [] []}",
		`{"cols":[1,0]}`:                       "{2 [{0 1} {1 0}] [{0 0}] [] []}",
		`{"N":5,"Queens":[{"Row":1,"Col":2}]}`: "{5 [{1 2}] [{0 0}] [] []}",
		`{"cols":[1,0],"queens":[[0,0]]}`:      "{2 [{0 0} {0 1} {1 0}] [{0 0}] [] []}",
		`{"blocks":[[1,1]],"blocked":[[2,2]]}`: "{3 [] [{2 2} {1 1}] [] []}",
		`{"blocks":[[1,2,3]]}`:                 "error",
		`{"blocks":[1,2]}`:                     "error",
		`{"n":"eight"}`:                        "error",
	} {
		p := nqueens.Puzzle{N: 3, Blocked: []nqueens.Square{{}}}
		got := "error"
		if json.Unmarshal([]byte(text), &p) == nil {
			got = fmt.Sprint(p)
		}
		if got != want {
			t.Errorf("Unmarshal(%s) = %s, want %s", text, got, want)
		}
	}
}
