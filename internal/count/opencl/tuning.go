package opencl

import (
	"time"

	"github.com/nqueens/nqueens/internal/count/checkerboard"
)

// These agree with the kernels.
const (
	leafBits    = 9
	leafWords   = 1 << leafBits
	denseBatch  = 32 // classes in a batch of the dense join
	runLength   = 64 // counts that one work-item adds up in a prefix sum
	maxGiven    = 4  // queens that a work-item of place is given
	fieldBits   = 5
	headFields  = 6
	tallyPlanes = 4
)

// The sizes from here on change no result. They are the best that were found on an H200.
// These gained nothing there: leaves of 256, fields of four bits, groups of 128 or 512,
// a dense join for heavy colors, and more than two queues.
const (
	// Queues is how many counters should share a device. One keeps it busy while the host
	// waits for the other.
	Queues = 2

	usualGroup    = 256 // work-items in a work-group
	smallestGroup = chunkList / 32
	round         = 512  // queries that a work-group gathers at a time
	chunkList     = 2048 // chunks that it looks through at a time
	searched      = 5    // queens that a work-item places by backtracking

	// cacheBytes is how much of a table one run of batches may touch. Asking the driver is
	// no use: it reported 4 MB for a cache of 60. From 4 to 8 MB, times were within 5%.
	cacheBytes = 8 << 20
	// batchWords bounds a sparse batch, so that no group runs much longer than the rest.
	batchWords = 2_000_000
	// passCells bounds both tables together, if they have as many cells as the box.
	passCells = 1 << 30
	// launchGroups bounds a launch, however fast it is.
	launchGroups = 1 << 20
	// fillBytes bounds a fill. NVIDIA's drivers have hung on those of 2³¹ bytes (github.com/inducer/pyopencl/issues/395).
	fillBytes = 256e6
)

// The joins' local memory is the size of a Workspace in join.cl.
const (
	fieldMemory       = 1 << fieldBits * leafWords / 8
	sharedLocalMemory = 8*round + 2*chunkList + 16
	sparseLocalMemory = sharedLocalMemory + headFields*fieldMemory + 8*leafWords + 4*round
)

// denseLocalMemory is from 31 to 48 KB.
func denseLocalMemory(diagonals int) uint64 {
	fields := (diagonals + 2*fieldBits - 1) / (2 * fieldBits) * 2
	return uint64(sharedLocalMemory + fields*fieldMemory + 4*leafWords + tallyPlanes*denseBatch*leafWords/8 + round)
}

// A tuning holds the sizes that depend on the device, and those that the self-test varies.
type tuning struct {
	tableCells int // the most cells in one table
	tileWords  int // the most words in a tile, by the plan's estimate
	listWords  int // the most words in a list, once they are counted

	denseTo     int // a color is dense if it has at most so many more queens than the other
	launchTime  time.Duration
	minLaunches int // into how many launches a long kernel is cut at least
}

// These bytes include the quarter by which a buffer is larger than it must be. A stored word
// takes 21 bytes with its owner, vectors and buckets, and a query 14.
const perCell, perWord, perWordInOneBuffer = 5, 44, 10

// tuningFor leaves 3 GB of the device's memory, or half if that is less, to its display and
// to other programs. Each queue gives 30% of its memory to each table, and the rest to its
// two lists. From 24 GiB on, the sizes are those that are best without any limit.
func tuningFor(d Device) tuning {
	perQueue := (d.Memory - min(d.Memory/2, 3e9)) / Queues
	buffer := max(d.largestBuffer, 1<<20) - 1<<16
	// The kernels index tables and lists with 32 bits.
	cells := min(perQueue*3/10/perCell, buffer/perCell, 1<<30)
	words := min(perQueue*4/10/perWord, buffer/perWordInOneBuffer, 1<<30)
	return tuning{
		tableCells: int(max(cells, 1)), tileWords: int(min(words*2/3, 64<<20)), listWords: int(words),
		denseTo: 1, launchTime: 100 * time.Millisecond, minLaunches: 1,
	}
}

// Needs estimates the most bytes of d's memory that its queues come to hold, given the largest boxes.
func (d Device) Needs(largest []checkerboard.Box) uint64 {
	t := tuningFor(d)
	var cells [2]int
	words := 0
	for _, b := range largest {
		for _, p := range t.passes(b) {
			for color, joins := range p.joins {
				cells[color] = max(cells[color], p.rows.Shapes[color]*p.cols.Shapes[color])
				for _, j := range joins {
					words = max(words, j.stored.words(), j.queries.words())
				}
			}
		}
	}
	return Queues * uint64(perCell*(cells[heavy]+cells[minor])+perWord*min(words, t.tileWords))
}
