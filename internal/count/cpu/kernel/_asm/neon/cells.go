package main

import . "github.com/nqueens/nqueens/internal/count/cpu/kernel/_asm/layout"

// widen returns the elements of v at twice their size, in twice as many registers. Interleaving
// them with zeros can use every vector pipeline of a Neoverse core, where UXTL has only half.
func widen(v []vector, elements string, zero vector) (wide []vector) {
	for _, narrow := range v {
		low, high := newVector(), newVector()
		elementwise("VZIP1", elements, zero, narrow, low)
		elementwise("VZIP2", elements, zero, narrow, high)
		wide = append(wide, low, high)
	}
	return wide
}

// eachSixteen runs body on each 16 cells, widened to 16 bits in two registers.
func eachSixteen(zero vector, body func(cells []vector)) {
	cells := base("cells")
	countDown("group", length("cells"), Group, func() {
		for _, bytes := range loadNext(cells, Group/registerBytes) {
			scope(func() { body(widen([]vector{bytes}, "B16", zero)) })
		}
	})
}

func accumulate() {
	sums, shift, zero := base("sums"), number("shift"), everyByte(0)
	shifted, done := newLabel("shifted"), newLabel("done")
	emit("CBNZ", shift, shifted)

	// Nearly all cells have only their lowest digit, and an addition can widen that by itself.
	eachSixteen(zero, func(cells []vector) {
		v := load(sums, 4)
		for i, eight := range cells {
			emit("VUADDW", eight.as("H4"), v[2*i].as("S4"), v[2*i].as("S4"))
			emit("VUADDW2", eight.as("H8"), v[2*i+1].as("S4"), v[2*i+1].as("S4"))
		}
		storeNext(v, sums)
	})
	emit("B", done)

	shifted.here()
	shifts := broadcast(shift, "S4")
	eachSixteen(zero, func(cells []vector) {
		v := load(sums, 4)
		for i, four := range widen(cells, "H8", zero) {
			shiftLeft.emit(shifts, four, four)
			elementwise("VADD", "S4", four, v[i], v[i])
		}
		storeNext(v, sums)
	})
	done.here()
}

func dot() {
	sums, zero := base("sums"), everyByte(0)
	var totals [8]vector // several, so that no product waits for the one before
	for i := range totals {
		totals[i] = everyByte(0)
	}
	eachSixteen(zero, func(cells []vector) {
		v := loadNext(sums, 4)
		for i, four := range widen(cells, "H8", zero) {
			addLowProducts.emit(four, v[i], totals[2*i])
			addHighProducts.emit(four, v[i], totals[2*i+1])
		}
	})
	total := totals[0]
	for _, more := range totals[1:] {
		elementwise("VADD", "D2", more, total, total)
	}
	elementwise("VADDP", "D2", total, total, total)
	emit("FMOVD", total.scalar(), argument("total"))
}
