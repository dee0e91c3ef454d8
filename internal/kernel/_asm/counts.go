package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// Counts have as many vectors as a group's counters. The i-th 128 bits of
// vector (8o+k)*planes+p have 16 bits for each of the classes 8o to 8o+7: the
// counters of lanes p, p+planes, ... of the (8i+k)-th run of 16 lanes.

var planeCounts = []int{2, 4, 8}

func (s isa) transpose() {
	s.function("transpose", "func(counts *byte, counters []byte, planes int)")
	cases("planes", number("planes"), planeCounts, func(planes int, label string) {
		classBytes := planes * vectorBytes

		Comment("Within each run of lanes, trade planes for lanes.")
		from, to, zero := base("counters"), number("counts"), s.zero()
		var masks []reg.VecVirtual
		for step := 1; step < planes; step *= 2 {
			masks = append(masks, s.lowHalves(step))
		}
		repeat(label+"class", group, func() {
			for _, part := range s.parts() {
				v := s.loadEach(planes, func(p int) Mem { return at(from, p*vectorBytes+part) })
				s.swapStages(v, 1, masks)
				s.storeEach(v, func(p int) Mem { return at(to, p*vectorBytes+part) })
				for p := range planes {
					s.move(zero, at(from, p*vectorBytes+part))
				}
			}
			ADDQ(U32(classBytes), from)
			ADDQ(U32(classBytes), to)
		})

		Comment("Trade runs of lanes for classes, eight by eight.")
		to = number("counts")
		repeat(label+"octet", group/8, func() {
			repeat(label+"register", classBytes/s.bytes, func() {
				place := func(class int) Mem { return at(to, class*classBytes) }
				s.storeEach(s.transposeRuns(s.loadEach(8, place)), place)
				ADDQ(U8(s.bytes), to)
			})
			ADDQ(U32(7*classBytes), to)
		})
		finish()
	})
}

// transposeRuns transposes the 8 × 8 matrix of 16-bit runs in each 128 bits.
func (s isa) transposeRuns(v []reg.VecVirtual) []reg.VecVirtual {
	stages := [][2]func(...Op){{VPUNPCKLWD, VPUNPCKHWD}, {VPUNPCKLDQ, VPUNPCKHDQ}, {VPUNPCKLQDQ, VPUNPCKHQDQ}}
	for stage, unpack := range stages {
		step := 1 << stage
		var next []reg.VecVirtual
		for i := range v {
			if i&step == 0 {
				next = append(next, s.apply(unpack[0], v[i+step], v[i]), s.apply(unpack[1], v[i+step], v[i]))
			}
		}
		v = next
	}
	return v
}

// eachLane runs use on each lane's counters, as 16-bit numbers, and its cells.
// It runs rest after every 128 lanes.
func (s isa) eachLane(use func(counters reg.VecVirtual, cells Mem), rest func()) {
	counts, cells, owners := number("counts"), base("cells"), number("owners")
	cases("planes", number("planes"), planeCounts, func(planes int, label string) {
		classBytes := planes * vectorBytes
		mask := s.broadcast(constant((1<<planes - 1) * 0x0001_0001_0001_0001))
		repeat(label+"piece", vectorBytes/16, func() {
			repeat(label+"run", 8, func() {
				for p := range planes {
					v := s.gather(at(counts, p*vectorBytes), 8*classBytes)
					for shift := 0; shift < 16; shift += planes {
						owner := GP64()
						MOVL(at(owners, 4*(shift+p)), owner.As32())
						for i, part := range s.parts() {
							counters := v[i]
							if shift > 0 {
								counters = s.apply(VPSRLW, U8(shift), counters)
							}
							if shift+planes < 16 {
								counters = s.apply(s.and, mask, counters)
							}
							use(counters, indexed(cells, owner, 2).Offset(part))
						}
					}
				}
				ADDQ(U8(4*16), owners)
				ADDQ(U32(classBytes), counts)
			})
			SUBQ(U32(8*classBytes-16), counts)
			rest()
		})
		JMP(LabelRef("done"))
	})
	Label("done")
}

// gather returns a 512-bit vector of four 128-bit pieces that lie stride apart.
func (s isa) gather(first Mem, stride int) (parts []reg.VecVirtual) {
	for _, part := range s.parts() {
		v := s.register()
		piece := func(i int) Mem { return first.Offset((part/16 + i) * stride) }
		if s.wide {
			VBROADCASTI32X4(piece(0), v)
			for i := 1; i < 4; i++ {
				VINSERTI32X4(U8(i), piece(i), v, v)
			}
		} else {
			VBROADCASTI128(piece(0), v)
			VINSERTI128(U8(1), piece(1), v, v)
		}
		parts = append(parts, v)
	}
	return parts
}

func (s isa) add() {
	s.function("add", "func(counts *byte, planes int, cells []uint16, owners *byte) (overflow bool)")
	seen := [2]reg.VecVirtual{s.zero(), s.zero()}
	s.eachLane(func(counters reg.VecVirtual, cells Mem) {
		VPADDW(cells, counters, counters)
		s.move(counters, cells)
		s.or(counters, seen[0], seen[0])
		seen[0], seen[1] = seen[1], seen[0]
	}, func() {})
	topBits, overflow := s.broadcast(constant(0x8000_8000_8000_8000)), GP8()
	CMPQ(s.lacking(s.apply(s.or, seen[0], seen[1]), topBits, nil).bits, U32(1<<s.words()-1))
	SETNE(overflow)
	Store(overflow, ReturnIndex(0))
	finish()
}

func (s isa) weigh() {
	s.function("weigh", "func(counts *byte, planes int, cells []uint16, owners *byte) uint64")
	// A pair of products is below 2²⁴, so 32 bits hold the sum of 128 lanes.
	sums, total, lowHalves := [2]reg.VecVirtual{s.zero(), s.zero()}, s.zero(), s.lowHalves(32)
	s.eachLane(func(counters reg.VecVirtual, cells Mem) {
		VPMADDWD(cells, counters, counters)
		VPADDD(counters, sums[0], sums[0])
		sums[0], sums[1] = sums[1], sums[0]
	}, func() {
		for _, sum := range sums {
			VPADDQ(s.apply(VPSRLQ, U8(32), sum), total, total)
			VPADDQ(s.apply(s.and, lowHalves, sum), total, total)
			s.xor(sum, sum, sum)
		}
	})
	words, result := AllocLocal(s.bytes), constant(0)
	s.move(total, words)
	for i := range s.words() {
		ADDQ(words.Offset(8*i), result)
	}
	Store(result, ReturnIndex(0))
	finish()
}
