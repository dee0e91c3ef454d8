package main

import (
	"math/bits"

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

// peaceful returns the lanes that are peaceful with query, part by part.
func (s isa) peaceful(tables reg.Register, keys []Op, query reg.Register) []reg.VecVirtual {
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

// testEmpty sets the carry flag if v has no lane, and otherwise clears it.
func (s isa) testEmpty(v []reg.VecVirtual, zero reg.VecVirtual) {
	if s.wide {
		empty := K()
		VPTESTNMQ(v[0], v[0], empty)
		KORTESTB(empty, empty)
		return
	}
	VPTEST(s.apply(s.or, v[0], v[1]), zero)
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
		v := s.peaceful(tables, keys, query)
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
	tables, next, counters reg.Register
	zero                   reg.VecVirtual

	// These are on the stack, to leave the registers for keys.
	last, found, classMask, carried, keepTable Mem
}

func (s isa) scan() {
	s.function("scan", "func(t *byte, fields int, queries []uint64, classBits, planes int, counters []byte, carries []uint32) (done, found int)")
	l := scanLoop{isa: s, tables: number("t"), next: base("queries"), counters: base("counters"), zero: s.zero(),
		last: AllocLocal(8), found: AllocLocal(8), classMask: AllocLocal(8), carried: AllocLocal(vectorBytes), keepTable: AllocLocal(16)}
	MOVQ(U32(0), l.found)
	MOVQ(I32(-1), l.keepTable)
	MOVQ(U32(0), l.keepTable.Offset(8))
	MOVQ(end("queries", l.next, 8), l.last)
	CMPQ(l.next, l.last)
	JEQ(LabelRef("done"))
	cases("planes", number("planes"), []int{0, 2, 4, 8}, func(planes int, label string) {
		cases(label+"fields", number("fields"), fieldCounts, func(fields int, label string) { l.run(fields, planes, label) })
	})
	Label("done")
	SUBQ(base("queries"), l.next)
	SHRQ(U8(3), l.next)
	Store(l.next, Return("done"))
	Store(copyOf(l.found), Return("found"))
	finish()
}

// run is the inner loop. The current class's counters stay in registers, and
// are stored after every query: a branch on the class would be mispredicted,
// and a load would wait for the store before it.
func (l scanLoop) run(fields, planes int, label string) {
	// A class's offset is that of its counters, or without them that of its carries.
	scale := lanes
	if planes > 0 {
		scale = planes * vectorBytes
	}
	scaleBits := bits.TrailingZeros(uint(scale))
	mask, shift := constant(^uint64(0)), constant(uint64(64-scaleBits))
	BZHIQ(number("classBits"), mask, mask)
	SHLQ(U8(scaleBits), mask)
	MOVQ(mask, l.classMask)
	SUBQ(number("classBits"), shift)
	offsetOf := func(query Op) reg.GPVirtual {
		offset := GP64()
		SHRXQ(shift, query, offset)
		ANDQ(l.classMask, offset)
		return offset
	}
	counter := func(offset reg.Register, plane, part int) Mem {
		return indexed(l.counters, offset, 1).Offset(plane*vectorBytes + l.parts()[part])
	}

	// An earlier call may have stopped in the middle of the first class.
	pastClass := offsetOf(at(l.next, 0))
	held := make([][]reg.VecVirtual, planes)
	for plane := range held {
		if l.wide || plane < 4 {
			held[plane] = l.loadEach(len(l.parts()), func(part int) Mem { return counter(pastClass, plane, part) })
		}
	}
	INCQ(pastClass)
	keys := keys(l.tables, fields, 5)

	Label(label + "query")
	query := copyOf(at(l.next, 0))
	carry := l.peaceful(l.tables, keys, query)
	offset := offsetOf(query)
	if planes > 0 {
		same := GP64()
		XORL(same.As32(), same.As32())
		CMPQ(offset, pastClass)
		SBBQ(U8(0), same)
		LEAQ(at(offset, 1), pastClass)
		l.count(carry, held, same, func(plane, part int) Mem { return counter(offset, plane, part) })
	}
	ADDQ(U8(8), l.next)
	l.testEmpty(carry, l.zero)
	JCC(LabelRef(label + "carry"))
	Label(label + "next")
	CMPQ(l.next, l.last)
	JB(LabelRef(label + "query"))
	JMP(LabelRef("done"))

	Label(label + "carry")
	SHLQ(U8(bits.TrailingZeros(lanes)-scaleBits), offset)
	l.report(carry, offset, label)
}

// count adds carry to the counters, and leaves in it what overflows. Same is
// all ones if the held planes belong to this query's class, and 0 if it is new.
func (l scanLoop) count(carry []reg.VecVirtual, held [][]reg.VecVirtual, same reg.GPVirtual, counter func(plane, part int) Mem) {
	var keep Op
	if l.wide {
		keep = K()
		KMOVB(same.As32(), keep)
	} else {
		keep = l.broadcast(l.keepTable.Offset(8).Idx(same, 8))
	}
	for plane := range held {
		for part := range carry {
			var sum reg.VecVirtual
			switch {
			case held[plane] == nil: // AVX2 has registers for only some planes
				sum = l.load(counter(plane, part))
			case l.wide:
				sum = held[plane][part]
				VMOVDQA64_Z(sum, keep, sum)
			default:
				sum = held[plane][part]
				l.and(keep, sum, sum)
			}
			l.xor(carry[part], sum, sum)
			l.andNot(carry[part], sum, carry[part])
			l.move(sum, counter(plane, part))
		}
	}
}

// report appends a carry for each lane of v, numbered from first, and goes on
// to the next query if there is room for its carries.
func (l scanLoop) report(v []reg.VecVirtual, first reg.GPVirtual, label string) {
	words := l.others(l.lacking(v[0], v[0], nil)).bits
	if !l.wide {
		high := l.others(l.lacking(v[1], v[1], nil)).bits
		SHLQ(U8(4), high)
		ORQ(high, words)
	}
	l.storeEach(v, func(part int) Mem { return l.carried.Offset(l.parts()[part]) })

	Label(label + "lane")
	word, lane := GP64(), GP64()
	TZCNTQ(words, word)
	TZCNTQ(l.carried.Idx(word, 8), lane)
	// Both loops are one, so that most vectors cost a single, predictable turn.
	rest := GP64()
	BLSRQ(l.carried.Idx(word, 8), rest)
	MOVQ(rest, l.carried.Idx(word, 8))
	BLSRQ(words, rest)
	CMPQ(l.carried.Idx(word, 8), U8(0))
	CMOVQEQ(rest, words)
	SHLQ(U8(6), word)
	ADDQ(word, lane)
	ADDQ(first, lane)
	MOVQ(l.found, rest)
	MOVL(lane.As32(), indexed(base("carries"), rest, 4))
	INCQ(l.found)
	TESTQ(words, words)
	JNZ(LabelRef(label + "lane"))

	ADDQ(U32(lanes), rest)
	CMPQ(rest, length("carries"))
	JB(LabelRef(label + "next"))
	JMP(LabelRef("done"))
}
