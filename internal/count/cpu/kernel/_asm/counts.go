package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	. "github.com/nqueens/nqueens/internal/count/cpu/kernel/_asm/layout"
)

// Scan leaves the counters of a class merged: vector p has, in each byte, the whole counters
// of the byte's lanes p, p+planes, ... side by side. Add then has to transpose bytes.
//
// Counts are the state halfway through that. The i-th 128 bits of vector (8o+k)*planes+p
// have bytes 16i+2k and 16i+2k+1 of the merged vectors p, each for the classes 8o to 8o+7.

var planeCounts = []int{2, 4, 8}

func (s isa) add() {
	s.function("add", "func(counters []byte, planes int, counts *byte, cells []uint8, owners *byte, intact, "+
		"soon *byte) (wrapped bool)")
	wrapped := constant(0)
	cases("planes", number("planes"), planeCounts, func(planes int, label string) {
		s.transposeClasses(planes, label)
		CMPQ(number("intact"), U8(0))
		JNE(LabelRef(label + "exact"))
		s.addLanes(planes, nil, label+"saturating_")
		Label(label + "exact")
		s.addLanes(planes, wrapped, label)
	})
	Label("done")
	Store(wrapped.As8(), Return("wrapped"))
	finish()
}

// transposeClasses moves the counters to counts, eight classes at a time, and empties them.
func (s isa) transposeClasses(planes int, label string) {
	from, to, zero, classBytes := base("counters"), number("counts"), s.zero(), planes*VectorBytes
	repeat(label+"eight", Group/8, func() {
		repeat(label+"register", classBytes/s.bytes, func() {
			v := s.loadEach(8, func(i int) Mem { return at(from, i*classBytes) })
			for i := range v {
				s.move(zero, at(from, i*classBytes))
			}
			s.storeEach(s.transposeBytes(v), func(i int) Mem { return at(to, i*classBytes) })
			ADDQ(U8(s.bytes), from)
			ADDQ(U8(s.bytes), to)
		})
		ADDQ(U32(7*classBytes), from)
		ADDQ(U32(7*classBytes), to)
	})
}

// transposeBytes transposes the 8 × 16 matrix of bytes that eight registers have in each 128 bits.
func (s isa) transposeBytes(v []reg.VecVirtual) []reg.VecVirtual {
	stages := [][2]func(...Op){{VPUNPCKLBW, VPUNPCKHBW}, {VPUNPCKLWD, VPUNPCKHWD}, {VPUNPCKLDQ, VPUNPCKHDQ}}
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

// addLanes widens each lane's counters to bytes, and adds them to its cells. If wrapped is nil,
// the cells saturate. Otherwise they wrap around, and wrapped is set to 1 if one does.
func (s isa) addLanes(planes int, wrapped reg.GPVirtual, label string) {
	counts, cells, owners, intact := number("counts"), base("cells"), number("owners"), number("intact")
	var rare []func() // code that is seldom run, which is kept out of the loop
	soon, classBytes := number("soon"), planes*VectorBytes
	zero, mask := s.zero(), s.broadcast(constant((1<<planes-1)*0x0101_0101_0101_0101))
	repeat(label+"piece", VectorBytes/16, func() {
		repeat(label+"run", 8, func() {
			for p := range planes {
				even := s.gather(at(counts, p*VectorBytes), 16*classBytes)
				odd := s.gather(at(counts, p*VectorBytes+8*classBytes), 16*classBytes)
				// The last stage of the transposition gives all 64 classes of the first 8 lanes, and of the last 8.
				var halves [2][]reg.VecVirtual
				for i := range s.parts() {
					halves[0] = append(halves[0], s.apply(VPUNPCKLQDQ, odd[i], even[i]))
					halves[1] = append(halves[1], s.apply(VPUNPCKHQDQ, odd[i], even[i]))
				}
				var excess []reg.VecVirtual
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
						if wrapped == nil {
							s.move(s.apply(VPADDUSB, to, counters), to)
							continue
						}
						// A cell has wrapped around if it is now less than what was added to it.
						sum := s.apply(VPADDB, to, counters)
						s.move(sum, to)
						excess = append(excess, s.apply(VPSUBUSB, sum, counters))
					}
					if len(excess) == 2*len(s.parts()) { // One test serves two lanes.
						places := []Mem{at(intact, 8*(lane-planes)), at(intact, 8*lane)}
						rare = append(rare, s.noteWraps(excess, places, wrapped, zero, fmt.Sprint(label, "wrap", lane)))
						excess = nil
					}
				}
			}
			PREFETCHT1(at(soon, 0))
			ADDQ(U8(64), soon)
			ADDQ(U8(4*16), owners)
			ADDQ(U32(8*16), intact)
			ADDQ(U32(classBytes), counts)
		})
		SUBQ(U32(8*classBytes-16), counts)
	})
	JMP(LabelRef("done"))
	for _, write := range rare {
		write()
	}
}

// noteWraps branches if some byte of excess is not 0. It returns a function that writes the code
// for that case, which stores in each lane's place a bit for each of its bytes that is 0.
func (s isa) noteWraps(
	excess []reg.VecVirtual, places []Mem, wrapped reg.GPVirtual, zero reg.VecVirtual, label string,
) func() {
	s.testEmpty(excess, zero)
	JCC(LabelRef(label))
	Label(label + "_noted")
	return func() {
		Label(label)
		for i, v := range excess {
			place := places[i/len(s.parts())].Offset(s.parts()[i%len(s.parts())] / 8)
			if s.wide {
				mask := K()
				VPTESTNMB(v, v, mask)
				KMOVQ(mask, place)
			} else {
				mask := GP32()
				VPMOVMSKB(s.apply(VPCMPEQB, zero, v), mask)
				MOVL(mask, place)
			}
		}
		MOVQ(U32(1), wrapped)
		JMP(LabelRef(label + "_noted"))
	}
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
