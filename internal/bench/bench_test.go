package bench

import (
	"fmt"
	"slices"
	"testing"

	"github.com/nqueens/nqueens/internal/testkit"
)

func TestParsePeer(t *testing.T) {
	p := testkit.Must(ParsePeer(`my counter = "./my queens{n}" --size={n} '$HOME; *'`))
	if want := []string{
		"./my queens8",
		"--size=8",
		"$HOME; *",
	}; p.Name != "my counter" ||
		!slices.Equal(p.command(8), want) {
		t.Errorf("got %q with %q, want my counter with %q", p.Name, p.command(8), want)
	}
	for text, want := range map[string]string{
		"./queens {n}":       "must be name=command",
		"=./queens":          "must be name=command",
		"mine=":              "must be name=command",
		"\x1b[2J=./queens":   "must be name=command",
		"mine='./queens":     "open quote",
		"mine=./queens | wc": "needs a shell",
		"mine=cd x; ./q":     "needs a shell",
	} {
		_, err := ParsePeer(text)
		testkit.WantError(t, err, want)
	}
}

func TestAPeerOnWindowsKeepsItsBackslashes(t *testing.T) {
	const path = `.\bin\new\queens.exe`
	p := testkit.Must(parsePeer("mine="+path+` "`+path+`" '`+path+`'`, `\`))
	if !slices.Equal(p.Command, []string{path, path, path}) {
		t.Errorf("got %q, want %q three times", p.Command, path)
	}
}

func FuzzParsePeer(f *testing.F) {
	f.Add(`a=b "c d" {n}`)
	f.Fuzz(func(t *testing.T, text string) {
		if p, err := ParsePeer(text); err == nil && (p.Name == "" || len(p.command(8)) == 0) {
			t.Errorf("ParsePeer(%q) = %q", text, p)
		}
	})
}

func TestLargestWholeNumber(t *testing.T) {
	for output, want := range map[string]string{
		"92\r\n":                            "92",
		"Result: 724\nElapsed: 1234.5 s\n":  "724",
		"N=12: 14,200 solutions, 2 threads": "14200",
		"8,92,12":                           "92",
		"12,14200":                          "14200",
		"There are 92.":                     "92",
		"00092":                             "92",
		"100000000000000000000000":          "100000000000000000000000",
		"took 0.5 s":                        "<nil>",
	} {
		if got := fmt.Sprint(largestWholeNumber([]byte(output))); got != want {
			t.Errorf("largestWholeNumber(%q) = %s, want %s", output, got, want)
		}
	}
}

func TestSummarize(t *testing.T) {
	rows := []Row{
		{Seconds: []float64{9, 1, 6}},
		{Seconds: []float64{0.1}, TimedOut: true},
		{Seconds: []float64{1, 100, 3, 1}},
	}
	summarize(rows)
	for i, want := range [][2]float64{{6, 3}, {0, 0}, {2, 1}} {
		if got := [2]float64{rows[i].Median, rows[i].Ratio}; got != want {
			t.Errorf("row %d: median and ratio %v, want %v", i, got, want)
		}
	}
}
