package kernel

import (
	"math/bits"
	"unsafe"
)

// Lanes is the number of placements in a full leaf.
const Lanes = 512

// A Vector has one bit for each lane: lane i is bit i%64 of word i/64.
type Vector [Lanes / 64]uint64

const (
	fieldBits = 6  // diagonals that index one table
	maxFields = 11 // enough for the 61 diagonals of the widest board

	usedColumn  = 0 // the lanes that hold a placement
	emptyColumn = 1 // no lanes
)

// A Leaf is up to 512 stored placements, bit-sliced.
type Leaf struct {
	columns *[64]Vector // column b has the lanes whose word has bit b
	Owners  *[Lanes]uint32
	fields  [maxFields]field
	nFields int
}

// A field is the few bits of a query that index one table.
type field struct {
	// key extracts the field, times 8, from a query: as a mask for PEXT if the
	// kernel has scatteredFields, and otherwise as a right shift.
	key     uint64
	columns [8]uint8 // the column for each of the field's bits
}

// NewLeaf turns stored into a leaf, in place. It must start on a cache line, and
// have the capacity of a full leaf. Queries will have none of the absent bits.
func (k *Kernel) NewLeaf(stored Owned, absent uint64) Leaf {
	words, owners := (*[Lanes]uint64)(stored.Words[:Lanes]), (*[Lanes]uint32)(stored.Owners[:Lanes])
	clear(words[len(stored.Words):])
	clear(owners[len(stored.Words):])
	var held uint64
	for i, word := range stored.Words {
		held |= word
		words[i] = word | 1<<usedColumn
	}
	leaf := Leaf{columns: (*[64]Vector)(unsafe.Pointer(words)), Owners: owners}
	k.slice(leaf.columns)
	// Slicing sent word 8i+j to lane 64j+i.
	before := *owners
	for lane := range owners {
		owners[lane] = before[lane%64*8+lane/64]
	}
	for live := held &^ absent; live != 0 || leaf.nFields == 0; leaf.nFields++ {
		leaf.fields[leaf.nFields], live = k.firstField(live)
	}
	return leaf
}

// firstField makes a field of the lowest live bits, and returns the others.
func (k *Kernel) firstField(live uint64) (f field, rest uint64) {
	start := min(bits.TrailingZeros64(live), 63)
	mask := uint64(1<<FirstBit - 1)
	for i := range fieldBits {
		column := start + i
		if k.scatteredFields {
			column = bits.TrailingZeros64(live)
		}
		bit := live & (1 << column)
		if bit == 0 {
			column = emptyColumn
		}
		f.columns[i] = uint8(column)
		mask |= bit
		live &^= bit
	}
	f.key = uint64(start - FirstBit)
	if k.scatteredFields {
		f.key = mask
	}
	return f, live
}
