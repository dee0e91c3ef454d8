package main

import . "github.com/nqueens/nqueens/internal/count/cpu/kernel/_asm/layout"

// Counts have as many vectors as a group's counters. Vector r*planes+p has a byte for
// each class: bit p of the counters of the r-th run of 8 lanes.

const (
	runs     = Lanes / 8
	runCells = 8 * Group
)

var planeCounts = []int{2, 4, 8}

func add() {
	t, allIntact := newTransposer(), everyByte(0xff)
	cases("planes", number("planes"), planeCounts, func(planes int) {
		exact, done := newLabel("exact"), newLabel("done")
		scope(func() { transposeClasses(t, planes) })
		intact := number("intact")
		emit("CBNZ", intact, exact)
		scope(func() { addRuns(t, planes, addSaturated) })
		emit("B", done)
		exact.here()
		addRuns(t, planes, exactAdder(intact, allIntact))
		done.here()
	})
	emit("CMN", 1, compute("FMOVD", allIntact.scalar()))
	emit("MOVB", compute("CSET", "NE"), argument("wrapped"))
}

// transposeClasses trades runs of lanes for classes, 16 by 16, on the way from counters to counts.
func transposeClasses(t transposer, planes int) {
	const side = registerBytes
	from, to, stride := base("counters"), number("counts"), planes*VectorBytes
	repeat("classes", Group/side, func() {
		repeat("plane", planes, func() {
			square := copyOf(to)
			repeat("runs", runs/side, func() {
				t.transposeMemory(from, square, side, stride, 8)
				emit("ADD", registerBytes, from)
				emit("ADD", side*stride, square)
			})
			emit("ADD", VectorBytes, to)
		})
		emit("ADD", (side-1)*stride, from)
		emit("SUB", stride-registerBytes, to)
	})
}

// An adder adds a byte for each of some classes to their cells, which are in registers.
// The first of them is number first among the run's cells, counted lane by lane.
type adder func(counts, cells []vector, first int)

// addRuns adds each run's counts to the cells of its 8 lanes. On the side it empties the
// counters, and fetches the 4 bytes for each lane at soon.
func addRuns(t transposer, planes int, add adder) {
	counters, counts, cells := base("counters"), number("counts"), base("cells")
	owners, soon := number("owners"), number("soon")
	zero, mask := everyByte(0), everyByte(1<<planes-1)
	width := min(parts, 16/planes) // so that the planes take at most 16 registers

	repeat("run", runs, func() {
		for part := 0; part < parts; part += width {
			scope(func() {
				merged, start := mergePlanes(t, counts, planes, part, width), part*registerBytes
				firstCell := compute("ADD", start, cells)
				for lane := range 8 {
					scope(func() {
						to := compute("MOVWU", at(owners, 4*lane))
						emit("ADD", firstCell, to)
						sums := load(to, width)
						add(extract(merged[lane%planes], lane-lane%planes, planes, mask), sums, lane*Group+start)
						store(sums, to)
					})
				}
			})
		}
		for range planes * parts / 2 {
			emit("FSTPQ.P", pair([]vector{zero, zero}), at(counters, 2*registerBytes))
		}
		emit("PRFM", at(soon, 0), "PLDL2KEEP")
		emit("ADD", 4*8, soon)
		emit("ADD", 4*8, owners)
		emit("ADD", planes*VectorBytes, counts)
	})
}

// mergePlanes loads width parts of each of a run's planes, and trades planes for lanes.
// A byte of merged[p] has the counters of lanes p, p+planes, ... side by side.
func mergePlanes(t transposer, counts register, planes, part, width int) (merged [][]vector) {
	for p := range planes {
		merged = append(merged, newVectors(width))
		for i := 0; i < width; i += 2 {
			emit("FLDPQ", at(counts, p*VectorBytes+(part+i)*registerBytes), pair(merged[p][i:]))
		}
	}
	for i := range width {
		var rows []vector
		for _, plane := range merged {
			rows = append(rows, plane[i])
		}
		t.transpose(rows, 1)
	}
	return merged
}

// extract returns, of each byte of packed, the given number of bits from shift up.
func extract(packed []vector, shift, bits int, mask vector) (bytes []vector) {
	if bits == 8 {
		return packed
	}
	for _, v := range packed {
		to := newVector()
		if shift > 0 {
			emit("VUSHR", shift, v, to)
			v = to
		}
		if shift+bits < 8 {
			emit("VAND", mask, v, to)
		}
		bytes = append(bytes, to)
	}
	return bytes
}

func addSaturated(counts, cells []vector, _ int) {
	for i := range cells {
		addSaturating.emit(counts[i], cells[i], cells[i])
	}
}

// exactAdder returns an adder that stores at intact a bit for each cell that did not wrap,
// and clears some bit in the low half of allIntact if one did. It overwrites its counts.
func exactAdder(intact register, allIntact vector) adder {
	bitOfByte := broadcast(copyOf("$0x8040201008040201"))
	return func(counts, cells []vector, first int) {
		bits := counts
		for i := range cells {
			emit("VADD", counts[i], cells[i], cells[i])
			atLeast.emit(counts[i], cells[i], bits[i])
			emit("VAND", bitOfByte, bits[i], bits[i])
		}
		// Three rounds of adding neighbors gather each eight bytes into one.
		for step := 1; step < 8; step *= 2 {
			for i := 0; i < len(bits); i += 2 * step {
				emit("VADDP", bits[(i+step)%len(bits)], bits[i], bits[i])
			}
		}
		emit("VAND", bits[0], allIntact, allIntact)
		emit(map[int]string{2: "FMOVS", 4: "FMOVD"}[len(cells)], bits[0].scalar(), at(intact, first/8))
		if first+len(cells)*registerBytes == runCells {
			emit("ADD", runCells/8, intact)
		}
	}
}
