package checkerboard

import (
	"math"
	"math/bits"
	"slices"
)

// A Slab is the stored words, of all classes, that have some diagonals and lack others. It is one
// branch from the top of the tree that an index of all the words would have, so it needs to see
// only the queries that avoid the diagonals which it has:
//
//	all words ─┬─ have d ─┬─ have e    sees the queries with neither d nor e
//	           │          └─ lack e    sees those without d
//	           └─ lack d ─┬─ have e    sees those without e
//	                      └─ lack e    sees them all
//
// Each word is in exactly one slab, so the cells of the slabs add up to those of the whole join.
type Slab struct {
	Have, Lack uint64
	// Stored and Queries estimate what fraction of each it gets.
	Stored, Queries float64
}

// Filled is the part of an index that a slab is cut to fill, since its size is only an estimate.
const Filled = 0.85

// CutIntoSlabs returns slabs that should each fit an index of so many words. A slab is left larger
// if none of the given diagonals tells its sampled words apart, and any slab may turn out
// larger than it seemed. A back end must then cut it further by class.
func CutIntoSlabs(stored, queries Sample, diagonals uint64, indexWords int) (slabs []Slab) {
	var cut func(have, lack uint64, inStored, inQueries []uint64)
	cut = func(have, lack uint64, inStored, inQueries []uint64) {
		s := Slab{Have: have, Lack: lack, Stored: stored.fraction(inStored), Queries: queries.fraction(inQueries)}
		var d uint64
		if s.Stored*stored.Total > Filled*float64(indexWords) {
			d = busiestDiagonal(inStored, inQueries, diagonals)
		}
		if d == 0 {
			slabs = append(slabs, s)
			return
		}
		cut(have|d, lack, where(inStored, d, d), where(inQueries, d, 0))
		cut(have, lack|d, where(inStored, d, 0), inQueries)
	}
	cut(0, 0, stored.Words, queries.Words)
	return slabs
}

// busiestDiagonal returns the one of some diagonals on which the most pairs of a stored word and a
// query meet. It considers only those that some stored words have and some lack, and returns 0 if there is none.
func busiestDiagonal(stored, queries []uint64, diagonals uint64) (best uint64) {
	inQueries := Frequencies(queries)
	most := 0
	for bit, count := range Frequencies(stored) {
		if pairs := count * (inQueries[bit] + 1); pairs > most && count < len(stored) && diagonals>>bit&1 != 0 {
			best = 1 << bit
			most = pairs
		}
	}
	return best
}

// Frequencies returns how many of the words have each bit.
func Frequencies(words []uint64) (counts [64]int) {
	for _, word := range words {
		for ; word != 0; word &= word - 1 {
			counts[bits.TrailingZeros64(word)]++
		}
	}
	return counts
}

// where returns the words whose bits under a mask have the given value.
func where(words []uint64, mask, value uint64) []uint64 {
	return slices.DeleteFunc(slices.Clone(words), func(word uint64) bool { return word&mask != value })
}

// Shares estimates what fraction of a join's time each slab takes. Most of the time goes to the queries,
// whose scans grow as the square root of the stored words. The rest goes to the stored words alone.
func Shares(slabs []Slab) []float64 {
	const forQueries = 0.7
	var scans, stored float64
	for _, s := range slabs {
		scans += s.Queries * math.Sqrt(s.Stored)
		stored += s.Stored
	}
	shares := make([]float64, len(slabs))
	for i, s := range slabs {
		shares[i] = forQueries*s.Queries*math.Sqrt(s.Stored)/scans + (1-forQueries)*s.Stored/stored
	}
	return shares
}
