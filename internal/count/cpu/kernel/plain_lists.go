package kernel

// plain is the kernel for every CPU, and the specification of the others.
var plain = Kernel{
	Name:   "go",
	filter: filterGo, extend: extendGo, split: splitGo, slice: sliceGo,
	tabulate: tabulateGo, sieve: sieveGo, scan: scanGo, match: matchGo, unpack: unpackGo,
	add: addGo, interleave: interleaveGo, dot: dotGo,
}

// oneIf compiles to no branch. The loops here write every word and advance only
// past those that they keep, since a branch would often be mispredicted.
func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

// filterGo copies the words that have none of bits, and returns their number.
func filterGo(dst, src []uint64, bits uint64) int {
	kept := 0
	for _, word := range src {
		dst[kept] = word
		kept += oneIf(word&bits == 0)
	}
	return kept
}

// extendGo is [Kernel.Extend], with dstEnds counted from the start of dst.
func extendGo(dst, src []uint64, dstEnds, srcEnds []uint32, moves []Move, squares *[16]uint64, tag, tagStep uint64) int {
	made := 0
	each := len(moves) / len(dstEnds)
	for list := range dstEnds {
		for _, move := range moves[list*each:][:each] {
			queen := squares[move.Line]
			for _, word := range src[srcEnds[move.List]:srcEnds[move.List+1]] {
				dst[made] = word | queen | tag
				made += oneIf(word&queen == 0)
			}
		}
		dstEnds[list] = uint32(made)
		tag += tagStep
	}
	return made
}

// splitGo moves the words that have bit to the front and the others to spare,
// each with its owner and in order. It returns the number in front.
func splitGo(words []uint64, owners []uint32, spareWords []uint64, spareOwners []uint32, bit uint64) int {
	with := 0
	for i, word := range words {
		owner := owners[i]
		words[with], owners[with] = word, owner
		spareWords[i-with], spareOwners[i-with] = word, owner
		with += oneIf(word&bit != 0)
	}
	return with
}

// sliceGo transposes eight 64 × 64 bit matrices: bit b of words[i][j] trades
// places with bit i of words[b][j].
func sliceGo(words *[64]Vector) {
	for step, mask := uint(32), uint64(1<<32-1); step > 0; step, mask = step/2, mask^mask<<(step/2) {
		for i := uint(0); i < 64; i = (i + step + 1) &^ step {
			a, b := &words[i], &words[i+step]
			for j := range a {
				a[j], b[j] = swapBits(a[j], b[j], step%64, mask)
			}
		}
	}
}

// swapBits trades the bits mask<<shift of a for the bits mask of b.
func swapBits(a, b uint64, shift uint, mask uint64) (uint64, uint64) {
	differ := (a>>shift ^ b) & mask
	return a ^ differ<<shift, b ^ differ
}
