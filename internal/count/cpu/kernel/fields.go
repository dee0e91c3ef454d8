package kernel

import (
	"bytes"
	"math/bits"
)

const (
	fieldBits    = 6  // diagonals that index one table
	maxFieldBits = 8  // A kernel with scatteredFields may take up to this many.
	maxFields    = 11 // enough for the 61 diagonals of the widest board
)

// A field is the few bits of a query that index one table.
type field struct {
	// key extracts the field, times 8, from a query: as a mask for PEXT if the
	// kernel has scatteredFields, and otherwise as a right shift.
	key uint64
	// columns has the leaf's column for each of the field's bits. The first fieldBits
	// are always set, and any unused ones after those are 0.
	columns [maxFieldBits]uint8
}

// width returns how many bits index the field's table.
func (f *field) width() int { return len(bytes.TrimRight(f.columns[:], "\x00")) }

var emptyField = field{columns: [...]uint8{
	emptyColumn, emptyColumn, emptyColumn, emptyColumn, emptyColumn, emptyColumn, 0, 0,
}}

// appendFields cuts the live diagonals into fields, for a leaf that will see so many queries.
func (k *Kernel) appendFields(fields []field, live uint64, queries int) []field {
	if !k.scatteredFields {
		for live != 0 || len(fields) == 0 {
			start := min(bits.TrailingZeros64(live), 63)
			f := emptyField
			f.key = uint64(start - FirstBit)
			for i := range fieldBits {
				if live&(1<<(start+i)) != 0 {
					f.columns[i] = uint8(start + i)
				}
			}
			fields = append(fields, f)
			live &^= (1<<fieldBits - 1) << start
		}
		return fields
	}
	for left := fieldCount(bits.OnesCount64(live), queries); left > 0; left-- {
		f := emptyField
		before := live
		for i := range (bits.OnesCount64(live) + left - 1) / left {
			f.columns[i] = uint8(bits.TrailingZeros64(live))
			live &= live - 1
		}
		f.key = before ^ live | (1<<FirstBit - 1)
		fields = append(fields, f)
	}
	return fields
}

// fieldCount returns into how many equal fields to cut some diagonals. Fewer fields mean fewer
// lookups for each query, but longer tables to fill. A row costs about as much as two lookups.
// Long tables overflow the first-level cache, but on Zen 3 that costs next to nothing.
func fieldCount(diagonals, queries int) int {
	cost := func(count int) int {
		rows := (count + diagonals%count) << (diagonals / count)
		return count*queries + max(rows, count<<fieldBits)*2
	}
	count := max((diagonals+maxFieldBits-1)/maxFieldBits, 1)
	for cost(count+1) < cost(count) {
		count++
	}
	return count
}
