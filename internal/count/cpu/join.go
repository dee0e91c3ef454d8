package cpu

import (
	"bytes"

	"github.com/nqueens/nqueens/internal/count/checkerboard"
	"github.com/nqueens/nqueens/internal/count/cpu/kernel"
	"github.com/nqueens/nqueens/internal/count/tuning"
)

// A joiner counts the non-attacking pairs of an index and a batch, cell by cell.
type joiner struct {
	kernel  *kernel.Kernel
	scanner *kernel.Scanner
	batch   batch
	sieved  []uint64
	planes  int // bits in the counters

	// cells[owner+class] is the lowest byte of a cell. At first the cells saturate at 255,
	// which is faster. If one gets that far, the batch is run again in exact mode, in which
	// cells wrap around and wrap is called for each carry.
	exact bool
	cells []uint8
	wrap  func(owner, class int)

	scans, carries, visits int // in this run
}

// run computes the cell of each class of the index with each class of the batch.
func (j *joiner) run(loops *loopRunner, x *index) error {
	clear(j.cells)
	if err := j.walk(loops, x); err != nil {
		return err
	}
	j.adapt()
	if !j.exact && bytes.IndexByte(j.cells, kernel.Saturated) >= 0 {
		j.exact = true
		return j.run(loops, x)
	}
	return nil
}

// walk sends the batch through the steps of the index.
func (j *joiner) walk(loops *loopRunner, x *index) error {
	j.scans, j.carries, j.visits = 0, 0, 0
	leaves := x.leaves
	for _, s := range x.steps {
		if len(j.batch.byDepth) == s.depth+1 {
			j.batch.byDepth = append(j.batch.byDepth, kernel.Lists{})
		}
		queries := &j.batch.byDepth[s.depth]
		if s.diagonals != 0 {
			j.filter(&j.batch.byDepth[s.depth+1], queries, s.diagonals)
			continue
		}
		err := loops.oneOfMany(len(x.leaves)-len(leaves), len(x.leaves), func() {
			if len(queries.Words) > 0 {
				j.scanner.Load(&leaves[0], &leaves[min(1, len(leaves)-1)], j.planes, len(queries.Words))
				j.visit(&leaves[0], queries)
			}
		})
		if err != nil {
			return err
		}
		leaves = leaves[1:]
	}
	return nil
}

func (j *joiner) filter(dst, src *kernel.Lists, diagonals uint64) {
	empty(dst)
	dst.Words = reserve(dst.Words, len(src.Words))
	for i, end := range src.Ends[1:] {
		dst.Words = j.kernel.Filter(dst.Words, src.Words[src.Ends[i]:end], diagonals)
		dst.Ends = append(dst.Ends, uint32(len(dst.Words)))
	}
}

// visit adds the non-attacking pairs of the loaded leaf and the queries to the cells.
func (j *joiner) visit(leaf *kernel.Leaf, queries *kernel.Lists) {
	j.visits++
	j.scans += len(queries.Words)
	for segment, end := range queries.Ends[1:] {
		words := queries.Words[queries.Ends[segment]:end]
		firstClass := segment << j.batch.classBits
		if j.planes == 0 {
			// Most queries attack every word of the leaf, and the sieve drops those without a branch.
			j.sieved = reserve(j.sieved[:0], len(words))
			words = j.scanner.Sieve(j.sieved, words, tuning.SieveDiagonals)
		}
		for len(words) > 0 {
			var carries []kernel.Carry
			carries, words = j.scanner.Scan(words, j.batch.classBits, firstClass)
			j.addCarries(leaf, carries, firstClass)
		}
	}
	for group := 0; j.planes > 0 && group*kernel.Group < j.batch.classes; group++ {
		for _, c := range j.scanner.Add(group, j.cells, j.exact) {
			j.wrap(int(leaf.Owners[c.Lane()]), c.Class())
		}
	}
}

// addCarries adds to the cells what the counters lost by wrapping around.
func (j *joiner) addCarries(leaf *kernel.Leaf, carries []kernel.Carry, firstClass int) {
	j.carries += len(carries)
	cells := j.cells
	worth := 1 << j.planes
	for _, c := range carries {
		owner, class := int(leaf.Owners[c.Lane()]), firstClass+c.Class()
		sum := int(cells[owner+class]) + worth
		cells[owner+class] = uint8(sum)
		if sum <= kernel.Saturated {
			continue
		}
		if j.exact {
			j.wrap(owner, class)
		} else {
			cells[owner+class] = kernel.Saturated
		}
	}
}

// adapt widens the counters if the last run's carries cost more than wider counters would have.
func (j *joiner) adapt() {
	groups := j.visits * checkerboard.DivideUp(j.batch.classes, kernel.Group)
	wider := j.planes * (tuning.PlaneScanCycles*j.scans + tuning.PlaneGroupCycles*groups)
	if j.planes == 0 {
		wider = tuning.FirstScanCycles*j.scans + tuning.FirstGroupCycles*groups
	}
	if tuning.CarryCycles*j.carries > wider {
		j.planes = min(max(2, 2*j.planes), kernel.MaxPlanes)
	}
}
