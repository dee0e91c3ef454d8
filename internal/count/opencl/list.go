package opencl

import (
	"math/bits"

	"github.com/nqueens/nqueens/internal/count/checkerboard"
)

// A quarter is some classes of one quarter of the board. Its spans start at indexes into
// the sets of the pass.
//
// Each class has an owner, which is first + row × rowStride + col × colStride. The owners
// of a stored class and a query class add up to the index of their cell.
type quarter struct {
	rows, cols                  checkerboard.Span
	first, rowStride, colStride int
	selection
}

// A selection limits a quarter to the words that have some diagonals and lack others, as the device numbers them.
type selection struct {
	have, lack uint64
	leftOut    float64 // an estimate of the fraction of the words that it excludes
}

func (q quarter) classes() int { return len(q.rows.Sets) * len(q.cols.Sets) }
func (q quarter) queens() int  { return q.rows.Queens() }

// classWords and words are estimates.
func (q quarter) classWords() int { return max(int(float64(q.rows.ClassSize())*(1-q.leftOut)), 1) }
func (q quarter) words() int      { return q.classes() * q.classWords() }

// part returns the classes of q that are in a tile.
func (q quarter) part(t checkerboard.Tile) quarter {
	q.first += t.Rows.Start*q.rowStride + t.Cols.Start*q.colStride
	t.Rows.Start += q.rows.Start
	t.Cols.Start += q.cols.Start
	q.rows, q.cols = t.Rows, t.Cols
	return q
}

// eachTile calls use for tiles of q that have about so many words at most. If use finds
// that a tile does not fit after all, it is given the halves of that tile.
func (j *job) eachTile(q quarter, words int, use func(tile quarter) (fits bool)) {
	tiling := checkerboard.NewTile(q.rows.Block, q.cols.Block).Cut(words / q.classWords())
	j.each(tiling.Len(), func(i int) {
		tile := q.part(tiling.Tile(i))
		if !use(tile) {
			j.eachTile(tile, tile.words()/2, use)
		}
	})
}

// A wordList is the words of some classes, sorted by batch and then by bucket.
type wordList struct {
	words, owners, common  buffer
	buckets                [5]buffer // and the levels of their prefix sum, for 2²⁴ buckets at most
	size, batches, keyBits int
}

// list fills l with the words of q, unless they are too many. It is a counting sort, so
// place runs once to size the buckets and once to fill them.
func (j *job) list(l *wordList, q quarter, batchClasses int) (fits bool) {
	l.batches = checkerboard.DivideUp(q.classes(), batchClasses)
	l.keyBits = min(max(bits.Len(uint(q.words()/l.batches))-3, 4), 24-bits.Len(uint(l.batches-1)))
	given := min(max(q.queens()-searched, min(q.queens(), 2)), maxGiven)
	starts := 1
	for i := range given {
		starts *= q.queens() - i
	}
	const nanosecondsPerStart, nanosecondsPerWord = 30, 150
	run := longRun{
		kind{place, q.queens()}, j.groupsFor(q.classes() * starts),
		j.program.group * (nanosecondsPerStart + nanosecondsPerWord*q.rows.ClassSize()/starts),
	}
	placeInto := func(words, owners *buffer) {
		j.runLong(run, &j.squares, 2*q.rows.Parity+q.cols.Parity, &j.sets, q.rows.Start, q.cols.Start,
			len(q.rows.Sets), q.classes(), q.queens(), given, starts,
			q.first, q.rowStride, q.colStride, batchClasses, l.keyBits,
			int(q.have>>32), int(uint32(q.have)), int(q.lack>>32), int(uint32(q.lack)), &l.buckets[0], words, owners)
	}

	j.queue.zero(&l.buckets[0], 4*l.batches<<l.keyBits)
	placeInto(&buffer{}, &buffer{})
	l.size = j.prefixSum(l.buckets[:], l.batches<<l.keyBits)
	if l.size > j.tuning.listWords && q.classes() > 1 {
		return false
	}
	j.queue.reserve(&l.words, 8*l.size)
	j.queue.reserve(&l.owners, 4*l.size)
	placeInto(&l.words, &l.owners)
	return true
}

// prefixSum replaces each count of levels[0] by the sum of those before it, and returns their total.
func (j *job) prefixSum(levels []buffer, size int) (total int) {
	runs := checkerboard.DivideUp(size, runLength)
	j.queue.reserve(&levels[1], 4*runs)
	j.runShort(sumRuns, runs, &levels[0], size, &levels[1])
	if runs > 1 {
		total = j.prefixSum(levels[1:], runs)
	} else if !j.stopped() {
		total = int(read[uint32](j.queue, &levels[1], 1)[0])
	}
	j.runShort(spreadRuns, runs, &levels[0], size, &levels[1])
	return total
}
