package kernel

import "unsafe"

// Lanes is the number of placements in a full leaf.
const Lanes = 512

// A Vector has one bit for each lane: lane i is bit i%64 of word i/64.
type Vector [Lanes / 64]uint64

const (
	usedColumn  = 0 // the lanes that hold a placement
	emptyColumn = 1 // no lanes
)

// A Leaf is up to 512 stored placements, bit-sliced.
type Leaf struct {
	columns *[64]Vector // column b has the lanes whose word has bit b
	Owners  *[Lanes]uint32
	live    uint64 // the diagonals that both a lane and a query may have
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
	leaf := Leaf{columns: (*[64]Vector)(unsafe.Pointer(words)), Owners: owners, live: held &^ absent}
	k.slice(leaf.columns)
	// Slicing sent word 8i+j to lane 64j+i.
	before := *owners
	for lane := range owners {
		owners[lane] = before[lane%64*8+lane/64]
	}
	return leaf
}
