package cli

import (
	"testing"
	"time"

	"github.com/nqueens/nqueens/internal/lesson"
)

func TestComparisonFitsTheTerminal(t *testing.T) {
	c := lesson.Comparison{Rows: []lesson.Row{
		{Algorithm: "backtrack", Status: lesson.TimedOut},
		{Algorithm: "checkerboard", Status: lesson.Done, Solutions: new(uint64(92)), Seconds: 1, Speedup: 1, Bar: 0.25},
	}}
	for width, want := range map[int]string{
		82: `
algorithm     solutions  squares tried  work    time  speed-up  time, log scale
backtrack             -              -     -       -         -  timed out after 3s
checkerboard         92              -     -  1.00 s      1.0×  ████
`,
		81: `
algorithm     solutions  squares tried  work    time  speed-up
backtrack             -              -     -       -         -
checkerboard         92              -     -  1.00 s      1.0×

algorithm     time, log scale
backtrack     timed out after 3s
checkerboard  ████
`,
	} {
		if got := "\n" + comparisonText(c, 3*time.Second, width); got != want {
			t.Errorf("in %d columns the table is%swant%s", width, got, want)
		}
	}
}

func TestShortTime(t *testing.T) {
	for seconds, want := range map[float64]string{
		1234: "1234 s", 12.34: "12.3 s", 1: "1.00 s", 0.9997: "1.00 s", 0.9994: "999 ms",
		0.09997: "100 ms", 0.0123: "12.3 ms", 1.5e-6: "1.50 µs", 250e-9: "250 ns",
	} {
		if got := shortTime(seconds); got != want {
			t.Errorf("shortTime(%g) = %q, want %q", seconds, got, want)
		}
	}
}
