package lesson

import (
	"encoding/json"
	"slices"
	"testing"

	"github.com/nqueens/nqueens/textbook"
)

func events(t *testing.T, name string, n int) (all []Event) {
	a, err := textbook.Lookup(name)
	if err != nil {
		t.Fatal(err)
	}
	for step, err := range a.Steps(t.Context(), n) {
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, Describe(uint64(len(all)+1), step))
	}
	return all
}

func TestEveryFailureHasATrueReason(t *testing.T) {
	for _, a := range textbook.Algorithms() {
		failures := 0
		for _, e := range events(t, a.Name(), 4) {
			if failed := e.Safe != nil && !*e.Safe; failed != (e.Attack != nil) {
				t.Fatalf("%s: %+v", a.Name(), e)
			} else if !failed {
				continue
			}
			failures++
			queen, target := e.Attack.Queen, e.Attack.Target
			rows, cols := target.Row-queen.Row, target.Col-queen.Col
			onLine := map[string]bool{"row": rows == 0, "column": cols == 0, "diagonal": rows == cols,
				"anti-diagonal": rows == -cols}
			wasTried := e.Square != nil && *e.Square == target || e.Square == nil && slices.Contains(e.Queens, target)
			if queen == target || !onLine[e.Attack.Along] || !wasTried || !slices.Contains(e.Queens, queen) {
				t.Fatalf("%s: %s", a.Name(), e.Sentence())
			}
		}
		if (failures == 0) != (a.Name() == "shift") {
			t.Errorf("%s: %d tries fail", a.Name(), failures)
		}
	}
}

// The scan of backtrack stops at the queen that is named, so the row of that
// queen tells how many were compared.
func TestAttackerIsWhereTheScanStops(t *testing.T) {
	compared := 0
	for _, e := range events(t, "backtrack", 8) {
		if e.Attack != nil {
			compared += e.Attack.Queen.Row + 1
		} else if e.Kind == "try" {
			compared += len(e.Queens)
		}
	}
	if compared != 46752 {
		t.Errorf("the attackers imply %d comparisons, want 46752", compared)
	}
}

func TestEventsCanBeKept(t *testing.T) {
	e := events(t, "attack-map", 4)[3]
	e.Line = 0 // it moves with the source, and package textbook tests it
	got, err := json.Marshal(e)
	const want = `{"step":4,"kind":"try","square":[1,1],"safe":false,"attack":{"queen":[0,0],"target":[1,1],"along":"diagonal"},` +
		`"queens":[[0,0]],"state":{"attacked":["0111","1100","1010","1001"]},"line":0,` +
		`"tries":"3","placements":"1","solutions":"0","work":"44"}`
	if err != nil || string(got) != want {
		t.Errorf("got %s, %v\nwant %s", got, err, want)
	}
}

// These two look up the column, then the diagonal, then the anti-diagonal, so the
// line that is named tells how many lookups a try took.
func TestAttackIsWhereTheLookupsStop(t *testing.T) {
	lookups := map[string]uint64{"column": 1, "diagonal": 2, "anti-diagonal": 3}
	for _, name := range []string{"arrays", "bitset"} {
		all := events(t, name, 6)
		for i, e := range all {
			if e.Attack != nil && e.Work-all[i-1].Work != lookups[e.Attack.Along] {
				t.Fatalf("%s: %q took %d lookups", name, e.Sentence(), e.Work-all[i-1].Work)
			}
		}
	}
}

func TestDeadEndsAreUndoneAtOnce(t *testing.T) {
	for name, wantColumns := range map[string]bool{"forward-checking": false, "dancing-links": true} {
		all, columns := events(t, name, 7), false
		for i, e := range all {
			if e.Kind == "place" && (e.DeadEnd != nil) != (all[i+1].Kind == "undo") {
				t.Fatalf("%s: %q is followed by %q", name, e.Sentence(), all[i+1].Sentence())
			}
			if (e.Kind == "try") != (e.Choice != nil && e.Choice.Squares > 0) {
				t.Fatalf("%s: %q has the choice %+v", name, e.Sentence(), e.Choice)
			}
			columns = columns || e.Choice != nil && e.Choice.Along == "column"
		}
		if columns != wantColumns {
			t.Errorf("%s chooses columns: %t, want %t", name, columns, wantColumns)
		}
	}
}
