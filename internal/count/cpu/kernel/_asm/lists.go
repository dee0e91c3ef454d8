package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	. "github.com/nqueens/nqueens/internal/count/cpu/kernel/_asm/layout"
)

// A choice is some of a register's words: a bit for each, and with AVX-512 the
// same in a mask register.
type choice struct {
	bits reg.GPVirtual
	mask reg.OpmaskVirtual
}

// withConstants loads the registers that lacking and pack need, outside of any loop.
func (s isa) withConstants() isa {
	if !s.wide {
		s.zeros, s.wordTable = s.zero(), GP64()
		LEAQ(s.packWords, s.wordTable)
	}
	return s
}

// lacking chooses the words of v that have none of bits. Unless limit is nil,
// it considers only that many words.
func (s isa) lacking(v, bits reg.VecVirtual, limit reg.Register) choice {
	c := choice{bits: GP64()}
	if s.wide {
		c.mask = K()
		VPTESTNMQ(bits, v, c.mask)
		KMOVB(c.mask, c.bits.As32())
	} else {
		shared := s.apply(s.and, bits, v)
		VPCMPEQQ(s.zeros, shared, shared)
		VMOVMSKPD(shared, c.bits.As32())
	}
	// Words past the limit get packed too, but last, where they do not count.
	if limit != nil {
		BZHIQ(limit, c.bits, c.bits)
	}
	return c
}

func (s isa) others(c choice) choice {
	rest := choice{bits: copyOf(c.bits)}
	XORQ(U32(1<<s.words()-1), rest.bits)
	if s.wide {
		rest.mask = K()
		KNOTB(c.mask, rest.mask)
	}
	return rest
}

// pack returns the chosen elements of v first, and then arbitrary ones. V has words, or
// is half a register of owners.
func (s isa) pack(v reg.VecVirtual, c choice) reg.Register {
	isOwners := int(v.Size()) < s.bytes
	if s.wide {
		packed, compress := ZMM(), VPCOMPRESSQ
		if isOwners {
			packed, compress = YMM(), VPCOMPRESSD
		}
		// Zen 4 and 5 wait for the destination even when it is to be zeroed.
		s.move(v, packed)
		compress(packed, c.mask, packed)
		return packed
	}
	row := GP64()
	RORXQ(U8(64-5), c.bits, row)
	if isOwners {
		packed := XMM()
		table := GP64()
		LEAQ(s.packOwners, table)
		VPERMILPS(indexed(table, row, 1), v, packed)
		return packed
	}
	return s.apply(VPERMD, v, s.load(indexed(s.wordTable, row, 1)))
}

func count(c choice) reg.GPVirtual {
	n := GP64()
	POPCNTQ(c.bits, n)
	return n
}

// eachRegister runs step on the left words at src, a register at a time. The
// last step gets a limit, which may be 0.
func (s isa) eachRegister(label string, src, left reg.Register, step func(v reg.VecVirtual, limit reg.Register)) {
	CMPQ(left, U8(s.words()))
	JBE(LabelRef(label + "_last"))
	Label(label)
	step(s.load(at(src, 0)), nil)
	ADDQ(U8(s.bytes), src)
	SUBQ(U8(s.words()), left)
	CMPQ(left, U8(s.words()))
	JA(LabelRef(label))
	Label(label + "_last")
	step(s.load(at(src, 0)), left)
}

func (s isa) filter() {
	s.function("filter", "func(dst, src []uint64, bits uint64) int")
	dst, kept, bits := base("dst"), constant(0), s.broadcast(number("bits"))
	s = s.withConstants()
	step := func(v reg.VecVirtual, limit reg.Register) {
		keep := s.lacking(v, bits, limit)
		s.move(s.pack(v, keep), indexed(dst, kept, 8))
		ADDQ(count(keep), kept)
	}
	const unrolled = 4
	src, left := base("src"), length("src")
	JMP(LabelRef("test"))
	Label("unrolled")
	for _, v := range s.loadEach(unrolled, func(i int) Mem { return at(src, i*s.bytes) }) {
		step(v, nil)
	}
	ADDQ(U32(unrolled*s.bytes), src)
	SUBQ(U8(unrolled*s.words()), left)
	Label("test")
	CMPQ(left, U8(unrolled*s.words()))
	JA(LabelRef("unrolled"))
	s.eachRegister("words", src, left, step)
	Store(kept, ReturnIndex(0))
	finish()
}

