package checkpoint

import (
	"bytes"
	"context"
	"io"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/nqueens/nqueens/internal/testkit"
)

// specimen has one line of each kind. Its checksums come from Python's zlib.crc32.
const specimen = `nqueens checkpoint format=1 n=20 plan=1 fingerprint=0123456789abcdef tasks=345 55a3de77
run 2026-01-02T03:04:05.678Z part=2/8 release=v1.0.0 7b558808
17 18446744073709551615 avx512 f30c1442
0 0 go node7-4242-k3xq 2a319b19
time 2026-01-02T03:04:06.000Z cost=777 05680795
`

var (
	specimenID      = Identity{N: 20, PlanVersion: 1, Fingerprint: "0123456789abcdef", Tasks: 345}
	specimenRecords = []Record{
		{Task: 17, Count: math.MaxUint64, Kernel: "avx512"},
		{Kernel: "go", Worker: "node7-4242-k3xq"},
	}
	specimenStart = time.Date(2026, 1, 2, 3, 4, 5, 678e6, time.UTC)
)

func scanText(text string) (s *scanner, records []Record, err error) {
	s, err = newScanner(decoded(strings.NewReader(text)))
	if err != nil {
		return nil, nil, err
	}
	err = s.each(context.Background(), func(e *entry) error {
		if e.kind == recordEntry {
			records = append(records, e.Record)
		}
		return nil
	})
	return s, records, err
}

func withChecksum(text string) string { return string(specimenID.checksum().line([]byte(text))) }

func TestFormat1IsWrittenAsSpecified(t *testing.T) {
	got := string(specimenID.header()) +
		withChecksum(string(Run{Began: specimenStart.In(time.FixedZone("", 3600)), Part: Part{2, 8}, Release: "v1.0.0"}.text())) +
		withChecksum(string(specimenRecords[0].text())) +
		withChecksum(string(specimenRecords[1].text())) +
		withChecksum(string(timeText(specimenStart.Add(322*time.Millisecond), 777)))
	if got != specimen {
		t.Errorf("wrote\n%swant\n%s", got, specimen)
	}
}

func TestHarmlessChangesReadTheSame(t *testing.T) {
	for name, text := range map[string]string{
		"as written":       specimen,
		"CRLF":             strings.ReplaceAll(specimen, "\n", "\r\n"),
		"byte order mark":  "\ufeff" + specimen,
		"UTF-16":           "\xff\xfe" + strings.Join(strings.Split(specimen, ""), "\x00") + "\x00",
		"no final newline": strings.TrimSuffix(specimen, "\n"),
		"blank lines":      "\n" + strings.ReplaceAll(specimen, "\n", "\n\n"),
		"padded lines":     strings.ReplaceAll(specimen, "\n", " \t\n  "),
		"words of a later release": specimen + withChecksum("run 2027-01-01T00:00:00Z part=1/1 release=v2 host=a") +
			withChecksum("time 2027-01-01T00:00:01Z load=3"),
	} {
		s, records, err := scanText(text)
		if err != nil || s.id != specimenID || s.torn || !slices.Equal(records, specimenRecords) {
			t.Errorf("%s: read %v, %v; want %v", name, records, err, specimenRecords)
		}
	}
}

func TestTornEndsAreDropped(t *testing.T) {
	zeros := strings.Repeat("\x00", 200_000)
	tails := []string{"1", "18 123 avx512 f30c", "18 123 av\n", "18 123 av\r\n\r\n", zeros, "18 12" + zeros}
	for _, tail := range tails {
		s, records, err := scanText(specimen + tail)
		if err != nil || !s.torn || s.sound != int64(len(specimen)) || !slices.Equal(records, specimenRecords) {
			t.Errorf("tail %.30q: read %v, %v; want a torn record after %v", tail, records, err, specimenRecords)
		}
	}
}

