package main

import (
	"fmt"
	"math/bits"
	"strings"
)

type (
	// A register is a general one, of 64 bits.
	register int
	// A vector is a NEON register, of 128 bits. It prints as 16 bytes.
	vector int
)

// taken has a bit for each register in use. R18 belongs to the operating system, R27 to
// the assembler and R28 to the runtime; R29 to R31 are the frame, link and stack pointers.
var taken = struct{ registers, vectors uint32 }{registers: 1<<18 | 0b11111<<27}

// scope runs body, and then frees the registers that it took.
func scope(body func()) {
	before := taken
	body()
	taken = before
}

// take marks the first n neighboring bits that set lacks, and returns the lowest.
func take(set *uint32, n int) int {
	for first := 0; first+n <= 32; first++ {
		if run := uint32(1<<n-1) << first; *set&run == 0 {
			*set |= run
			return first
		}
	}
	panic("out of registers")
}

func newRegister() register { return register(take(&taken.registers, 1)) }
func newVector() vector     { return vector(take(&taken.vectors, 1)) }
func spareRegisters() int   { return bits.OnesCount32(^taken.registers) }

// newVectors returns n neighboring registers, as a list operand needs them.
func newVectors(n int) []vector {
	first, v := take(&taken.vectors, n), make([]vector, n)
	for i := range v {
		v[i] = vector(first + i)
	}
	return v
}

func (r register) free() { taken.registers &^= 1 << r }
func (v vector) free()   { taken.vectors &^= 1 << v }

func (r register) String() string { return fmt.Sprintf("R%d", int(r)) }
func (v vector) String() string   { return v.as("B16") }

// as returns v cut into other elements, such as "S4", or one element, such as "D[0]".
func (v vector) as(elements string) string { return fmt.Sprintf("V%d.%s", int(v), elements) }

// scalar returns the name that the floating-point loads, stores and moves have for v.
func (v vector) scalar() string { return fmt.Sprintf("F%d", int(v)) }

// times returns the operand r*factor, for a power of two.
func (r register) times(factor int) string { return fmt.Sprintf("%v<<%d", r, log2(factor)) }

func log2(n int) int { return bits.TrailingZeros(uint(n)) }

func at(pointer register, offset int) string { return fmt.Sprintf("%d(%v)", offset, pointer) }

// element returns the operand for element index of an array whose elements have size bytes.
func element(array, index register, size int) string {
	return fmt.Sprintf("(%v)(%s)", array, index.times(size))
}

func list(v ...vector) string {
	names := make([]string, len(v))
	for i := range v {
		names[i] = v[i].String()
	}
	return "[" + strings.Join(names, ", ") + "]"
}

func pair(v []vector) string { return fmt.Sprintf("(%s, %s)", v[0].scalar(), v[1].scalar()) }
