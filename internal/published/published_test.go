package published

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/nqueens/nqueens/internal/testkit"
)

func TestCountsAreThoseOfTheOEIS(t *testing.T) {
	table := strings.TrimSpace(string(testkit.Must(os.ReadFile(testkit.DataFile(t, "known-counts.tsv")))))
	rows := strings.Split(table, "\n")[1:]
	for _, row := range rows[:FirstClaim] {
		fields := strings.Fields(strings.ReplaceAll(row, "-", "<nil>"))
		got, _ := Lookup(testkit.Must(strconv.Atoi(fields[0])))
		if fmt.Sprint(got.Total) != fields[1] || fmt.Sprint(got.Unique) != fields[2] || got.IsClaim {
			t.Errorf("Lookup(%s) = %v, want %s and %s", fields[0], got, fields[1], fields[2])
		}
	}
}

func TestLookup(t *testing.T) {
	for n, want := range map[int]string{
		-1: "{<nil> <nil> false} false",
		0:  "{1 <nil> false} true",
		8:  "{92 12 false} true",
		28: "{2564269152506723832 <nil> true} true",
		29: "{28898919943828158328 <nil> true} true",
		30: "{<nil> <nil> false} false",
	} {
		if earlier, ok := Lookup(n); ok {
			earlier.Total.SetInt64(-1) // This must not change what the next caller gets.
		}
		if got := fmt.Sprint(Lookup(n)); got != want {
			t.Errorf("Lookup(%d) = %s, want %s", n, got, want)
		}
	}
}
