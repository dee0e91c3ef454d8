package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	. "github.com/nqueens/nqueens/internal/count/cpu/kernel/_asm/layout"
)

// A row of a strip fills only 256 bits once it is widened, so AVX-512 uses these two as they are for AVX2.

func (s isa) interleave() {
	s.function("interleave", "func(strip []byte, columns *byte)")
	dst, columns, row := base("strip"), number("columns"), constant(0)
	last := end("strip", dst, 1)
	cells := func(column int) Mem { return indexed(copyOf(at(columns, column*SliceBytes)), row, 1) }
	Label("group")
	for column := range Abreast {
		PREFETCHT0(cells(column).Offset(4 * Group))
	}
	repeat("square", Group/Abreast, func() {
		// Each register starts with 16 rows of two columns, and ends with two rows of all 16 columns.
		var v []reg.VecVirtual
		for column := range Abreast / 2 {
			both := s.register()
			VBROADCASTI128(cells(column), both)
			VINSERTI128(U8(1), cells(column+Abreast/2), both, both)
			v = append(v, both)
		}
		for i, twoRows := range s.transposeBytes(v) {
			const exchangeMiddleWords = 0b11_01_10_00
			s.move(s.apply(VPERMQ, U8(exchangeMiddleWords), twoRows), at(dst, i*s.bytes))
		}
		ADDQ(U32(Abreast*Abreast), dst)
		ADDQ(U8(Abreast), row)
	})
	CMPQ(dst, last)
	JB(LabelRef("group"))
	finish()
}

func (s isa) dot() {
	s.function("dot", "func(a, b []byte, links []uint32) uint64")
	strips, link, sums := []reg.Register{base("a"), base("b")}, base("links"), s.zero()
	last := end("links", link, 4)
	Label("link")
	var rows []Op
	for i, strip := range strips {
		row := GP64()
		MOVWQZX(at(link, 2*i), row)
		ADDQ(row, row) // An index can be scaled by 8 at most.
		rows = append(rows, s.apply(VPMOVZXBW, indexed(strip, row, Abreast/2)))
	}
	VPADDD(s.apply(VPMADDWD, rows...), sums, sums)
	ADDQ(U8(4), link)
	CMPQ(link, last)
	JB(LabelRef("link"))

	parts, total := AllocLocal(s.bytes), constant(0)
	s.move(sums, parts)
	for i := 0; i < s.bytes; i += 4 {
		part := GP64()
		MOVL(parts.Offset(i), part.As32())
		ADDQ(part, total)
	}
	Store(total, ReturnIndex(0))
	finish()
}
