package cpu

import (
	"math"
	"math/bits"
)

// A crowding gives each stored word to one of the two directions.
//
// A diagonal's weight is minus the logarithm of the chance that a query lacks it. A word's score is the
// weight of its key, which is its high half, less that of its other half. The crowding has the score
// of each pattern of each field of a word, so that a few lookups add up to the word's.
type crowding [(64 + scoreBits - 1) / scoreBits][1 << scoreBits]int16

const scoreBits = 11

// set takes the weights from how many of some queries have each bit in direction 0. A word's score in
// direction 1 is then exactly minus its score in direction 0, and so just one of the directions keeps it.
func (c *crowding) set(frequencies *[64]int, queries, direction int) {
	// A word has at most 16 diagonals in each half, so no score overflows.
	const unit, heaviest = 256, math.MaxInt16 / 17
	var weights [len(c) * scoreBits]int16
	for bit, count := range frequencies {
		bit = (bit + 32*direction) % 64
		weights[bit] = int16(min(-unit*math.Log(1-float64(count)/float64(queries+1)), heaviest))
		if bit < 32 {
			weights[bit] *= -1
		}
	}
	for field := range c {
		scores := &c[field]
		scores[0] = 0
		if field == 0 && direction == 0 {
			scores[0] = -1 // This gives a tie to direction 1.
		}
		for pattern := 1; pattern < len(scores); pattern++ {
			scores[pattern] = scores[pattern&(pattern-1)] + weights[field*scoreBits+bits.TrailingZeros(uint(pattern))]
		}
	}
}

// keep clears some bits of the words, and appends to dst those whose score is then not negative.
// Dst must have room for all of them, and may be words[:0].
func (c *crowding) keep(dst, words []uint64, without uint64) []uint64 {
	const mask = 1<<scoreBits - 1
	kept := len(dst)
	dst = dst[:kept+len(words)]
	for _, w := range words {
		w &^= without
		dst[kept] = w
		score := c[0][w&mask] + c[1][w>>scoreBits&mask] + c[2][w>>(2*scoreBits)&mask] +
			c[3][w>>(3*scoreBits)&mask] + c[4][w>>(4*scoreBits)&mask] + c[5][w>>(5*scoreBits)]
		kept += int(uint16(^score) >> 15) // The sign bit stands in for a branch.
	}
	return dst[:kept]
}