func TestRefusalsSayWhy(t *testing.T) {
	header, body, _ := strings.Cut(specimen, "\n")
	other := Identity{N: 21, PlanVersion: 1, Fingerprint: "f", Tasks: 345}
	for _, test := range []struct{ text, want string }{
		{"", "it is empty"},
		{"shopping list\n", "it is no checkpoint"},
		{strings.Repeat("x", 200_000), "it is no checkpoint"},
		{"\x1f\x8b\x08", "it is no checkpoint"},
		{strings.ReplaceAll(specimen, "\n", "\r"), "CR alone"},
		{"nqueens checkpoint format=2 anything\n" + body, "format 2"},
		{"nqueens checkpoint format=2\n", "format 2"},
		{header[:40], "holds no results"},
		{strings.Replace(specimen, "n=20", "n=21", 1), "header is damaged"},
		{strings.Replace(specimen, "\n17 ", "\n18 ", 1), "line 3 is damaged"},
		{header + "\n" + string(other.checksum().line([]byte("1 1 go"))) + body, "line 2 is damaged"},
		{header + "\n\x00\x00\x00" + body, "line 2 is damaged"},
		{specimen + strings.Repeat("x", 1000), "line 6 is damaged"},
		{specimen + specimen, "line 6 begins a second checkpoint"},
		{specimen + withChecksum("1 18446744073709551616 go"), "no line of format 1"},
		{specimen + withChecksum("-1 1 go"), "no line of format 1"},
		{specimen + withChecksum("1 1"), "no line of format 1"},
		{specimen + withChecksum("1 1 go \x1b[2J"), "no line of format 1"},
		{specimen + withChecksum("run 2027-01-01T00:00:00Z part=9/8"), "no line of format 1"},
		{specimen + withChecksum("run 2027-01-01T00:00:00Z"), "no line of format 1"},
		{specimen + withChecksum("run 2027-01-01T00:00:00Z part=1/1 audit seed=x"), "no line of format 1"},
		{specimen + withChecksum("time 2027-01-01T00:00:00Z cost=-1"), "no line of format 1"},
		{specimen + withChecksum("note 2027-01-01T00:00:00Z"), "no line of format 1"},
	} {
		if _, _, err := scanText(test.text); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("reading %.300q: %v, want %q", test.text, err, test.want)
		}
	}
}

func TestEveryFlippedBitIsCaught(t *testing.T) {
	lastLine := strings.LastIndex(specimen, "\ntime")
	for i := range len(specimen) {
		for bit := range 8 {
			text := []byte(specimen)
			text[i] ^= 1 << bit
			s, _, err := scanText(string(text))
			// The last newline may turn into other white space, which changes nothing.
			harmless := bytes.Equal(bytes.TrimSpace(text), bytes.TrimSpace([]byte(specimen)))
			if err == nil && !harmless && (!s.torn || i < lastLine) {
				t.Errorf("flipping bit %d of byte %d went unnoticed", bit, i)
			}
		}
	}
}

// FuzzScan feeds the scanner a whole file, and one line under a right checksum,
// which a fuzzer would never find by itself.
func FuzzScan(f *testing.F) {
	f.Add(specimen, "1 2 go")
	f.Add(specimen, "1 2 go+turned node7")
	f.Add(specimen, "run 2026-01-02T03:04:05.678Z part=1/1 release=v1 audit seed=7")
	f.Add(specimen+"18 1", "run 2026-01-02T03:04:05.678Z part=1/1")
	f.Add("\ufeff"+strings.ReplaceAll(specimen, "\n", "\r\n"), "time 2026-01-02T03:04:06Z")
	f.Fuzz(func(t *testing.T, file, line string) {
		for _, text := range []string{file, specimen + withChecksum(line)} {
			s, records, err := scanText(text)
			if err != nil {
				continue
			}
			// What a resumed count makes of the file must read as the same records and one more.
			added := Record{Task: 1, Count: 2, Kernel: "go"}
			resumed := string(testkit.Must(io.ReadAll(decoded(strings.NewReader(text)))))[:s.sound]
			if s.unterminated {
				resumed += "\n"
			}
			again, got, err := scanText(resumed + string(s.checksum.line(added.text())))
			if want := append(records, added); err != nil || again.torn || !slices.Equal(got, want) {
				t.Fatalf("after resuming %q: read %v, %v; want %v", text, got, err, want)
			}
			for _, r := range records {
				if back, ok := new(recordParser).parse(r.text()); !ok || back != r || r.Task < 0 {
					t.Fatalf("record %v reads back as %v", r, back)
				}
			}
		}
	})
}
