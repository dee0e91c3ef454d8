//go:build !purego

package kernel

import "github.com/klauspost/cpuid/v2"

//go:generate go run -C _asm . -out ../vector_amd64.s

func vectorKernels() []*Kernel {
	// AMD's cores before Zen 3, and Hygon's that derive from them, run PEXT in slow microcode.
	const zen3 = 0x19
	if !cpuid.CPU.IsVendor(cpuid.Intel) && cpuid.CPU.Family < zen3 {
		return []*Kernel{&avx512, &avx2}
	}
	return []*Kernel{&avx512, &avx2WithPEXT}
}

var avx512 = Kernel{
	Name: "avx512", needs: avx512Needs, scatteredFields: true,
	filter: filterAVX512, extend: extendAVX512, split: splitAVX512, slice: sliceAVX512,
	tabulate: tabulateAVX512, sieve: sieveAVX512, scan: scanAVX512, match: matchAVX512, unpack: unpackAVX512,
	add: addAVX512, interleave: interleaveAVX2, dot: dotAVX2,
}

func filterAVX512(dst, src []uint64, bits uint64) int
func extendAVX512(dst, src []uint64, dstEnds, srcEnds []uint32, moves []Move, squares *[16]uint64, tag,
	tagStep uint64) int
func splitAVX512(words []uint64, owners []uint32, spareWords []uint64, spareOwners []uint32, bit uint64) int
func sliceAVX512(words *[64]Vector)
func tabulateAVX512(t *tables, columns *[64]Vector, fields []field)
func sieveAVX512(t *tables, fields int, dst, queries []uint64) int
func scanAVX512(t *tables, fields int, queries []uint64, classBits, planes int, counters []Vector,
	spills []spill) (done, spilled int)
func matchAVX512(t *tables, fields int, runs []spill, queries []uint64, spills []spill) (done, spilled int)
func unpackAVX512(spills []spill, classBits int, lanes []uint64, firsts []Carry) int
func addAVX512(counters []Vector, planes int, counts *counts, cells []uint8, owners *[Lanes]uint32,
	intact *[Lanes]uint64, soon *[Lanes]uint32) (wrapped bool)

var avx2 = Kernel{
	Name: "avx2", needs: avx2Needs,
	filter: filterAVX2, extend: extendAVX2, split: splitAVX2, slice: sliceAVX2,
	tabulate: tabulateAVX2, sieve: sieveAVX2, scan: scanAVX2, match: matchAVX2, unpack: unpackAVX2,
	add: addAVX2, interleave: interleaveAVX2, dot: dotAVX2,
}

func filterAVX2(dst, src []uint64, bits uint64) int
func extendAVX2(dst, src []uint64, dstEnds, srcEnds []uint32, moves []Move, squares *[16]uint64, tag, tagStep uint64) int
func splitAVX2(words []uint64, owners []uint32, spareWords []uint64, spareOwners []uint32, bit uint64) int
func sliceAVX2(words *[64]Vector)
func tabulateAVX2(t *tables, columns *[64]Vector, fields []field)
func sieveAVX2(t *tables, fields int, dst, queries []uint64) int
func scanAVX2(t *tables, fields int, queries []uint64, classBits, planes int, counters []Vector,
	spills []spill) (done, spilled int)
func matchAVX2(t *tables, fields int, runs []spill, queries []uint64, spills []spill) (done, spilled int)
func unpackAVX2(spills []spill, classBits int, lanes []uint64, firsts []Carry) int
func addAVX2(counters []Vector, planes int, counts *counts, cells []uint8, owners *[Lanes]uint32,
	intact *[Lanes]uint64, soon *[Lanes]uint32) (wrapped bool)
func interleaveAVX2(strip []uint8, columns *[Abreast][]uint8)
func dotAVX2(a, b []uint8, links [][2]uint16) uint64

// avx2WithPEXT needs fewer instructions for a lookup, and fewer lookups, since its fields
// can skip the diagonals that do not matter to a leaf.
var avx2WithPEXT = func() Kernel {
	k := avx2
	k.scatteredFields = true
	k.sieve, k.scan, k.match = sieveAVX2PEXT, scanAVX2PEXT, matchAVX2PEXT
	return k
}()

func matchAVX2PEXT(t *tables, fields int, runs []spill, queries []uint64, spills []spill) (done, spilled int)
func sieveAVX2PEXT(t *tables, fields int, dst, queries []uint64) int
func scanAVX2PEXT(t *tables, fields int, queries []uint64, classBits, planes int, counters []Vector,
	spills []spill) (done, spilled int)
