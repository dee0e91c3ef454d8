package nqueens_test

import (
	"encoding/json"
	"fmt"
	"log"
	"reflect"
	"strings"
	"testing"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/internal/testkit"
	"github.com/nqueens/nqueens/notation"
)

func ExamplePuzzle_json() {
	var exercise struct {
		Title string `json:"title"`
		nqueens.Puzzle
	}
	text := `{"title":"Nauck","n":8,"queens":[[4,1],[3,3]]}`
	if err := json.Unmarshal([]byte(text), &exercise); err != nil {
		log.Fatal(err)
	}
	fmt.Println(exercise.Title, exercise.N, exercise.Queens)

	exercise.ExcludedAntis = []int{7}
	data, err := json.Marshal(exercise)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(string(data))
	// Output:
	// Nauck 8 [{4 1} {3 3}]
	// {"title":"Nauck","n":8,"queens":[[4,1],[3,3]],"excluded_antis":[7]}
}

// wantNotationReads checks that package notation, and so the command, reads text as want.
func wantNotationReads(t *testing.T, text string, want nqueens.Puzzle) {
	t.Helper()
	for got, err := range notation.Read(strings.NewReader(text), notation.ReadOptions{}) {
		// Printing makes no difference between a nil list and an empty one.
		if err != nil || fmt.Sprint(got) != fmt.Sprint(want) {
			t.Errorf("notation.Read(%s) = %v, %v, want %v", text, got, err, want)
		}
		return
	}
	t.Errorf("notation.Read(%s) gave no puzzle", text)
}

func TestPuzzleJSONHasTheCommandsNames(t *testing.T) {
	type at = []nqueens.Square
	for text, p := range map[string]nqueens.Puzzle{
		`{"n":0}`:                         {},
		`{"n":8}`:                         {N: 8},
		`{"n":8,"queens":[],"blocks":[]}`: {N: 8, Queens: at{}, Blocked: at{}},
		`{"n":2,"queens":[[0,1],[1,0]]}`:  nqueens.Board{1, 0}.Puzzle(),
		`{"n":3,"queens":[[1,0]],"blocks":[[0,2]],"excluded_diags":[-2],"excluded_antis":[3]}`: {
			N: 3, Queens: at{{1, 0}}, Blocked: at{{0, 2}}, ExcludedDiags: []int{-2}, ExcludedAntis: []int{3},
		},
	} {
		if got := string(testkit.Must(json.Marshal(p))); got != text {
			t.Errorf("Marshal(%v) = %s, want %s", p, got, text)
		}
		var got nqueens.Puzzle
		if err := json.Unmarshal([]byte(text), &got); err != nil || !reflect.DeepEqual(got, p) {
			t.Errorf("Unmarshal(%s) = %v, %v, want %v", text, got, err, p)
		}
		wantNotationReads(t, text, p)
	}
}

// Users have files with these texts, so never change them. Those with capitals
// are what json.Marshal wrote when Puzzle had no struct tags.
func TestStoredPuzzlesAreReadWholeOrRefused(t *testing.T) {
	type at = []nqueens.Square
	for _, test := range []struct {
		text    string
		want    nqueens.Puzzle
		refused bool // by json.Unmarshal
	}{
		{`{"N":8,"Queens":null,"Blocked":null,"ExcludedDiags":null,"ExcludedAntis":null}`,
			nqueens.Puzzle{N: 8}, false},
		{`{"N":8,"Queens":[{"Row":4,"Col":1}],"Blocked":[],"ExcludedDiags":null,"ExcludedAntis":[ ]}`,
			nqueens.Puzzle{N: 8, Queens: at{{4, 1}}}, false},
		{`{"N":8,"Queens":null,"Blocked":[{"Row":0,"Col":2}],"ExcludedDiags":null,"ExcludedAntis":null}`,
			nqueens.Puzzle{N: 8, Blocked: at{{0, 2}}}, true},
		{`{"N":8,"Queens":null,"Blocked":null,"ExcludedDiags":[0],"ExcludedAntis":null}`,
			nqueens.Puzzle{N: 8, ExcludedDiags: []int{0}}, true},
		{`{"N":8,"Queens":null,"Blocked":null,"ExcludedDiags":null,"ExcludedAntis":[7]}`,
			nqueens.Puzzle{N: 8, ExcludedAntis: []int{7}}, true},
		{`{"N":8,"Queens":[{"Row":4,"Col":1}],"Blocked":[{"Row":0,"Col":0}],"ExcludedDiags":[-2],"ExcludedAntis":[7]}`,
			nqueens.Puzzle{N: 8, Queens: at{{4, 1}}, Blocked: at{{0, 0}}, ExcludedDiags: []int{-2}, ExcludedAntis: []int{7}}, true},
		{`{"n":8,"blocked":[[0,2]]}`, nqueens.Puzzle{N: 8, Blocked: at{{0, 2}}}, true},
		{`{"n":4,"cols":[1,3,0,2]}`, nqueens.Board{1, 3, 0, 2}.Puzzle(), true},
	} {
		wantNotationReads(t, test.text, test.want)

		var alone nqueens.Puzzle
		var outer struct{ nqueens.Puzzle }
		for target, got := range map[any]*nqueens.Puzzle{&alone: &alone, &outer: &outer.Puzzle} {
			err := json.Unmarshal([]byte(test.text), target)
			if test.refused && (err == nil || !strings.Contains(err.Error(), "notation")) {
				t.Errorf("Unmarshal(%s) into %T = %v, want an error that names notation", test.text, target, err)
			}
			if !test.refused && (err != nil || !reflect.DeepEqual(*got, test.want)) {
				t.Errorf("Unmarshal(%s) into %T = %v, %v, want %v", test.text, target, *got, err, test.want)
			}
		}
	}
}

func TestASquareNeedsBothNumbers(t *testing.T) {
	for _, text := range []string{`null`, `1`, `"b4"`, `[]`, `[1]`, `[1,null]`, `[1,2,3]`, `[1,2.5]`, `{}`, `{"Row":1}`} {
		var s nqueens.Square
		if err := json.Unmarshal([]byte(text), &s); err == nil || !strings.Contains(err.Error(), "[row, col]") {
			t.Errorf("Unmarshal(%s) = %v, %v, want an error that shows the form", text, s, err)
		}
	}
}
