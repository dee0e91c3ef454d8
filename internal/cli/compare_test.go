package cli

import "testing"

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
