package main

import (
	"math/bits"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	. "github.com/nqueens/nqueens/internal/count/cpu/kernel/_asm/layout"
)

// match has no branch but the one at the end of a run. It writes a spill for every query,
// and moves on only past those with a lane.
func (s isa) match() {
	s.function("match", "func(t *byte, fields int, runs []byte, queries []uint64, spills []byte) (done, spilled int)")
	tables, run, spill, zero := number("t"), base("runs"), base("spills"), s.zero()
	offsetBy := func(name string, more int) Mem {
		r := length(name)
		ADDQ(I8(more), r)
		IMUL3Q(U32(SpillBytes), r, r)
		ADDQ(base(name), r)
		return local(r)
	}
	lastRun, lastSpill := offsetBy("runs", 0), offsetBy("spills", -MaxRun)
	queryOf := func(run Mem) Mem {
		start := copyOf(run.Offset(VectorBytes))
		SHLQ(U8(64-FirstBit-StartBits), start)
		SHRQ(U8(64-FirstBit-StartBits), start)
		ADDQ(base("queries"), start)
		return at(start, 0)
	}
	cases("fields", number("fields"), []int{1, 4, 3, 5, 6, 2}, func(fields int, label string) {
		keys := keys(tables, fields)
		Label(label + "run")
		soon := queryOf(at(run, RunsAhead*SpillBytes))
		for line := range 3 {
			PREFETCHT0(soon.Offset(64 * line))
		}
		next := queryOf(at(run, 0))
		among := s.loadEach(len(s.parts()), func(part int) Mem { return at(run, s.parts()[part]) })

		Label(label + "query")
		query, v := copyOf(next), s.vector()
		ADDQ(U8(8), next.Base)
		s.lookUp(v, among, tables, keys, query)
		s.spillIfAny(spill, v, query, zero)
		BTQ(U8(LastBit), query)
		JCC(LabelRef(label + "query"))

		ADDQ(U32(SpillBytes), run)
		CMPQ(run, lastRun)
		JAE(LabelRef("done"))
		CMPQ(spill, lastSpill)
		JBE(LabelRef(label + "run"))
		JMP(LabelRef("done"))
	})
	Label("done")
	SUBQ(base("runs"), run)
	SUBQ(base("spills"), spill)
	SHRQ(U8(7), run)
	SHRQ(U8(7), spill)
	Store(run, Return("done"))
	Store(spill, Return("spilled"))
	finish()
}

func (s isa) unpack() {
	s.function("unpack", "func(spills []byte, classBits int, lanes []uint64, firsts []uint32) int")
	spill, left, lanes, firsts, made := base("spills"), length("spills"), base("lanes"), base("firsts"), constant(0)
	// A shift by 64 would do nothing, so the class comes from a shift by 1 and one by 63-classBits.
	shift := number("classBits")
	XORQ(U8(63), shift)
	s = s.withConstants()
	all, half := s.broadcast(constant(^uint64(0))), XMM
	if s.wide {
		half = YMM
	}
	table := GLOBL("firstLanes"+s.name, RODATA|NOPTR)
	for w := range VectorBytes / 8 {
		DATA(4*w, U32(64*w))
	}
	var firstLanes []reg.VecVirtual
	for _, part := range s.parts() {
		firstLanes = append(firstLanes, half())
		VMOVDQU(table.Offset(part/2), firstLanes[len(firstLanes)-1])
	}

	Label("spill")
	class, first := copyOf(at(spill, VectorBytes)), half()
	SHRQ(U8(1), class)
	SHRXQ(shift, class, class)
	SHLQ(U8(bits.TrailingZeros(Lanes)), class)
	VMOVD(class.As32(), first.AsX())
	VPBROADCASTD(first.AsX(), first)
	for i, part := range s.parts() {
		v, numbers := s.load(at(spill, part)), half()
		VPADDD(firstLanes[i], first, numbers)
		some := s.others(s.lacking(v, all, nil))
		s.move(s.pack(v, some), indexed(lanes, made, 8))
		VMOVDQU(s.pack(numbers, some), indexed(firsts, made, 4))
		ADDQ(count(some), made)
	}
	ADDQ(U32(SpillBytes), spill)
	DECQ(left)
	JNZ(LabelRef("spill"))
	Store(made, ReturnIndex(0))
	finish()
}
