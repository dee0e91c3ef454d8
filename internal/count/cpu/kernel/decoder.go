package kernel

import (
	"math/bits"
	"slices"
)

// A decoder turns spills into a carry for each of their lanes.
type decoder struct {
	lanes  [maxSpills*len(Vector{}) + Slack]uint64
	firsts [maxSpills*len(Vector{}) + Slack]Carry
	found  []Carry
}

const maxSpills = 2 * MaxRun

// carries takes a query's class from its top classBits bits. The result is valid until the next call.
// A branch on the number of lanes would often be mispredicted. So it takes one lane from
// every part that has any, and then goes round again.
func (d *decoder) carries(k *Kernel, spills []spill, classBits int) []Carry {
	if len(spills) == 0 {
		return nil
	}
	found := d.found[:0]
	for left := k.unpack(spills, classBits, d.lanes[:], d.firsts[:]); left > 0; {
		found = slices.Grow(found, left)[:len(found)+left]
		left = takeLowest(found[len(found)-left:], d.lanes[:], d.firsts[:])
	}
	d.found = found
	return found
}

// takeLowest fills found with the lowest lane of as many words, and keeps the words that have more.
func takeLowest(found []Carry, lanes []uint64, firsts []Carry) (left int) {
	lanes, firsts = lanes[:len(found)], firsts[:len(found)]
	for i, word := range lanes {
		first := firsts[i]
		found[i] = first + Carry(bits.TrailingZeros64(word|1<<63))
		word &= word - 1
		lanes[left], firsts[left] = word, first
		left += oneIf(word != 0)
	}
	return left
}
