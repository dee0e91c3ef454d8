package checkerboard

import (
	"context"
	"math/bits"

	"github.com/nqueens/nqueens/internal/kernel"
)

// A batch is the queries of one slice of row sets with a few column sets. Class
// 32c+r has the c-th column set and the r-th row set.
//
// A word holds its class in its top classBits bits. Where those are too few,
// the batch is in segments, and the segment gives the rest.
type batch struct {
	classBits int
	places    []uint32       // in the table, of each column set's cells
	byDepth   []kernel.Lists // a list for each segment
}

// A joiner counts the peaceful pairs of an index and a batch, cell by cell.
type joiner struct {
	kernel  *kernel.Kernel
	scanner *kernel.Scanner
	batch   batch
	sieved  []uint64
	cells   []uint16

	// The heavy color adds its counts to the cells, and the other color, which
	// is weighing, multiplies its counts by them and adds that to sum.
	weighing bool
	sum      uint64
	touched  bool // some cell may be above 0
	overflow bool // of a cell, or when weighing of the sum
}

// run takes the batch down the index.
func (j *joiner) run(ctx context.Context, x *index) error {
	leaves, unpolled := x.leaves, 0
	for _, s := range x.steps {
		if len(j.batch.byDepth) == s.depth+1 {
			j.batch.byDepth = append(j.batch.byDepth, kernel.Lists{})
		}
		queries := &j.batch.byDepth[s.depth]
		if s.diagonals != 0 {
			j.filter(&j.batch.byDepth[s.depth+1], queries, s.diagonals)
			continue
		}
		if len(queries.Words) > 0 {
			j.visit(&leaves[0], queries)
		}
		leaves = leaves[1:]
		if unpolled += len(queries.Words) + 1000; unpolled > 1<<16 {
			if unpolled = 0; ctx.Err() != nil {
				return context.Cause(ctx)
			}
		}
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

var sieveFields = tune("SIEVE", 4)
var sieveAgain = tune("AGAIN", 1)

func (j *joiner) visit(l *leaf, queries *kernel.Lists) {
	j.scanner.Load(&l.Leaf, l.planes)
	carried := 0
	for segment, end := range queries.Ends[1:] {
		words, firstClass := queries.Words[queries.Ends[segment]:end], segment<<j.batch.classBits
		if l.planes == 0 {
			// Few queries have a partner here, and finding those takes no branch.
			j.sieved = reserve(j.sieved[:0], len(words))
			words = j.scanner.Sieve(j.sieved, words, sieveFields)
			if sieveAgain > 0 {
				words = j.scanner.Sieve(words[:0], words, 11)
			}
		}
		for len(words) > 0 {
			var carries []kernel.Carry
			carries, words = j.scanner.Scan(words, j.batch.classBits, firstClass)
			j.carry(l, carries, firstClass)
			carried += len(carries)
		}
	}
	if l.planes > 0 {
		j.emptyCounters()
	}
	l.adapt(carried, len(queries.Words), len(j.batch.places))
}

// carry settles the counters that wrapped around.
func (j *joiner) carry(l *leaf, carries []kernel.Carry, firstClass int) {
	cells, owners, places := j.cells, l.Owners, j.batch.places
	cell := func(c kernel.Carry) *uint16 {
		class := uint32(firstClass + c.Class())
		return &cells[owners[c.Lane()]+places[class/kernel.Group]+class%kernel.Group]
	}
	if j.weighing {
		var sum uint64
		for _, c := range carries {
			sum += uint64(*cell(c))
		}
		j.addToSum(sum << l.planes)
		return
	}
	var seen uint16
	worth := uint16(1) << l.planes
	for _, c := range carries {
		to := cell(c)
		*to += worth
		seen |= *to
	}
	j.touched = j.touched || seen != 0
	j.overflow = j.overflow || seen > kernel.MaxCell
}

func (j *joiner) emptyCounters() {
	for group, place := range j.batch.places {
		if j.weighing {
			j.addToSum(j.scanner.Weigh(group, j.cells[place:]))
		} else if j.touched = true; j.scanner.Add(group, j.cells[place:]) {
			j.overflow = true
		}
	}
}

func (j *joiner) addToSum(more uint64) {
	var carry uint64
	j.sum, carry = bits.Add64(j.sum, more, 0)
	j.overflow = j.overflow || carry != 0
}

var carryCost, sparseCost = tune("CARRY", 25), tune("SPARSE", 12)

// adapt widens the leaf's counters once carries have cost more than that would.
// The figures are rough cycles.
func (l *leaf) adapt(carries, queries, groups int) {
	lost, wider := carryCost*carries, l.planes*(queries+100*groups)
	switch {
	case l.planes == kernel.MaxPlanes || groups*kernel.Group > kernel.MaxClasses:
		return
	case l.planes == 0:
		lost, wider = sparseCost*carries, 3*queries+2000*groups
	}
	if l.debt = max(l.debt+lost-wider, 0); l.debt > wider {
		l.planes, l.debt = max(2, 2*l.planes), 0
	}
}
