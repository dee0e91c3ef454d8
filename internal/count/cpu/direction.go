package cpu

import (
	"context"
	"math/bits"

	"github.com/nqueens/nqueens/internal/count/checkerboard"
	"github.com/nqueens/nqueens/internal/count/cpu/kernel"
	"github.com/nqueens/nqueens/internal/count/tuning"
)

// This file has the join for a color with so many queens that hardly any pair is non-attacking.
//
// Each stored word goes to the direction, falling or rising, in which it takes the more crowded diagonals
// (crowding.go). Its diagonals in that direction are its key. Each direction's words are cut into slabs, sorted
// by key (sort.go), and cut into leaves, so that the words of a leaf have nearly the same key.
//
// The queries are grouped by their keys in the same direction, into runs. A whole run goes down the index as one word.
// At a leaf its key is tested once, and most runs end there. Only for the others does the kernel test each
// query's other diagonals. The few pairs that pass are added to the table one by one.

// A directionJoiner holds what a join by direction needs besides the index.
type directionJoiner struct {
	squares  [2]*checkerboard.Squares // for each direction, with its diagonals in the high half
	crowding crowding
	sorter   sorter
	matcher  *kernel.Matcher

	// words has the stored words on their way into the index, and after that the queries.
	words   kernel.Lists
	room    int        // how many words that list and the index may hold
	offsets []uint32   // in the table, of each class of the tile that was listed last
	runs    [][]uint64 // those that reach each depth of the index
	pairs   []uint32   // the offsets of the cells that are yet to be raised
}

func newDirectionJoiner(k *kernel.Kernel, squares *checkerboard.Squares) *directionJoiner {
	falling := squares.ByDirection()
	return &directionJoiner{
		squares: [2]*checkerboard.Squares{falling, falling.Mapped(exchangeHalves)},
		matcher: k.NewMatcher(), runs: make([][]uint64, 1),
	}
}

func exchangeHalves(word uint64) uint64 { return bits.RotateLeft64(word, 32) }

// joinByDirection joins the slabs of both directions, and adds up their cells.
func (c *Counter) joinByDirection(loops *loopRunner, p tablePart) error {
	if c.byDirection == nil {
		c.byDirection = newDirectionJoiner(c.kernel, c.unshifted)
	}
	j := c.byDirection
	j.room, j.words.Words = c.reserveIndex(perKeyed)
	stored, queries := j.squares[0].Samples(p.Box, j.room)
	frequencies := checkerboard.Frequencies(queries.Words)
	p.clear()
	return loops.each(len(j.squares), func(direction int) error {
		j.crowding.set(&frequencies, len(queries.Words), direction)
		inDirection := func(words []uint64) []uint64 {
			for i := 0; direction == 1 && i < len(words); i++ {
				words[i] = exchangeHalves(words[i])
			}
			return words
		}
		own := stored.Keep(func(words []uint64) []uint64 { return j.crowding.keep(words[:0], inDirection(words), 0) })
		slabs := checkerboard.CutIntoSlabs(own, queries.Keep(inDirection), checkerboard.HighHalf, j.room)
		return loops.eachShare(checkerboard.Shares(slabs), func(i int) error {
			fitting := checkerboard.Filled * float64(j.room) / (slabs[i].Queries*queries.Total + 1)
			return c.joinKeys(loops, p, j.squares[direction], slabs[i], int(min(fitting, 1)*float64(p.QueryClasses())))
		})
	})
}

// joinKeys joins one slab of one direction, with up to so many classes of queries at a time.
func (c *Counter) joinKeys(
	loops *loopRunner, p tablePart, squares *checkerboard.Squares, s checkerboard.Slab, queryClasses int,
) error {
	j, ctx := c.byDirection, loops.ctx
	j.sorter.setDiagonals(squares.OfColor(p.Color()))
	allStored := checkerboard.NewTile(p.StoredRows, p.StoredCols)
	allQueries := checkerboard.NewTile(p.QueryRows, p.QueryCols)
	joinQueries := func(tile checkerboard.Tile) (fits bool, err error) {
		classes := c.generator.classes(ctx, tile, selection{squares: squares, lack: s.Have})
		if j.sorter.count(classes) > j.room && tile.Classes() > 1 {
			return false, nil
		}
		j.locate(tile, p.queryOffset)
		if err := j.groupQueries(ctx, classes, s.Have); err != nil {
			return false, err
		}
		return true, c.walkRuns(loops, p.table)
	}
	return loops.eachTile(allStored, j.sorter.maxClasses(), func(tile checkerboard.Tile) (fits bool, err error) {
		keep := func(dst, words []uint64) []uint64 { return j.crowding.keep(dst, words, s.Lack) }
		if !collect(&j.words, c.generator.classes(ctx, tile, selection{squares, s.Have, s.Lack}), j.room, keep) {
			return false, nil
		}
		j.locate(tile, p.storedOffset)
		if err := c.indexByKey(ctx, s.Have); err != nil || len(c.index.leaves) == 0 {
			return true, err
		}
		return true, loops.eachTile(allQueries, min(queryClasses, j.sorter.maxClasses()), joinQueries)
	})
}

