package main

import (
	"math/bits"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	. "github.com/nqueens/nqueens/internal/count/cpu/kernel/_asm/layout"
)

// A scanLoop is the state of scan that every case of fields and planes shares.
type scanLoop struct {
	isa
	tables     reg.Register
	keys       []Op
	next, last reg.Register     // the address of a query, and the end of the queries
	carry      []reg.VecVirtual // the lanes that the current query has yet to be added to
	zero       reg.VecVirtual

	// These are on the stack, to leave the registers for keys.
	fields, spill, lastSpill Mem
}

func (s isa) scan() {
	s.function("scan", "func(t *byte, fields int, queries []uint64, classBits, planes int, "+
		"counters []byte, spills []byte) (done, spilled int)")
	l := scanLoop{isa: s, tables: number("t"), next: base("queries"), carry: s.vector(), zero: s.zero(),
		fields: local(number("fields")), spill: local(base("spills"))}
	l.last = end("queries", l.next, 8)
	lastSpill := length("spills")
	IMUL3Q(U32(SpillBytes), lastSpill, lastSpill)
	LEAQ(indexed(base("spills"), lastSpill, 1).Offset(-SpillBytes), lastSpill)
	l.lastSpill, l.keys = local(lastSpill), keys(l.tables, MaxFields)

	cases("planes", number("planes"), []int{0, 2, 4, 8}, func(planes int, label string) {
		if planes == 0 {
			l.spillEach(label)
		} else {
			l.countByClass(planes, label)
		}
	})
	Label("done")
	SUBQ(base("queries"), l.next)
	SHRQ(U8(3), l.next)
	Store(l.next, Return("done"))
	MOVQ(l.spill, reg.RAX)
	SUBQ(base("spills"), reg.RAX)
	XORQ(reg.RDX, reg.RDX)
	DIVQ(constant(SpillBytes))
	Store(reg.RAX, Return("spilled"))
	finish()
}

// spillEach is the loop for counters of no bits. It writes a spill for every query, and moves on only past those with
// a lane. It takes as many queries at a time as there is room for spills.
func (l scanLoop) spillEach(label string) {
	spill, stop := copyOf(l.spill), GP64()
	cases(label+"fields", l.fields, fieldCounts, func(fields int, again string) {
		Label(again + "room")
		MOVQ(l.lastSpill, stop)
		SUBQ(spill, stop)
		CMPQ(stop, U32(fewSpills*SpillBytes))
		JLT(LabelRef(label + "full"))
		SHRQ(U8(bits.TrailingZeros(SpillBytes/8)), stop)
		ADDQ(l.next, stop)
		CMPQ(stop, l.last)
		CMOVQHI(l.last, stop)
		Label(again + "query")
		query := copyOf(at(l.next, 0))
		l.lookUp(l.carry, nil, l.tables, l.keys[:fields], query)
		l.spillIfAny(spill, l.carry, query, l.zero)
		ADDQ(U8(8), l.next)
		CMPQ(l.next, stop)
		JB(LabelRef(again + "query"))
		CMPQ(l.next, l.last)
		JB(LabelRef(again + "room"))
		JMP(LabelRef(label + "full"))
	})
	Label(label + "full")
	MOVQ(spill, l.spill)
	JMP(LabelRef("done"))
}

// With room for fewer spills than this, the runs of queries would be too short to pay.
const fewSpills = 32

// spillIfAny writes a spill, and moves the pointer past it unless it has no lane.
func (s isa) spillIfAny(spill reg.Register, lanes []reg.VecVirtual, query reg.Register, zero reg.VecVirtual) {
	s.storeEach(lanes, func(part int) Mem { return at(spill, s.parts()[part]) })
	MOVQ(query, at(spill, VectorBytes))
	after := GP64()
	LEAQ(at(spill, SpillBytes), after)
	s.testEmpty(lanes, zero)
	CMOVQCC(after, spill)
}

// countByClass is the loop for counters of some bits. It holds a class's counters in registers
// while the class lasts, because loads and stores are what this loop waits for. The branch at
// the end of a class is often mispredicted, but the CPU resolves it early, while it still has
// vector work queued. That is faster on Zen 3 than counters in memory, the more so the longer
// the classes are.
func (l scanLoop) countByClass(planes int, label string) {
	c := l.newCounters(planes)
	query, limit := GP64(), copyOf(c.belowClass) // Limit is the largest word of the current class.

	Comment("An earlier call may have stopped in the middle of the first class.")
	ORQ(at(l.next, 0), limit)
	c.restore(limit)
	SUBQ(U8(8), l.next)

	// loop takes queries until the class ends or the next one is at stop, and then goes to exit.
	loop := func(name string, stop reg.Register, exit string, afterLookUp func(again LabelRef)) {
		Label(name)
		cases(name+"fields", l.fields, fieldCounts, func(fields int, again string) {
			Label(again)
			ADDQ(U8(8), l.next)
			MOVQ(at(l.next, 0), query)
			// The lookups come before the branches, so that a misprediction does not discard them.
			l.lookUp(l.carry, nil, l.tables, l.keys[:fields], query)
			CMPQ(query, limit)
			JA(LabelRef(label + "end"))
			CMPQ(l.next, stop)
			JAE(LabelRef(exit))
			afterLookUp(LabelRef(again))
		})
	}
	loop(label+"queries", l.last, label+"end", func(again LabelRef) {
		c.add(l.carry, true)
		l.testEmpty(l.carry, l.zero)
		JCS(again)
		JMP(LabelRef(label + "spill"))
	})
	Label(label + "spill")
	l.report(query)
	JMP(LabelRef(label + "queries"))

	Label(label + "end")
	c.save(limit)
	CMPQ(l.next, l.last)
	JAE(LabelRef("done"))
	MOVQ(query, limit)
	ORQ(c.belowClass, limit)
	c.set(l.carry)
	if planes > 2 {
		// A counter cannot wrap around within the first 2^planes - 1 queries, so those need no test.
		safe := GP64()
		LEAQ(at(l.next, 8*(1<<planes-1)), safe)
		CMPQ(safe, l.last)
		CMOVQHI(l.last, safe)
		loop(label+"safe", safe, label+"unsafe", func(again LabelRef) {
			c.add(l.carry, false)
			JMP(again)
		})
		Label(label + "unsafe")
		SUBQ(U8(8), l.next)
	}
	JMP(LabelRef(label + "queries"))
}

