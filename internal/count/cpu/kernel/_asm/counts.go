package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// Counts have as many vectors as a group's counters. The i-th 128 bits of
// vector (16o+2k+e)*planes+p have 16 bits for each of the classes 16o+e,
// 16o+e+2, ..., 16o+e+14: the counters of lanes p, p+planes, ... of the
// (8i+k)-th run of 16 lanes.

var planeCounts = []int{2, 4, 8}

func (s isa) add() {
	s.function("add", "func(counters []byte, planes int, counts *byte, cells []uint8, owners *byte, intact, soon *byte) (wrapped bool)")
	cases("planes", number("planes"), planeCounts, func(planes int, label string) {
		s.mergePlanes(planes, label)
		s.transposeClasses(planes, label)
		CMPQ(number("intact"), U8(0))
		JNE(LabelRef(label + "exact"))
		s.addLanes(planes, false, label+"saturating_")
		JMP(LabelRef("saturated"))
		Label(label + "exact")
		s.addLanes(planes, true, label)
		JMP(LabelRef("check"))
	})
	Label("saturated")
	Store(constant(0).As8(), Return("wrapped"))
	finish()

	Label("check")
	intact, all := number("intact"), s.broadcast(constant(^uint64(0)))
	ones := s.load(all)
	repeat("masks", 8*lanes/s.bytes/4, func() {
		v := s.loadEach(4, func(i int) Mem { return at(intact, i*s.bytes) })
		s.and(s.apply(s.and, s.apply(s.and, v[0], v[1]), s.apply(s.and, v[2], v[3])), all, all)
		ADDQ(U32(4*s.bytes), intact)
	})
	wrapped := GP8()
	CMPQ(s.lacking(s.apply(s.xor, ones, all), ones, nil).bits, U32(1<<s.words()-1))
	SETNE(wrapped)
	Store(wrapped, Return("wrapped"))
	finish()
}

// mergePlanes trades planes for lanes, on the way from counters to counts.
func (s isa) mergePlanes(planes int, label string) {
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
		ADDQ(U32(planes*vectorBytes), from)
		ADDQ(U32(planes*vectorBytes), to)
	})
}

// transposeClasses trades runs of lanes for classes, eight by eight.
func (s isa) transposeClasses(planes int, label string) {
	counts, twoClasses := number("counts"), 2*planes*vectorBytes
	repeat(label+"sixteen", group/16, func() {
		repeat(label+"register", twoClasses/s.bytes, func() {
			place := func(i int) Mem { return at(counts, i*twoClasses) }
			s.storeEach(s.transposeRuns(s.loadEach(8, place)), place)
			ADDQ(U8(s.bytes), counts)
		})
		ADDQ(U32(7*twoClasses), counts)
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

// addLanes widens each lane's counters to bytes, and adds them to its cells.
func (s isa) addLanes(planes int, exact bool, label string) {
	counts, cells, owners, intact := number("counts"), base("cells"), number("owners"), number("intact")
	soon, classBytes := number("soon"), planes*vectorBytes
	lowBytes, mask := s.lowHalves(8), s.broadcast(constant((1<<planes-1)*0x0101_0101_0101_0101))
	repeat(label+"piece", vectorBytes/16, func() {
		repeat(label+"run", 8, func() {
			for p := range planes {
				// The even and the odd classes become the first and the last 8 lanes.
				halves := [2][]reg.VecVirtual{
					s.gather(at(counts, p*vectorBytes), 16*classBytes),
					s.gather(at(counts, p*vectorBytes+classBytes), 16*classBytes),
				}
				for i := range s.parts() {
					s.swapBits(halves[0][i], halves[1][i], 8, lowBytes)
				}
				for lane := p; lane < 16; lane += planes {
					owner := GP64()
					MOVL(at(owners, 4*lane), owner.As32())
					for i, part := range s.parts() {
						counters := halves[lane/8][i]
						if shift := (lane - p) % 8; shift > 0 {
							counters = s.apply(VPSRLW, U8(shift), counters)
						}
						if planes < 8 {
							counters = s.apply(s.and, mask, counters)
						}
						to := indexed(cells, owner, 1).Offset(part)
						if exact {
							s.addExactly(counters, to, at(intact, 8*lane+part/8))
						} else {
							s.move(s.apply(VPADDUSB, to, counters), to)
						}
					}
				}
			}
			PREFETCHT1(at(soon, 0))
			ADDQ(U8(64), soon)
			ADDQ(U8(4*16), owners)
			ADDQ(U32(8*16), intact)
			ADDQ(U32(2*classBytes), counts)
		})
		SUBQ(U32(16*classBytes-16), counts)
	})
}

// addExactly adds counters to cells, and stores a bit for each that did not wrap.
func (s isa) addExactly(counters reg.VecVirtual, cells, intact Mem) {
	sum := s.apply(VPADDB, cells, counters)
	s.move(sum, cells)
	if s.wide {
		const notLess = 5
		mask := K()
		VPCMPUB(U8(notLess), counters, sum, mask)
		KMOVQ(mask, intact)
		return
	}
	mask := GP32()
	VPMOVMSKB(s.apply(VPCMPEQB, sum, s.apply(VPMAXUB, counters, sum)), mask)
	MOVL(mask, intact)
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
