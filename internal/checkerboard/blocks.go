package checkerboard

import (
	"cmp"
	"slices"
)

// blockSlices returns how many slices of sets make a block. Larger blocks give
// the index more to work with, but more of their tasks are their own images,
// which the symmetries cannot shorten.
func blockSlices(n int) int {
	if n <= 22 {
		return tune("SLICES", 2)
	}
	return tune("SLICES", 4)
}

// sliceSets is the most sets in a slice: the classes that share a cache line.
const sliceSets = 32

// A cut is all the sets of one size and parity, in blocks, such that a given
// involution sends each block i onto block image[i].
type cut struct {
	blocks []block
	image  []int
}

func newCut(all block, size int, involution func(set) set) cut {
	var paired, fixed []set
	for i := range 1 << all.lines() {
		switch s := set(i); {
		case s.size() != size:
		case s == involution(s):
			fixed = append(fixed, s)
		case s < involution(s):
			paired = append(paired, s)
		}
	}
	var c cut
	for _, b := range blocksOf(all.with(paired)) {
		c.image = append(c.image, len(c.blocks)+1, len(c.blocks))
		c.blocks = append(c.blocks, b, b.mapped(involution))
	}
	for _, b := range blocksOf(all.with(fixed)) {
		c.image = append(c.image, len(c.blocks))
		c.blocks = append(c.blocks, b)
	}
	return c
}

// blocksOf cuts all into blocks of like sets, with every slice about as full.
func blocksOf(all block) []block {
	keys := make(map[set]int, len(all.sets))
	for _, s := range all.sets {
		keys[s] = likeness(all, s)
	}
	slices.SortStableFunc(all.sets, func(a, b set) int { return cmp.Compare(keys[a], keys[b]) })
	sliceCount := divideUp(len(all.sets), sliceSets)
	blocks := make([]block, divideUp(sliceCount, blockSlices(all.n)))
	start := func(i int) int { return sliceCount * i / len(blocks) * len(all.sets) / sliceCount }
	for i := range blocks {
		blocks[i] = all.with(all.sets[start(i):start(i+1)])
	}
	return blocks
}

func likeness(b block, s set) int {
	sum, squares := s.moments(b.parity)
	switch tune("KEY", 0) {
	case 1:
		return sum
	case 2:
		return int(s)
	case 3:
		return s.size()*squares - sum*sum
	}
	return squares - (b.n-1)*sum
}