// report appends a spill for the current query, unless carry has no lane. If that leaves
// no room for another, it makes this query the last.
func (l scanLoop) report(query reg.Register) {
	spill := copyOf(l.spill)
	l.spillIfAny(spill, l.carry, query, l.zero)
	MOVQ(spill, l.spill)
	after := GP64()
	LEAQ(at(l.next, 8), after)
	CMPQ(spill, l.lastSpill)
	CMOVQHI(after, l.last)
}

// classCounters are the bit-sliced counters of the class that is being scanned.
type classCounters struct {
	isa
	planes [][]Op // for each part of a vector, a register for each plane, or else a place on the stack
	masks  []Mem  // for merging the planes

	belowClass       Mem // the bits of a word below its class
	shift, classMask Mem // these turn a word into the offset of its class's counters
}

func (s isa) newCounters(planes int) classCounters {
	c := classCounters{isa: s, planes: make([][]Op, len(s.parts()))}
	for part := range c.planes {
		for i := range planes {
			var plane Op = s.register()
			if !s.wide && planes == 8 && i >= 2 { // AVX2 has too few registers for more.
				plane = AllocLocal(s.bytes)
			}
			c.planes[part] = append(c.planes[part], plane)
		}
	}
	for step := 1; step < planes; step *= 2 {
		c.masks = append(c.masks, local(constant(^uint64(0)/(1<<step+1))))
	}
	scale, classBits := bits.TrailingZeros(uint(planes*VectorBytes)), number("classBits")
	below, mask, shift := constant(^uint64(0)), constant(^uint64(0)), constant(uint64(64-scale))
	SHRXQ(classBits, below, below)
	BZHIQ(classBits, mask, mask)
	SHLQ(U8(scale), mask)
	SUBQ(classBits, shift)
	c.belowClass, c.classMask, c.shift = local(below), local(mask), local(shift)
	return c
}

// add adds 1 in the lanes of carry, and leaves in carry those whose counters wrap around,
// if that is wanted.
func (c classCounters) add(carry []reg.VecVirtual, wantCarry bool) {
	for part, planes := range c.planes {
		if c.wide {
			c.addInPairs(planes, carry[part], wantCarry)
			continue
		}
		for i, plane := range planes {
			sum := plane
			if !IsRegister(plane) {
				sum = c.register()
			}
			c.xor(plane, carry[part], sum)
			if wantCarry || i < len(planes)-1 {
				c.andNot(carry[part], sum, carry[part])
			}
			if !IsRegister(plane) {
				c.move(sum, plane)
			}
		}
	}
}

// addInPairs is add for AVX-512, which needs only three instructions for two planes.
func (c classCounters) addInPairs(planes []Op, carry reg.VecVirtual, wantCarry bool) {
	for i := 0; i < len(planes); i += 2 {
		low, high := planes[i], planes[i+1]
		VPTERNLOGQ(U8(flipWhereBoth), carry, low, high)
		c.xor(carry, low, low)
		if wantCarry || i+2 < len(planes) {
			VPTERNLOGQ(U8(keepWhereNeither), high, low, carry)
		}
	}
}

// set makes the counters 1 in the given lanes, and 0 in the others.
func (c classCounters) set(ones []reg.VecVirtual) {
	zero := c.zero()
	for part, planes := range c.planes {
		c.move(ones[part], planes[0])
		for _, plane := range planes[1:] {
			c.move(zero, plane)
		}
	}
}

// save stores the counters as those of word's class, merged in the way that add wants them.
// It overwrites the registers.
func (c classCounters) save(word reg.Register) {
	c.eachPart(word, func(planes []Op, stored func(plane int) Mem) {
		var v []reg.VecVirtual
		for _, plane := range planes {
			register, isRegister := plane.(reg.VecVirtual)
			if !isRegister {
				register = c.load(plane)
			}
			v = append(v, register)
		}
		c.storeEach(c.merged(v), stored)
	})
}

// restore undoes save.
func (c classCounters) restore(word reg.Register) {
	c.eachPart(word, func(planes []Op, stored func(plane int) Mem) {
		for plane, v := range c.merged(c.loadEach(len(planes), stored)) {
			c.move(v, planes[plane])
		}
	})
}

// merged exchanges planes for lanes within each run of as many lanes. It is its own inverse.
func (c classCounters) merged(v []reg.VecVirtual) []reg.VecVirtual {
	for stage, mask := range c.masks {
		c.swapStage(v, 1<<stage, 1, c.broadcast(mask))
	}
	return v
}

// eachPart calls visit for each part of a vector, with the places where word's class has it.
func (c classCounters) eachPart(word reg.Register, visit func(planes []Op, stored func(plane int) Mem)) {
	address := copyOf(c.shift)
	SHRXQ(address, word, address)
	ANDQ(c.classMask, address)
	ADDQ(base("counters"), address)
	for i, part := range c.parts() {
		visit(c.planes[i], func(plane int) Mem { return at(address, plane*VectorBytes+part) })
	}
}
