//go:build !purego

package kernel

func vectorKernels() []*Kernel { return []*Kernel{&neon} }

// neon starts as a copy of plain, so a primitive that has no assembly runs in Go.
var neon = func() Kernel {
	k := plain
	k.Name, k.needs = "neon", neonNeeds
	k.filter, k.extend, k.split, k.slice = filterNEON, extendNEON, splitNEON, sliceNEON
	k.tabulate, k.sieve, k.scan = tabulateNEON, sieveNEON, scanNEON
	k.add, k.interleave, k.dot = addNEON, interleaveNEON, dotNEON
	return k
}()

// The generator finds arguments and results by the names that they have here.

func filterNEON(dst, src []uint64, bits uint64) (kept int)
func extendNEON(dst, src []uint64, dstEnds, srcEnds []uint32, moves []Move, squares *[16]uint64,
	tag, tagStep uint64) (made int)
func splitNEON(words []uint64, owners []uint32, spareWords []uint64, spareOwners []uint32, bit uint64) (with int)
func sliceNEON(words *[64]Vector)
func tabulateNEON(t *tables, columns *[64]Vector, fields []field)
func sieveNEON(t *tables, fields int, dst, queries []uint64) (kept int)
func scanNEON(t *tables, fields int, queries []uint64, classBits, planes int, counters []Vector,
	spills []spill) (done, spilled int)
func addNEON(counters []Vector, planes int, counts *counts, cells []uint8, owners *[Lanes]uint32,
	intact *[Lanes]uint64, soon *[Lanes]uint32) (wrapped bool)
func interleaveNEON(strip []uint8, columns *[Abreast][]uint8)
func dotNEON(a, b []uint8, links [][2]uint16) (total uint64)
