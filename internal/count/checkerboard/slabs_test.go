package checkerboard

import (
	"math"
	"math/bits"
	"testing"
)

// wordsOf lists every word of a quarter by backtracking.
func wordsOf(s *Squares, rows, cols Block) (words []uint64) {
	var place func(someRows, someCols Set, word uint64)
	place = func(someRows, someCols Set, word uint64) {
		if someRows == 0 {
			words = append(words, word)
			return
		}
		row := bits.TrailingZeros16(uint16(someRows))
		for col := range someCols.Members() {
			if queen := s.Words[2*col+cols.Parity][rows.Parity][row]; word&queen == 0 {
				place(someRows&^(1<<row), someCols&^(1<<col), word|queen)
			}
		}
	}
	for _, someRows := range rows.Sets {
		for _, someCols := range cols.Sets {
			place(someRows, someCols, 0)
		}
	}
	return words
}

func TestSlabsPartitionTheWordsAndSpareQueries(t *testing.T) {
	const n, room = 16, 5000
	p, squares := &Puzzle{N: n, Rows: 1<<n - 1, Cols: 1<<n - 1}, NewSquares(n)
	b := p.Box(Split{{Queens: 5}, {Queens: 5}})
	stored, queries := wordsOf(squares, b.StoredRows, b.StoredCols), wordsOf(squares, b.QueryRows, b.QueryCols)
	storedSample, querySample := squares.Samples(b, room)
	if ratio := storedSample.Total / float64(len(stored)); math.Abs(ratio-1) > 0.05 {
		t.Errorf("the sample says %.0f words, and there are %d", storedSample.Total, len(stored))
	}
	slabs := CutIntoSlabs(storedSample, querySample, squares.OfColor(b.Color()), room)
	owners, seen, shares := map[uint64]int{}, 0, 0.0
	for i, s := range slabs {
		own := where(stored, s.Have|s.Lack, s.Have)
		for _, word := range own {
			if owner, taken := owners[word]; taken && owner != i {
				t.Fatalf("word %b is in slabs %d and %d", word, owner, i)
			}
			owners[word] = i
		}
		if len(own) > room {
			t.Errorf("slab %d has %d words, want at most %d", i, len(own), room)
		}
		seen += len(where(queries, s.Have, 0))
		shares += Shares(slabs)[i]
	}
	for _, word := range stored {
		if _, taken := owners[word]; !taken {
			t.Fatalf("word %b is in no slab", word)
		}
	}
	if seen > len(slabs)*len(queries)/2 || math.Abs(shares-1) > 1e-9 {
		t.Errorf("%d slabs see %d of %d queries, and have shares that add up to %v", len(slabs), seen, len(queries), shares)
	}
}

func TestBothNumberingsSayWhichQueensAttack(t *testing.T) {
	for n := 1; n <= MaxN; n++ {
		for _, s := range []*Squares{NewSquares(n), NewSquares(n).ByDirection()} {
			word := func(square int) uint64 { return s.Words[square%n][square/n%2][square/n/2] }
			for a := range n * n {
				for b := range a {
					down, right, color := a/n-b/n, a%n-b%n, (a/n+a%n)%2
					if (down+right)%2 != 0 {
						continue
					}
					shared := word(a) & word(b)
					if (shared&s.Falling[color] != 0) != (down == right) || (shared&^s.Falling[color] != 0) != (down == -right) {
						t.Fatalf("n = %d: squares %d and %d share the bits %b", n, a, b, shared)
					}
				}
			}
		}
	}
}
