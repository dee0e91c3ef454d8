package pattern

import "testing"

func TestEachPatternMatchesItsExample(t *testing.T) {
	for pattern, example := range examples {
		if pattern.FindString(example) == "" {
			t.Errorf("%s does not match its example %q", pattern, example)
		}
	}
}
