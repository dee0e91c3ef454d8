package main

import . "github.com/nqueens/nqueens/internal/count/cpu/kernel/_asm/layout"

// A transposer has a mask of the odd runs of 1, 2 and 4 bits. Longer runs need none.
type transposer map[int]vector

func newTransposer() transposer {
	return transposer{1: everyByte(0xaa), 2: everyByte(0xcc), 4: everyByte(0xf0)}
}

// transpose transposes, all along rows, squares of len(rows) × len(rows) runs of bits.
// Where runs reach 8 bits, it replaces the registers in rows with others.
func (t transposer) transpose(rows []vector, run int) {
	for step := 1; step < len(rows); step *= 2 {
		for i := range rows {
			if i&step == 0 {
				rows[i] = t.swap(rows[i], rows[i+step], run*step)
			}
		}
	}
}

// swap trades the odd runs of a for the even runs of b, and returns where a now is.
func (t transposer) swap(a, b vector, run int) vector {
	if elements, ok := map[int]string{8: "B16", 16: "H8", 32: "S4", 64: "D2"}[run]; ok {
		evens := newVector()
		elementwise("VTRN1", elements, b, a, evens)
		elementwise("VTRN2", elements, b, a, b)
		a.free()
		return evens
	}
	scope(func() {
		down, up := newVector(), newVector()
		emit("VUSHR", run, a, down)
		emit("VSHL", run, b, up)
		emit("VBIT", t[run], up, a)
		emit("VBIF", t[run], down, b)
	})
	return a
}

// transposeMemory transposes n registers' worth that lie stride apart, on their way from src to dst.
func (t transposer) transposeMemory(src, dst register, n, stride, run int) {
	scope(func() {
		rows := newVectors(n)
		for i, row := range rows {
			emit("FMOVQ", at(src, i*stride), row.scalar())
		}
		t.transpose(rows, run)
		for i, row := range rows {
			emit("FMOVQ", row.scalar(), at(dst, i*stride))
		}
	})
}

// slice transposes the bits within each byte of eight neighboring vectors, and then
// the bytes of vectors that are eight apart.
func slice() {
	t, words := newTransposer(), number("words")
	repeat("eight", 8, func() {
		repeat("bits", parts, func() {
			t.transposeMemory(words, words, 8, VectorBytes, 1)
			emit("ADD", registerBytes, words)
		})
		emit("ADD", 7*VectorBytes, words)
	})
	words = number("words")
	repeat("bytes", 8*parts, func() {
		t.transposeMemory(words, words, 8, 8*VectorBytes, 8)
		emit("ADD", registerBytes, words)
	})
}
