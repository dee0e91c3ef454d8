package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	. "github.com/nqueens/nqueens/internal/count/cpu/kernel/_asm/layout"
)

// eachCell runs step on the sums and the cells, which come in whole groups, a
// register of 32-bit numbers at a time.
func (s isa) eachCell(step func(sums Mem, cells reg.VecVirtual)) {
	sums, cells := base("sums"), base("cells")
	last := end("cells", cells, 1)
	Label("group")
	for i := 0; i < Group; i += s.bytes / 4 {
		step(at(sums, 4*i), s.apply(VPMOVZXBD, at(cells, i)))
	}
	PREFETCHT0(at(cells, 2048))
	ADDQ(U32(4*Group), sums)
	ADDQ(U8(Group), cells)
	CMPQ(cells, last)
	JB(LabelRef("group"))
}

func (s isa) accumulate() {
	s.function("accumulate", "func(sums []uint32, cells []uint8, shift uint)")
	shift := XMM()
	VMOVQ(number("shift"), shift)
	s.eachCell(func(sums Mem, cells reg.VecVirtual) {
		VPSLLD(shift, cells, cells)
		VPADDD(sums, cells, cells)
		s.move(cells, sums)
	})
	finish()
}

func (s isa) dot() {
	s.function("dot", "func(sums []uint32, cells []uint8) uint64")
	even, odd := s.zero(), s.zero()
	s.eachCell(func(from Mem, cells reg.VecVirtual) {
		sums := s.load(from)
		VPADDQ(s.apply(VPMULUDQ, sums, cells), even, even)
		VPADDQ(s.apply(VPMULUDQ, s.apply(VPSRLQ, U8(32), sums), s.apply(VPSRLQ, U8(32), cells)), odd, odd)
	})
	words, total := AllocLocal(s.bytes), constant(0)
	s.move(s.apply(VPADDQ, even, odd), words)
	for i := range s.words() {
		ADDQ(words.Offset(8*i), total)
	}
	Store(total, ReturnIndex(0))
	finish()
}
