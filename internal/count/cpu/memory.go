package cpu

import (
	"math"

	"github.com/nqueens/nqueens/internal/count/checkerboard"
	"github.com/nqueens/nqueens/internal/count/cpu/kernel"
	"github.com/nqueens/nqueens/internal/count/tuning"
)

// A counter's large lists all come from one arena, which each pass divides anew. A lopsided box has a large heavy table
// and a large index, and a balanced one has two middling tables. Lists of their own would each grow to their largest.
//
//	while the heavy table is filled:  | heavy table | index                |
//	while the minor table is filled:  | heavy table | minor table | index  |
//
// A list that outgrows its share moves to the heap, so these sizes affect no result.

const (
	// A stored word takes 12 bytes with its owner.
	// A join by direction needs 8 more, to sort it and then for the queries.
	perStored, perKeyed = 12, 20
	// A batch is copied at each depth of the index, about halved each time. Listing it takes partial placements,
	// and all these lists leave garbage as they grow.
	perQuery = 96
	// wordSlack is how many times its estimate of words a quarter gets room for.
	wordSlack = 2
	// smallBuffers is the bytes of all the other lists.
	smallBuffers = 8 << 20
)

// reserveIndex gives the index what the tables have left of the arena, and returns how many words it may hold.
// A word takes so many bytes. Those beyond perStored make up the spare list.
func (c *Counter) reserveIndex(perWord int) (words int, spare []uint64) {
	free := c.free
	words = len(free) / perWord
	c.index.words.Words = kernel.Take[uint64](&free, words)[:0]
	c.index.owners = kernel.Take[uint32](&free, words)[:0]
	// A little is kept back for the slack, and for the last leaf, which takes up as much room as a full one.
	words = min(max(words-4*kernel.Lanes, tuning.LeastIndexWords), c.limits.indexWords)
	return words, kernel.Take[uint64](&free, len(free)/8)[:0]
}

// usualDigits returns how many digits of a board's cells get room in the arena.
func usualDigits(n int) int {
	if n < tuning.MaxByteCellsN {
		return 1
	}
	return 2
}

// tableBytes estimates the size of the table of a box's color, if it has a single pass.
func tableBytes(b checkerboard.Box) int {
	return int(float64(usualDigits(b.Board().N)*b.Cells()) * shapesPerCell(b))
}

// passes returns into how many pieces to cut a heavy box's query rows.
func passes(b checkerboard.Box) int {
	return max(checkerboard.DivideUp(tableBytes(b)+tableBytes(b.OtherColor()), tuning.MaxTableBytes), 1)
}

// needs returns the size of the arena that the boxes can use, up to a limit, and the most queries in a batch.
func needs(boxes []checkerboard.Box, most int) (arena, queries int) {
	for _, box := range boxes {
		box = withFasterQuarter(box)
		tables := 0
		for _, b := range []checkerboard.Box{box, box.OtherColor()} {
			// The rows of a table are padded, and passes are not quite equal.
			tables += tableBytes(b) / passes(box) * 9 / 8
			index := wordSlack * perStored * b.StoredWords()
			batch := batchClasses(b) * b.QueryRows.ClassSize()
			if usualLimits.joinsByDirection(b) || usualLimits.usesSlabs(b) {
				index = wordSlack * perKeyed * max(b.StoredWords(), b.Swapped().StoredWords())
				batch = min(b.Swapped().StoredWords(), tuning.MaxSlabQueries)
			}
			arena = max(arena, min(tables+index, most))
			queries = max(queries, batch)
		}
	}
	return arena, queries
}

// arenaWithin returns the largest arena for a counter that may take so many bytes. It is never less than the usual one.
func arenaWithin(spare uint64) int {
	const others = smallBuffers + perQuery*tuning.MaxSlabQueries
	return int(min(max(spare, tuning.UsualArenaBytes+others)-others, tuning.MaxArenaBytes, math.MaxInt/2))
}

// Memory estimates the most bytes that [NewCounter] comes to hold, given the same boxes and spare memory.
func Memory(largest []checkerboard.Box, spare uint64) uint64 {
	arena, queries := needs(largest, arenaWithin(spare))
	return uint64(smallBuffers + arena + perQuery*queries)
}
