// This program generates package kernel's assembly. Each function here writes
// one primitive for either instruction set; the plain Go function of the same
// name says what it computes. Run it with "go generate ./internal/count/cpu/kernel".
package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func main() {
	ConstraintExpr("!purego")
	for _, s := range []isa{avx512(), avx2()} {
		s.filter()
		s.extend()
		s.split()
		s.slice()
		s.tabulate()
		s.sieve()
		s.scan()
		s.match()
		if !s.pext {
			s.withPEXT().sieve()
			s.withPEXT().scan()
			s.withPEXT().match()
		}
		s.unpack()
		s.add()
		if !s.wide {
			s.interleave()
			s.dot()
		}
	}
	Generate()
}

func number(name string) reg.Register { return Load(Param(name), GP64()) }
func base(name string) reg.Register   { return Load(Param(name).Base(), GP64()) }
func length(name string) reg.Register { return Load(Param(name).Len(), GP64()) }

func at(pointer reg.Register, offset int) Mem { return Mem{Base: pointer, Disp: offset} }

func indexed(pointer, index reg.Register, scale uint8) Mem {
	return Mem{Base: pointer, Index: index, Scale: scale}
}

func constant(value uint64) reg.GPVirtual {
	r := GP64()
	MOVQ(U64(value), r)
	return r
}

func copyOf(from Op) reg.GPVirtual {
	r := GP64()
	MOVQ(from, r)
	return r
}

// local returns a place on the stack that holds value.
func local(value reg.Register) Mem {
	place := AllocLocal(8)
	MOVQ(value, place)
	return place
}

// end returns the address just past the named slice, which starts at start.
func end(name string, start reg.Register, size uint8) reg.Register {
	r := length(name)
	LEAQ(indexed(start, r, size), r)
	return r
}

func finish() {
	VZEROUPPER()
	RET()
}

// repeat runs body the given number of times, as a loop.
func repeat(label string, times int, body func()) {
	left := constant(uint64(times))
	Label(label)
	body()
	DECQ(left)
	JNZ(LabelRef(label))
}
