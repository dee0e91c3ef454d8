package bugs

import (
	"slices"
	"strings"
	"testing"

	"github.com/nqueens/nqueens/internal/message"
)

// parse reads a diagnosis such as "alias+mirror no-undo+mirror".
func parse(text string) (d Diagnosis) {
	for explanation := range strings.FieldsSeq(text) {
		isOther := func(c Cause) bool { return !slices.Contains(strings.Split(explanation, "+"), c.Name) }
		d = append(d, slices.DeleteFunc(slices.Clone(Causes), isOther))
	}
	return d
}

func TestExplain(t *testing.T) {
	results := []Result{{N: 3}, {N: 1, Total: 1}, {N: 2}}
	for diagnosis, parts := range map[string][]string{
		"mirror":                      {"for n = 1 to 3, its totals are exactly those of a search with this bug:\n  mirror: Half"},
		"alias no-undo":               {"one of these bugs:\n  - alias: ", "\n  - no-undo: ", "cannot tell these apart"},
		"alias+mirror":                {"two bugs:\n  1. alias: ", "\n  2. mirror: "},
		"alias+mirror no-undo+mirror": {"two bugs:\n  1. mirror: ", "\n  2. and one of these:\n     - alias: ", "\n     - no-undo: "},
		"alias+mirror no-undo+mirror alias+same-list": {"pairs of bugs:\n  - alias and mirror\n  - no-undo and mirror\n"},
	} {
		d := parse(diagnosis)
		english, chinese := d.Explain("", results), d.Explain(message.Chinese, results)
		for _, part := range parts {
			if !strings.Contains(english, part) {
				t.Errorf("%s lacks %q:\n%s", diagnosis, part, english)
			}
		}
		for _, cause := range slices.Concat(d...) {
			if count := strings.Count(english, string(cause.Summary)); count != 1 {
				t.Errorf("%s explains %s %d times, want once", diagnosis, cause.Name, count)
			}
		}
		for _, word := range []string{"bug", "these", " are", " to ", " and ", "wrong", "%!"} {
			if strings.Contains(chinese, word) {
				t.Errorf("the Chinese of %s has %q:\n%s", diagnosis, word, chinese)
			}
		}
	}
	if got := Diagnosis(nil).Explain("", results); got != "" {
		t.Errorf("an empty diagnosis is explained as %q", got)
	}
}

func TestZerosAreExplainedWithCare(t *testing.T) {
	got := parse("short-loop").Explain("", []Result{{N: 4}, {N: 6}, {N: 8}})
	if !strings.HasPrefix(got, "for n = 4, 6, 8, its results are") || !strings.Contains(got, "for any other reason") {
		t.Errorf("got:\n%s", got)
	}
}

func TestEveryCauseIsTranslated(t *testing.T) {
	for _, cause := range Causes {
		for _, phrase := range []message.Phrase{cause.Summary, cause.Effect, cause.LookFor} {
			if message.Chinese.Text(phrase) == string(phrase) {
				t.Errorf("the catalog lacks %q", phrase)
			}
		}
	}
}
