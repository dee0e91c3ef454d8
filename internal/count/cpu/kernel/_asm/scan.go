package main

import (
	"math/bits"
	"slices"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// fieldCounts has the common ones first, since they are tried in order.
var fieldCounts = []int{1, 5, 6, 4, 7, 3, 8, 9, 10, 11, 2}

func (s isa) tabulate() {
	s.function("tabulate", "func(t *byte, columns *byte, fields []byte)")
	table, columns, field, left := number("t"), number("columns"), base("fields"), length("fields")
	key := GP64()
	LEAQ(at(table, keysOffset), key)

	Label("field")
	MOVQ(copyOf(at(field, 0)), at(key, 0))
	var column [fieldBits]Mem
	for bit := range column {
		offset := GP64()
		MOVBQZX(at(field, 8+bit), offset)
		SHLQ(U8(6), offset)
		column[bit] = indexed(columns, offset, 1)
	}
	for _, part := range s.parts() {
		holders := s.loadEach(fieldBits, func(bit int) Mem { return column[bit].Offset(part) })
		var fill func(pattern, bit int, survivors reg.VecVirtual)
		fill = func(pattern, bit int, survivors reg.VecVirtual) {
			if bit < 0 {
				s.move(survivors, at(table, pattern*vectorBytes+part))
				return
			}
			fill(pattern, bit-1, survivors)
			fill(pattern|1<<bit, bit-1, s.apply(s.andNot, survivors, holders[bit]))
		}
		fill(0, fieldBits-1, s.load(at(columns, part)))
	}
	ADDQ(U32(tableBytes), table)
	ADDQ(U8(8), key)
	ADDQ(U8(fieldBytes), field)
	DECQ(left)
	JNZ(LabelRef("field"))
	finish()
}

// keys returns each field's key, the first few in registers.
func keys(tables reg.Register, fields, inRegisters int) (keys []Op) {
	for f := range fields {
		var key Op = at(tables, keysOffset+8*f)
		if f < inRegisters {
			key = copyOf(key)
		}
		keys = append(keys, key)
	}
	return keys
}

// nonAttacking returns the lanes that do not attack query, part by part.
func (s isa) nonAttacking(tables reg.Register, keys []Op, query reg.Register) []reg.VecVirtual {
	v := make([]reg.VecVirtual, len(s.parts()))
	for f, key := range keys {
		pattern := GP64()
		if s.wide {
			PEXTQ(key, query, pattern)
		} else {
			if !IsRegister(key) {
				MOVQ(key, pattern)
				key = pattern
			}
			SHRXQ(key, query, pattern)
			ANDL(U32((1<<fieldBits-1)<<firstBit), pattern.As32())
		}
		for i, part := range s.parts() {
			row := indexed(tables, pattern, 8).Offset(f*tableBytes + part)
			if f == 0 {
				v[i] = s.load(row)
			} else {
				s.and(row, v[i], v[i])
			}
		}
	}
	return v
}

// testEmpty sets the carry flag if no register of v has a lane, and otherwise clears it.
func (s isa) testEmpty(v []reg.VecVirtual, zero reg.VecVirtual) {
	all := v[0]
	for _, more := range v[1:] {
		all = s.apply(s.or, more, all)
	}
	if !s.wide {
		VPTEST(all, zero)
		return
	}
	empty := K()
	VPTESTNMQ(all, all, empty)
	KORTESTB(empty, empty)
}

func (s isa) sieve() {
	s.function("sieve", "func(t *byte, fields int, dst, queries []uint64) int")
	tables, dst, next, kept, zero := number("t"), base("dst"), base("queries"), constant(0), s.zero()
	last := end("queries", next, 8)
	CMPQ(next, last)
	JEQ(LabelRef("done"))
	cases("fields", number("fields"), fieldCounts, func(fields int, label string) {
		keys := keys(tables, fields, 6)
		Label(label + "query")
		query := copyOf(at(next, 0))
		v := s.nonAttacking(tables, keys, query)
		MOVQ(query, indexed(dst, kept, 8))
		s.testEmpty(v, zero)
		SBBQ(I8(-1), kept)
		ADDQ(U8(8), next)
		CMPQ(next, last)
		JB(LabelRef(label + "query"))
		JMP(LabelRef("done"))
	})
	Label("done")
	Store(kept, ReturnIndex(0))
	finish()
}

// A scanLoop is the state of scan that every case of fields and planes shares.
type scanLoop struct {
	isa
	tables, counters reg.Register
	next, last       reg.Register // query
	zero             reg.VecVirtual

	// These are on the stack, to leave the registers for keys.
	classMask, spill, lastSpills Mem
}

func (s isa) scan() {
	s.function("scan", "func(t *byte, fields int, queries []uint64, classBits, planes int, counters []byte, spills []byte) (done, spilled int)")
	l := scanLoop{isa: s, tables: number("t"), next: base("queries"), counters: base("counters"), zero: s.zero(),
		classMask: AllocLocal(8), spill: AllocLocal(8), lastSpills: AllocLocal(8)}
	l.last = end("queries", l.next, 8)
	SUBQ(U8(8), l.last)
	last := length("spills")
	IMUL3Q(U8(spillBytes), last, last)
	LEAQ(indexed(base("spills"), last, 1).Offset(-2*spillBytes), last)
	MOVQ(last, l.lastSpills)
	MOVQ(base("spills"), l.spill)
	cases("planes", number("planes"), []int{0, 2, 4, 8}, func(planes int, label string) {
		cases(label+"fields", number("fields"), fieldCounts, func(fields int, label string) { l.run(fields, planes, label) })
	})
	Label("done")
	SUBQ(base("queries"), l.next)
	SHRQ(U8(3), l.next)
	Store(l.next, Return("done"))
	MOVQ(l.spill, reg.RAX)
	SUBQ(base("spills"), reg.RAX)
	XORQ(reg.RDX, reg.RDX)
	DIVQ(constant(spillBytes))
	Store(reg.RAX, Return("spilled"))
	finish()
}

// run is the inner loop, unrolled to two queries.
func (l scanLoop) run(fields, planes int, label string) {
	add := l.counting(planes)
	keys := keys(l.tables, fields, 6)
	count := func(from Mem) []reg.VecVirtual {
		query := copyOf(from)
		carry := l.nonAttacking(l.tables, keys, query)
		add(carry, query)
		return carry
	}
	first, second := at(l.next, 0), at(l.next, 8)

	JMP(LabelRef(label + "test"))
	Label(label + "pair")
	a, b := count(first), count(second)
	l.testEmpty(slices.Concat(a, b), l.zero)
	JCC(LabelRef(label + "spill"))
	Label(label + "next")
	ADDQ(U8(16), l.next)
	Label(label + "test")
	CMPQ(l.next, l.last)
	JB(LabelRef(label + "pair"))
	JA(LabelRef("done"))
	l.report(count(first), first)
	ADDQ(U8(8), l.next)
	JMP(LabelRef("done"))

	Label(label + "spill")
	l.report(a, first)
	CMPQ(l.report(b, second), l.lastSpills)
	JBE(LabelRef(label + "next"))
	ADDQ(U8(16), l.next)
	JMP(LabelRef("done"))
}

// counting sets up the counters. The function that it returns adds carry to
// those of query's class, and leaves in carry what they cannot hold.
func (l scanLoop) counting(planes int) func(carry []reg.VecVirtual, query reg.GPVirtual) {
	if planes == 0 {
		return func([]reg.VecVirtual, reg.GPVirtual) {}
	}
	scale := bits.TrailingZeros(uint(planes * vectorBytes))
	mask, shift := constant(^uint64(0)), constant(uint64(64-scale))
	BZHIQ(number("classBits"), mask, mask)
	SHLQ(U8(scale), mask)
	MOVQ(mask, l.classMask)
	SUBQ(number("classBits"), shift)
	toOffset := func(query reg.GPVirtual) {
		SHRXQ(shift, query, query)
		ANDQ(l.classMask, query)
	}
	counter := func(offset reg.Register, plane int) Mem {
		return indexed(l.counters, offset, 1).Offset(plane * vectorBytes)
	}
	if !l.wide {
		return func(carry []reg.VecVirtual, query reg.GPVirtual) {
			toOffset(query)
			for plane := range planes {
				for i, part := range l.parts() {
					sum := l.apply(l.xor, counter(query, plane).Offset(part), carry[i])
					l.andNot(carry[i], sum, carry[i])
					l.move(sum, counter(query, plane).Offset(part))
				}
			}
		}
	}

	// Loads are what this loop waits for, so AVX-512 holds the class's counters in
	// registers, and zeroes them by a mask when the class changes: a branch would
	// be mispredicted. That makes n = 19 6% faster on Zen 5.
	pastClass := copyOf(at(l.next, 0))
	toOffset(pastClass)
	held := l.loadEach(planes, func(plane int) Mem { return counter(pastClass, plane) })
	INCQ(pastClass)
	return func(carry []reg.VecVirtual, query reg.GPVirtual) {
		toOffset(query)
		sameClass := K()
		CMPQ(query, pastClass)
		SBBL(pastClass.As32(), pastClass.As32())
		KMOVB(pastClass.As32(), sameClass)
		LEAQ(at(query, 1), pastClass)
		VMOVDQA64_Z(held[0], sameClass, held[0])
		for plane, sum := range held {
			if plane == 0 {
				l.xor(carry[0], sum, sum)
			} else { // a new class has no carry from plane 0
				VPXORQ_Z(carry[0], sum, sameClass, sum)
			}
			l.andNot(carry[0], sum, carry[0])
			l.move(sum, counter(query, plane))
		}
	}
}

// report appends a spill, unless carry has no lane, and returns the next one's address.
func (l scanLoop) report(carry []reg.VecVirtual, query Mem) reg.Register {
	spill := copyOf(l.spill)
	l.storeEach(carry, func(part int) Mem { return at(spill, l.parts()[part]) })
	MOVQ(copyOf(query), at(spill, vectorBytes))
	ADDQ(U8(spillBytes), spill)
	l.testEmpty(carry, l.zero)
	CMOVQCS(l.spill, spill)
	MOVQ(spill, l.spill)
	return spill
}
