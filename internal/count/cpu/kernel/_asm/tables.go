package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	. "github.com/nqueens/nqueens/internal/count/cpu/kernel/_asm/layout"
)

// fieldCounts has the common numbers of fields first, since they are tried in order. The very
// first is what is left when all the others have been tried.
var fieldCounts = []int{1, 5, 6, 4, 7, 3, 8, 9, 10, 11, 2}

func (s isa) tabulate() {
	s.function("tabulate", "func(t *byte, columns *byte, fields []byte)")
	table, columns, field, left := number("t"), number("columns"), base("fields"), length("fields")
	key := GP64()
	LEAQ(at(table, KeysOffset), key)

	Label("field")
	MOVQ(copyOf(at(field, 0)), at(key, 0))
	columnOf := func(bit int) Mem {
		offset := GP64()
		MOVBQZX(at(field, 8+bit), offset)
		SHLQ(U8(6), offset)
		return indexed(columns, offset, 1)
	}
	var column [FieldBits]Mem
	for bit := range column {
		column[bit] = columnOf(bit)
	}
	for _, part := range s.parts() {
		holders := s.loadEach(FieldBits, func(bit int) Mem { return column[bit].Offset(part) })
		var fill func(pattern, bit int, survivors reg.VecVirtual)
		fill = func(pattern, bit int, survivors reg.VecVirtual) {
			if bit < 0 {
				s.move(survivors, at(table, pattern*VectorBytes+part))
				return
			}
			fill(pattern, bit-1, survivors)
			fill(pattern|1<<bit, bit-1, s.apply(s.andNot, survivors, holders[bit]))
		}
		fill(0, FieldBits-1, s.load(at(columns, part)))
	}
	Comment("Each further bit doubles the table.")
	for bit := FieldBits; bit < MaxFieldBits; bit++ {
		CMPB(at(field, 8+bit), U8(0))
		JEQ(LabelRef("next"))
		row, from := copyOf(table), columnOf(bit)
		holders := s.loadEach(len(s.parts()), func(i int) Mem { return from.Offset(s.parts()[i]) })
		repeat(fmt.Sprint("bit", bit), 1<<bit/8, func() {
			for i := range 8 * len(holders) {
				survivors := s.apply(s.andNot, at(row, i*s.bytes), holders[i%len(holders)])
				s.move(survivors, at(row, VectorBytes<<bit+i*s.bytes))
			}
			ADDQ(U32(8*VectorBytes), row)
		})
	}
	Label("next")
	ADDQ(U32(TableBytes), table)
	ADDQ(U8(8), key)
	ADDQ(U8(FieldBytes), field)
	DECQ(left)
	JNZ(LabelRef("field"))
	finish()
}

// keys returns each field's key, the first few in registers.
func keys(tables reg.Register, fields int) (keys []Op) {
	const inRegisters = 6
	for f := range fields {
		var key Op = at(tables, KeysOffset+8*f)
		if f < inRegisters {
			key = copyOf(key)
		}
		keys = append(keys, key)
	}
	return keys
}

// lookUp sets v to the lanes that do not attack query, part by part.
// Unless among is nil, it considers only those lanes.
func (s isa) lookUp(v, among []reg.VecVirtual, tables reg.Register, keys []Op, query reg.Register) {
	row := func(f int) Mem {
		pattern, key := GP64(), keys[f]
		if s.pext {
			PEXTQ(key, query, pattern)
		} else {
			if !IsRegister(key) {
				MOVQ(key, pattern)
				key = pattern
			}
			SHRXQ(key, query, pattern)
			ANDL(U32((1<<FieldBits-1)<<FirstBit), pattern.As32())
		}
		return indexed(tables, pattern, 8).Offset(f * TableBytes)
	}
	for f := 0; f < len(keys); f++ {
		next := row(f)
		if s.wide && f > 0 && f+1 < len(keys) {
			f++
			VPTERNLOGQ(U8(allThree), row(f), s.load(next), v[0])
			continue
		}
		for i, part := range s.parts() {
			switch {
			case f > 0:
				s.and(next.Offset(part), v[i], v[i])
			case among != nil:
				s.and(next.Offset(part), among[i], v[i])
			default:
				s.move(next.Offset(part), v[i])
			}
		}
	}
}

// These are functions of three bits for VPTERNLOG, in which a is the destination.
const (
	allThree         = 0x80
	flipWhereBoth    = 0x78 // a ^ (b & c)
	keepWhereNeither = 0x10 // a &^ (b | c)
)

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
		keys := keys(tables, fields)
		Label(label + "query")
		query, v := copyOf(at(next, 0)), s.vector()
		s.lookUp(v, nil, tables, keys, query)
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
