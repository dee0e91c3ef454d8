package checkerboard

import (
	"math/rand/v2"
	"slices"
)

// A Sample is some random words of a quarter, each of which was as likely to be drawn as any other.
// It decides how work is cut, and so affects only time and memory.
type Sample struct {
	Words []uint64
	Total float64 // an estimate of how many words the quarter has
}

// fraction estimates what part of all the words are like some of the sample. Adding 1 keeps
// a part that the sample misses from seeming to be empty.
func (s Sample) fraction(some []uint64) float64 {
	return float64(len(some)+1) / float64(len(s.Words)+1)
}

// Keep returns the sample of the part of the words that keep returns. Keep may overwrite its argument.
func (s Sample) Keep(keep func(words []uint64) []uint64) Sample {
	kept := keep(slices.Clone(s.Words))
	return Sample{kept, s.Total * s.fraction(kept)}
}

// Samples draws from both quarters of a box, enough to cut it for an index of so many words.
// It draws the same words every time.
func (s *Squares) Samples(b Box, indexWords int) (stored, queries Sample) {
	const forEachIndex, most = 1000, 16_000
	size := min(forEachIndex*DivideUp(b.StoredWords(), max(indexWords, 1)), most)
	return s.sample(b.StoredRows, b.StoredCols, size), s.sample(b.QueryRows, b.QueryCols, size)
}

// sample places rooks at random on random classes, and keeps the placements that suit queens too.
func (s *Squares) sample(rows, cols Block, size int) (sample Sample) {
	rooks := float64(len(rows.Sets) * len(cols.Sets))
	for k := range rows.Queens() {
		rooks *= float64(k + 1)
	}
	// A puzzle may have hardly any placements. The larger limit takes about a tenth of a second.
	mostTries := int(min(rooks, 1<<21))
	lines := func(b Block) (lists [][]int) {
		for _, set := range b.Sets {
			lists = append(lists, slices.Collect(set.Members()))
		}
		return lists
	}
	rowLists, colLists := lines(rows), lines(cols)
	random := rand.New(rand.NewPCG(1, 1))
	tries := 0
	for ; len(sample.Words) < size && tries < mostTries; tries++ {
		someRows, someCols := rowLists[random.IntN(len(rowLists))], colLists[random.IntN(len(colLists))]
		var word uint64
		placed := 0
		for ; placed < len(someRows); placed++ {
			other := placed + random.IntN(len(someRows)-placed)
			someRows[placed], someRows[other] = someRows[other], someRows[placed]
			row, col := someRows[placed], 2*someCols[placed]+cols.Parity
			queen := s.Words[col][rows.Parity][row]
			if word&queen != 0 || s.Forbidden[col][rows.Parity]>>row&1 != 0 {
				break
			}
			word |= queen
		}
		if placed == len(someRows) {
			sample.Words = append(sample.Words, word)
		}
	}
	sample.Total = rooks * float64(len(sample.Words)) / float64(tries)
	return sample
}
