// Package bitset is a set of small whole numbers, stored as one bit for each.
package bitset

import (
	"iter"
	"math/bits"
)

// A Set holds i if bit i%64 of word i/64 is 1. Hot loops may use the words directly.
type Set []uint64

// New returns an empty set with room for the numbers below size.
func New(size int) Set { return make(Set, (size+63)/64) }

// Has reports whether i is in the set.
func (s Set) Has(i int) bool { return s[i>>6]>>(i&63)&1 != 0 }

// Add puts i in the set, and reports whether it is new.
func (s Set) Add(i int) bool {
	before := s[i>>6]
	s[i>>6] |= 1 << (i & 63)
	return s[i>>6] != before
}

// Remove takes i out of the set.
func (s Set) Remove(i int) { s[i>>6] &^= 1 << (i & 63) }

// Missing yields the numbers below size that the set lacks, in ascending order.
func (s Set) Missing(size int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for w, word := range s[:(size+63)/64] {
			for word = ^word; word != 0; word &= word - 1 {
				if i := w*64 + bits.TrailingZeros64(word); i >= size || !yield(i) {
					return
				}
			}
		}
	}
}
