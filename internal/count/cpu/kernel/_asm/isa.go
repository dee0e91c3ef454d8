package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	. "github.com/nqueens/nqueens/internal/count/cpu/kernel/_asm/layout"
)

// An isa is what differs between AVX-512 and AVX2.
type isa struct {
	name     string
	wide     bool // AVX-512
	pext     bool // Table rows are found by PEXT, rather than by a shift and a mask.
	bytes    int  // in a register
	register func() reg.VecVirtual

	move, and, andNot, or, xor func(...Op)

	// AVX2 has no compress instruction, so it looks up a permutation by mask.
	packWords, packOwners Mem
	wordTable             reg.Register // the address of packWords; see withConstants
	zeros                 reg.VecVirtual
}

func avx512() isa {
	return isa{name: "AVX512", wide: true, pext: true, bytes: 64, register: ZMM,
		move: VMOVDQU64, and: VPANDQ, andNot: VPANDNQ, or: VPORQ, xor: VPXORQ}
}

func avx2() isa {
	three := func(instruction func(a, b, c Op)) func(...Op) {
		return func(ops ...Op) { instruction(ops[0], ops[1], ops[2]) }
	}
	return isa{name: "AVX2", bytes: 32, register: YMM,
		move: func(ops ...Op) { VMOVDQU(ops[0], ops[1]) },
		and:  three(VPAND), andNot: three(VPANDN), or: three(VPOR), xor: three(VPXOR),
		packWords: packTable("packWords", 2), packOwners: packTable("packOwners", 1)}
}

// packTable lists, for each mask of four elements, the 32-bit parts of the
// chosen ones. An element has size parts.
func packTable(name string, size int) Mem {
	table := GLOBL(name, RODATA|NOPTR)
	for mask := range 16 {
		var parts [8]uint32
		next := 0
		for part := range 4 * size {
			if mask>>(part/size)&1 != 0 {
				parts[next] = uint32(part)
				next++
			}
		}
		for i := 0; i < 8; i += 2 {
			DATA(32*mask+4*i, U64(uint64(parts[i])|uint64(parts[i+1])<<32))
		}
	}
	return table
}

// withPEXT returns s for the CPUs on which that instruction is fast.
func (s isa) withPEXT() isa {
	s.name, s.pext = s.name+"PEXT", true
	return s
}

func (s isa) function(name, signature string) { TEXT(name+s.name, 0, signature) }

func (s isa) words() int { return s.bytes / 8 }

// parts returns the offset of each register's worth of a 512-bit vector.
func (s isa) parts() []int { return []int{0, 32}[:VectorBytes/s.bytes] }

// vector returns the registers for a 512-bit vector.
func (s isa) vector() (v []reg.VecVirtual) {
	for range s.parts() {
		v = append(v, s.register())
	}
	return v
}

func (s isa) load(from Op) reg.VecVirtual {
	v := s.register()
	s.move(from, v)
	return v
}

func (s isa) zero() reg.VecVirtual {
	v := s.register()
	s.xor(v, v, v)
	return v
}

// apply returns instruction's result in a new register.
func (s isa) apply(instruction func(...Op), operands ...Op) reg.VecVirtual {
	v := s.register()
	instruction(append(operands, v)...)
	return v
}

// broadcast returns a register with from in every word.
func (s isa) broadcast(from Op) reg.VecVirtual {
	if !s.wide && IsRegister(from) {
		low := XMM()
		VMOVQ(from, low)
		from = low
	}
	return s.apply(VPBROADCASTQ, from)
}

// swapBits trades the bits mask<<shift of a for the bits mask of b.
func (s isa) swapBits(a, b reg.VecVirtual, shift int, mask reg.VecVirtual) {
	down := s.apply(VPSRLQ, U8(shift), a)
	if s.wide {
		const keepWhereMask, takeWhereMask = 0xe2, 0xb8
		VPTERNLOGQ(U8(keepWhereMask), s.apply(VPSLLQ, U8(shift), b), mask, a)
		VPTERNLOGQ(U8(takeWhereMask), down, mask, b)
		return
	}
	s.xor(b, down, down)
	s.and(mask, down, down)
	s.xor(down, b, b)
	VPSLLQ(U8(shift), down, down)
	s.xor(down, a, a)
}

// lowHalves returns the mask that has runs of shift ones and shift zeros.
func (s isa) lowHalves(shift int) reg.VecVirtual {
	return s.broadcast(constant(^uint64(0) / (1<<shift + 1)))
}

// cases runs the body for whichever of values is in r.
func cases(label string, r Op, values []int, body func(value int, label string)) {
	for _, value := range values[1:] {
		CMPQ(r, U8(value))
		JEQ(LabelRef(fmt.Sprint(label, value)))
	}
	for i, value := range values {
		name := fmt.Sprint(label, value)
		if i > 0 {
			Label(name)
		}
		body(value, name+"_")
	}
}