// locate finds the offset of each class of a tile.
func (j *directionJoiner) locate(tile checkerboard.Tile, offset func(row, col int) int) {
	j.offsets = j.offsets[:0]
	for class := range tile.Classes() {
		j.offsets = append(j.offsets, uint32(offset(tile.Locate(class))))
	}
}

// indexByKey sorts the stored words that were just collected into an index, for queries that
// lack the absent diagonals. A word's owner is the offset of its class.
func (c *Counter) indexByKey(ctx context.Context, absent uint64) error {
	j, x := c.byDirection, &c.index
	stored := x.resize(j.sorter.count(eachList(&j.words)))
	j.sorter.deal(stored.Words, eachList(&j.words))
	for g := range j.sorter.groups(ctx, stored.Words, true) {
		for i := g.start; i < g.end; i++ {
			stored.Owners[i] = j.offsets[stored.Words[i]>>(64-kernel.ClassBits)]
			stored.Words[i] = g.key | stored.Words[i]<<kernel.ClassBits>>kernel.ClassBits
		}
	}
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	x.buildSorted(c.kernel, stored, j.sorter.keyMask(), absent)
	return nil
}

// groupQueries sorts the queries that were just counted into runs, whose keys lack the absent diagonals.
func (j *directionJoiner) groupQueries(ctx context.Context, classes classWords, absent uint64) error {
	queries := resized(j.words.Words, j.sorter.total())
	j.words.Words = queries
	j.sorter.deal(queries, classes)
	runs := j.runs[0][:0]
	for g := range j.sorter.groups(ctx, queries, false) {
		for start := g.start; start < g.end; start += kernel.MaxRun {
			runs = append(reserve(runs, 1), g.key&^absent|uint64(start)<<kernel.FirstBit)
			queries[min(start+kernel.MaxRun, g.end)-1] |= kernel.LastOfRun
		}
	}
	j.runs[0] = reserve(runs, 0)
	return context.Cause(ctx)
}

// walkRuns sends the runs through the steps of the index, and raises a cell for each non-attacking pair.
func (c *Counter) walkRuns(loops *loopRunner, t *table) error {
	j, x := c.byDirection, &c.index
	runLength := len(j.words.Words) / max(len(j.runs[0]), 1)
	leaves := x.leaves
	j.pairs = j.pairs[:0]
	found := func(carries []kernel.Carry) {
		owners, pairs := leaves[0].Owners, j.pairs
		for _, c := range carries {
			pairs = append(pairs, owners[c.Lane()]+j.offsets[c.Class()])
		}
		// Each cell is a cache miss. In a loop of their own, many misses overlap.
		if len(pairs) >= tuning.RaisedAtOnce {
			t.raise(pairs)
			pairs = pairs[:0]
		}
		j.pairs = pairs
	}
	for _, s := range x.steps {
		if len(j.runs) == s.depth+1 {
			j.runs = append(j.runs, nil)
		}
		runs := j.runs[s.depth]
		if s.diagonals != 0 {
			j.runs[s.depth+1] = c.kernel.Filter(reserve(j.runs[s.depth+1][:0], len(runs)), runs, s.diagonals)
			continue
		}
		err := loops.oneOfMany(len(x.leaves)-len(leaves), len(x.leaves), func() {
			j.matcher.Match(&leaves[0], j.sorter.keyMask(), runs, j.words.Words, runLength, found)
		})
		if err != nil {
			return err
		}
		leaves = leaves[1:]
	}
	t.raise(j.pairs)
	return t.err
}
