package complete

import (
	"iter"
	"math/bits"
)

// A bitset is a set of small whole numbers.
type bitset []uint64

func newBitset(size int) bitset { return make(bitset, (size+63)/64) }

func (b bitset) has(i int) bool { return b[i>>6]>>(i&63)&1 != 0 }
func (b bitset) add(i int)      { b[i>>6] |= 1 << (i & 63) }
func (b bitset) remove(i int)   { b[i>>6] &^= 1 << (i & 63) }

// missing yields the numbers below size that b lacks, in ascending order.
func (b bitset) missing(size int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for w, word := range b[:(size+63)/64] {
			for word = ^word; word != 0; word &= word - 1 {
				if i := w*64 + bits.TrailingZeros64(word); i >= size || !yield(i) {
					return
				}
			}
		}
	}
}
