package notation_test

import (
	"bytes"
	"fmt"
	"io"
	"runtime"
	"strings"
	"testing"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/notation"
)

// constructed returns a solution of size n as cols.
func constructed(tb testing.TB, n int) []byte {
	var text bytes.Buffer
	w := notation.NewWriter(&text, notation.Cols)
	cols, err := nqueens.Construct(n)
	if err != nil || w.WriteColumns(n, cols) != nil || w.Close() != nil {
		tb.Fatalf("cannot write a solution of size %d", n)
	}
	return text.Bytes()
}

// verifyColumns does what the command verify does, and calls holding while the board is in memory.
func verifyColumns(tb testing.TB, in io.Reader, holding func()) {
	for entry, err := range notation.Scan(in, options{}) {
		cols, ok := entry.Columns()
		if err != nil || !ok {
			tb.Fatalf("not a list of columns: %v", err)
		}
		holding()
		if err := nqueens.VerifyColumns(entry.N, cols); err != nil {
			tb.Fatal(err)
		}
	}
}

func liveBytes() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

func TestColumnsTakeFourBytesAQueen(t *testing.T) {
	if testing.Short() {
		t.Skip("a large board")
	}
	const n, lookahead = 1_000_000, 4 << 20
	text := constructed(t, n)
	before, held := liveBytes(), int64(0)
	verifyColumns(t, bytes.NewReader(text), func() { held = liveBytes() - before })
	runtime.KeepAlive(text)
	if held < n || held > 4*n+lookahead {
		t.Errorf("%d queens take %d bytes, want 4 each", n, held)
	}
}

func TestAListOfSquaresIsHeldCompactly(t *testing.T) {
	const squares = 200_000
	for _, square := range []string{"[123,456],", `{"Row":123,"Col":456},`} {
		text := bytes.NewReader([]byte(`{"n":1000,"blocks":[` + strings.Repeat(square, squares)))
		before, held := liveBytes(), int64(0)
		end := readerFunc(func(buf []byte) (int, error) {
			held = liveBytes() - before
			return copy(buf, "[0,0]]}"), io.EOF
		})
		p, err := notation.ReadPuzzle(io.MultiReader(text, end), options{})
		if err != nil || len(p.Blocked) != squares+1 || held > 64*squares {
			t.Errorf("%d squares like %s take %d bytes each, %v; want at most 64", len(p.Blocked), square, held/squares, err)
		}
	}
}

type readerFunc func([]byte) (int, error)

func (read readerFunc) Read(buf []byte) (int, error) { return read(buf) }

func BenchmarkVerifyCols(b *testing.B) {
	for _, n := range []int{1e6, 1e7, 1e8} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			text := constructed(b, n)
			for b.Loop() {
				verifyColumns(b, bytes.NewReader(text), func() {})
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N)/float64(n), "ns/queen")
		})
	}
}

var fifteen = nqueens.Board{0, 2, 4, 1, 9, 11, 13, 3, 12, 8, 5, 14, 6, 10, 7}

func BenchmarkWriteBoard(b *testing.B) {
	for _, format := range textFormats {
		b.Run(string(format), func(b *testing.B) {
			w := notation.NewWriter(io.Discard, format)
			for b.Loop() {
				_ = w.WriteBoard(fifteen)
			}
		})
	}
}

func BenchmarkReadBoard(b *testing.B) {
	const boards = 10_000
	for _, format := range textFormats {
		b.Run(string(format), func(b *testing.B) {
			var text bytes.Buffer
			w := notation.NewWriter(&text, format)
			for range boards {
				_ = w.WriteBoard(fifteen)
			}
			_ = w.Close()
			for b.Loop() {
				for _, err := range notation.Scan(bytes.NewReader(text.Bytes()), options{}) {
					if err != nil {
						b.Fatal(err)
					}
				}
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N)/boards, "ns/board")
		})
	}
}
