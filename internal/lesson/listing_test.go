package lesson

import (
	"strings"
	"testing"
)

// The command's tests compile and run the listings.
func TestListingsMarkEveryStepOnce(t *testing.T) {
	for _, name := range []string{"backtrack", "attack-map", "arrays", "bitset", "shift"} {
		listings := Listings(name)
		if len(listings) != 4 {
			t.Fatalf("%s has %d listings, want 4", name, len(listings))
		}
		for _, l := range listings {
			marks := 0
			for line := range strings.Lines(l.Source) {
				if stepComment.MatchString(line) {
					marks++
				}
			}
			at := l.Lines
			inOrder := 0 < at["solution"] && at["solution"] < at["try"] && at["try"] < at["place"] &&
				at["place"] < at["undo"]
			if marks != 4 || !inOrder || strings.Contains(l.Source, "b.work") || strings.Contains(l.Source, "b.try") {
				t.Errorf("%s in %s has %d marks, at %v:\n%s", name, l.Language, marks, at, l.Source)
			}
		}
	}
	if got := Listings("annealing"); got != nil {
		t.Errorf("annealing has the listings %v", got)
	}
}
