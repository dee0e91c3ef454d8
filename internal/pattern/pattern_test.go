package pattern

import "testing"

func TestEachPatternMatchesItsExample(t *testing.T) {
	for compiled, example := range examples {
		if compiled.FindString(example) == "" {
			t.Errorf("%s does not match its example %q", compiled, example)
		}
	}
}