func (s isa) extend() {
	s.function("extend", "func(dst, src []uint64, dstEnds, srcEnds []uint32, moves []uint32, squares *byte, tag, "+
		"tagStep uint64) int")
	runBytes := AllocLocal(8)
	Load(Param("moves").Len(), reg.RAX)
	XORQ(reg.RDX, reg.RDX)
	DIVQ(length("dstEnds"))
	SHLQ(U8(2), reg.RAX)
	MOVQ(reg.RAX, runBytes)

	dst, made, move, dstEnd := base("dst"), constant(0), base("moves"), base("dstEnds")
	tag, tagStep := s.broadcast(number("tag")), s.broadcast(number("tagStep"))
	lists := length("dstEnds")
	s = s.withConstants()
	Label("list")
	runEnd := copyOf(runBytes)
	ADDQ(move, runEnd)

	Label("move")
	list, line, from, left := GP64(), GP64(), GP64(), GP64()
	MOVWQZX(at(move, 2), line)
	queen := s.broadcast(indexed(number("squares"), line, 8))
	added := s.apply(s.or, queen, tag)
	MOVWQZX(at(move, 0), list)
	bounds := indexed(base("srcEnds"), list, 4)
	MOVL(bounds, from.As32())
	MOVL(bounds.Offset(4), left.As32())
	SUBQ(from, left)
	LEAQ(indexed(base("src"), from, 8), from)
	s.eachRegister("words", from, left, func(v reg.VecVirtual, limit reg.Register) {
		keep := s.lacking(v, queen, limit)
		s.or(added, v, v)
		s.move(s.pack(v, keep), indexed(dst, made, 8))
		ADDQ(count(keep), made)
	})
	ADDQ(U8(4), move)
	CMPQ(move, runEnd)
	JB(LabelRef("move"))

	MOVL(made.As32(), at(dstEnd, 0))
	ADDQ(U8(4), dstEnd)
	VPADDQ(tagStep, tag, tag)
	DECQ(lists)
	JNZ(LabelRef("list"))
	Store(made, ReturnIndex(0))
	finish()
}

func (s isa) split() {
	s.function("split", "func(words []uint64, owners []uint32, spareWords []uint64, spareOwners []uint32, "+
		"bit uint64) int")
	words, owners, spareWords, spareOwners := base("words"), base("owners"), base("spareWords"), base("spareOwners")
	i, with, without, left := constant(0), constant(0), constant(0), length("words")
	bit := s.broadcast(number("bit"))
	s = s.withConstants()

	Label("registers")
	CMPQ(left, U8(s.words()))
	JB(LabelRef("singles"))
	v, o := s.load(indexed(words, i, 8)), XMM()
	if s.wide {
		o = YMM()
	}
	VMOVDQU(indexed(owners, i, 4), o)
	send := func(c choice, words, owners reg.Register, n reg.GPVirtual) {
		s.move(s.pack(v, c), indexed(words, n, 8))
		VMOVDQU(s.pack(o, c), indexed(owners, n, 4))
		ADDQ(count(c), n)
	}
	lacking := s.lacking(v, bit, nil)
	send(lacking, spareWords, spareOwners, without)
	send(s.others(lacking), words, owners, with)
	ADDQ(U8(s.words()), i)
	SUBQ(U8(s.words()), left)
	JMP(LabelRef("registers"))

	Comment("A whole register would overwrite the words that follow ours.")
	Label("singles")
	DECQ(left)
	JS(LabelRef("done"))
	word, owner := copyOf(indexed(words, i, 8)), GP32()
	MOVL(indexed(owners, i, 4), owner)
	MOVQ(word, indexed(words, with, 8))
	MOVL(owner, indexed(owners, with, 4))
	MOVQ(word, indexed(spareWords, without, 8))
	MOVL(owner, indexed(spareOwners, without, 4))
	ANDQ(number("bit"), word)
	NEGQ(word)
	ADCQ(U8(0), with)
	INCQ(i)
	MOVQ(i, without)
	SUBQ(with, without)
	JMP(LabelRef("singles"))

	Label("done")
	Store(with, ReturnIndex(0))
	finish()
}

func (s isa) slice() {
	s.function("slice", "func(words *byte)")
	// Two passes of three stages, each on eight vectors at a time.
	for _, pass := range []struct{ stride, advance int }{{8, 1}, {1, 8}} {
		words := number("words")
		masks := []reg.VecVirtual{s.lowHalves(pass.stride), s.lowHalves(2 * pass.stride), s.lowHalves(4 * pass.stride)}
		repeat(fmt.Sprint("stride", pass.stride), 8, func() {
			for _, part := range s.parts() {
				place := func(i int) Mem { return at(words, i*pass.stride*VectorBytes+part) }
				v := s.loadEach(8, place)
				s.swapStages(v, pass.stride, masks)
				s.storeEach(v, place)
			}
			ADDQ(U32(pass.advance*VectorBytes), words)
		})
	}
	finish()
}

func (s isa) loadEach(n int, place func(i int) Mem) (v []reg.VecVirtual) {
	for i := range n {
		v = append(v, s.load(place(i)))
	}
	return v
}

func (s isa) storeEach(v []reg.VecVirtual, place func(i int) Mem) {
	for i := range v {
		s.move(v[i], place(i))
	}
}

// swapStages transposes, all along v, squares of len(v) × len(v) runs of bits.
func (s isa) swapStages(v []reg.VecVirtual, run int, masks []reg.VecVirtual) {
	for stage, mask := range masks {
		s.swapStage(v, 1<<stage, run, mask)
	}
}

// swapStage is the stage of that transposition that pairs the registers step apart.
func (s isa) swapStage(v []reg.VecVirtual, step, run int, mask reg.VecVirtual) {
	for i := range v {
		if i&step == 0 {
			s.swapBits(v[i], v[i+step], run*step, mask)
		}
	}
}
