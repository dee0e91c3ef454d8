package main

import "fmt"

// compute emits an instruction whose destination is a new register.
func compute(mnemonic string, sources ...any) register {
	r := newRegister()
	emit(mnemonic, append(sources, r)...)
	return r
}

func copyOf(source any) register { return compute("MOVD", source) }

// load returns the n registers' worth at pointer.
func load(pointer register, n int) []vector {
	v := newVectors(n)
	emit("VLD1", at(pointer, 0), list(v...))
	return v
}

// loadNext is load, and moves pointer past what it read.
func loadNext(pointer register, n int) []vector {
	v := newVectors(n)
	emit("VLD1.P", at(pointer, n*registerBytes), list(v...))
	return v
}

func store(v []vector, pointer register) { emit("VST1", list(v...), at(pointer, 0)) }

// storeNext is store, and moves pointer past what it wrote.
func storeNext(v []vector, pointer register) {
	emit("VST1.P", list(v...), at(pointer, len(v)*registerBytes))
}

// everyByte returns a register with value in each byte.
func everyByte(value int) vector {
	v := newVector()
	emit("VMOVI", value, v)
	return v
}

// broadcast returns a register with r in both of its words.
func broadcast(r register) vector {
	v := newVector()
	emit("VDUP", r, v.as("D2"))
	return v
}

// elementwise emits an instruction whose operands all have the same elements.
func elementwise(mnemonic, elements string, m, n, d vector) {
	emit(mnemonic, m.as(elements), n.as(elements), d.as(elements))
}

// An encoding is an instruction on three vectors that Go's assembler lacks.
type encoding struct {
	bits   uint32
	syntax string // Arm's, in which the order is d, n, m
}

var (
	andNot        = encoding{0x4e601c00, "bic v%d.16b, v%d.16b, v%d.16b"}   // d = n &^ m
	addSaturating = encoding{0x6e200c00, "uqadd v%d.16b, v%d.16b, v%d.16b"} // d = min(n+m, 255)
	atLeast       = encoding{0x6e203c00, "cmhs v%d.16b, v%d.16b, v%d.16b"}  // d = 255 if n >= m, or else 0
	maxOfPairs    = encoding{0x6ea0a400, "umaxp v%d.4s, v%d.4s, v%d.4s"}    // of n's, and then of m's
	lowProducts   = encoding{0x2e20c000, "umull v%d.8h, v%d.8b, v%d.8b"}    // d = n*m, of the low halves
	highProducts  = encoding{0x6e20c000, "umull2 v%d.8h, v%d.16b, v%d.16b"} // d = n*m, of the high halves
	addPairs      = encoding{0x6e606800, "uadalp v%[1]d.4s, v%[2]d.8h"}     // d += each two neighbors in n; m must be 0
)

func (e encoding) emit(m, n, d vector) {
	word := e.bits | uint32(m)<<16 | uint32(n)<<5 | uint32(d)
	fmt.Fprintf(&out, "\tWORD $0x%08x // %s\n", word, fmt.Sprintf(e.syntax, int(d), int(n), int(m)))
}

// anyBit returns a register that is 0 only if all of v is.
func anyBit(v []vector) register {
	all := newVector()
	emit("VORR", v[0], v[1], all)
	for _, more := range v[2:] {
		emit("VORR", more, all, all)
	}
	maxOfPairs.emit(all, all, all)
	all.free()
	return compute("FMOVD", all.scalar())
}
