package cpu

import (
	"cmp"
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
	// besideArena is the most that all these lists take together.
	besideArena = smallBuffers + perQuery*tuning.MaxSlabQueries
	// leastArena holds the tables of a pass of any board, which were up to 352 MB in a sample of
	// the tasks of n = 22 to 32. A pass has whole orbits of row sets, and so cannot shrink at will.
	leastArena = 400e6
)

// reserveIndex gives the index what the tables have left of the arena, and returns how many words it may hold.
// A word takes so many bytes. Those beyond perStored make up the spare list.
func (c *Counter) reserveIndex(perWord int) (words int, spare []uint64) {
	free := c.free
	words = len(free) / perWord
	c.index.words.Words = kernel.Take[uint64](&free, words)[:0]
	c.index.owners = kernel.Take[uint32](&free, words)[:0]
	// A little is kept back for the slack, and for the last leaf, which takes up as much room as a full one.
	// The tables leave a tenth of the arena, so an index of the least size stays off the heap.
	least := min(tuning.LeastIndexWords, c.arenaLimit/10/perKeyed)
	words = min(max(words-4*kernel.Lanes, least), c.limits.indexWords)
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
func passes(b checkerboard.Box, arenaLimit int) int {
	room := int(tuning.MaxTableBytes)
	if arenaLimit < tuning.UsualArenaBytes { // Many passes are less equal than a few, so they need more slack.
		room = arenaLimit / 3 * 2
	}
	return max(checkerboard.DivideUp(tableBytes(b)+tableBytes(b.OtherColor()), room), 1)
}

// needs returns the size of the arena that the boxes can use, up to a limit, and the most queries in a batch.
func needs(boxes []checkerboard.Box, most int) (arena, queries int) {
	limits := limitsWithin(most)
	for _, box := range boxes {
		box = withFasterQuarter(box)
		tables := 0
		for _, b := range []checkerboard.Box{box, box.OtherColor()} {
			// The rows of a table are padded, and passes are not quite equal.
			tables += tableBytes(b) / passes(box, most) * 9 / 8
			index := wordSlack * perStored * b.StoredWords()
			batch := batchClasses(b) * b.QueryRows.ClassSize()
			if limits.joinsByDirection(b) || limits.usesSlabs(b) {
				index = wordSlack * perKeyed * max(b.StoredWords(), b.Swapped().StoredWords())
				batch = min(b.Swapped().StoredWords(), tuning.MaxSlabQueries)
			}
			arena = max(arena, min(tables+index, most))
			queries = max(queries, batch)
		}
	}
	return arena, queries
}

// UsualBytes is the most that a counter takes, unless it is given another size.
const UsualBytes = tuning.UsualArenaBytes + besideArena

// arenaWithin returns the largest arena for a counter that may take so many bytes, or for 0 [UsualBytes].
func arenaWithin(bytes uint64) int {
	bytes = max(cmp.Or(bytes, UsualBytes), leastArena+besideArena)
	return int(min(bytes-besideArena, tuning.MaxArenaBytes, math.MaxInt/2))
}

// Memory estimates the most bytes that [NewCounter] comes to hold, given the same arguments.
// That is more than the given bytes if no counter can do with so few.
func Memory(largest []checkerboard.Box, bytes uint64) uint64 {
	arena, queries := needs(largest, arenaWithin(bytes))
	return uint64(smallBuffers + arena + perQuery*queries)
}
