package opencl

import (
	"math"
	"math/bits"

	"github.com/nqueens/nqueens/internal/count/checkerboard"
)

// fill adds the non-attacking pairs of two quarters to their cells.
func (j *job) fill(table *buffer, stored, queries quarter) {
	queens := stored.queens() + queries.queens()
	joinKind := kind{sparseJoin, queens}
	if 2*queens-stored.rows.N <= j.tuning.denseTo && j.program.dense != 0 {
		joinKind.kernel = denseJoin
	}
	// A sparse join stores the quarter with more words, because more leaves rule out more pairs.
	// A dense join cannot choose, because it needs the cells of the query rows to be neighbors.
	if joinKind.kernel == sparseJoin && queries.words() > stored.words() {
		stored, queries = queries, stored
	}
	if stored.words() > j.tuning.tileWords {
		j.fillBySlabs(table, join{stored, queries}, joinKind)
		return
	}
	j.fillByTiles(table, join{stored, queries}, joinKind, 1)
}

// fillByTiles cuts both quarters by class, as far as the lists need that. Share is its part of the join's progress.
func (j *job) fillByTiles(table *buffer, quarters join, joinKind kind, share float64) {
	j.eachTile(quarters.stored, j.tuning.tileWords, func(storedTile quarter) (fits bool) {
		fits = j.list(&j.stored, storedTile, storedTile.classes())
		if !fits || j.stored.size == 0 {
			return fits
		}
		j.index(storedTile)
		j.eachTile(quarters.queries, j.tuning.tileWords, func(queryTile quarter) (fits bool) {
			return j.join(table, join{storedTile, queryTile}, joinKind, share)
		})
		return true
	})
}

// index cuts the stored words into leaves, and finds the vectors of each.
func (j *job) index(tile quarter) {
	leaves := checkerboard.DivideUp(j.stored.size, leafWords)
	j.queue.reserve(&j.leads, 4*leaves)
	j.intersect(&j.stored, leafBits, &j.leads)
	j.queue.reserve(&j.vectors, 8*leaves*leafWords)
	const nanosecondsPerItem = 30
	groups := j.groupsFor(2 * leaves * leafWords)
	run := longRun{kind{slice, tile.queens()}, groups, j.program.group * nanosecondsPerItem}
	j.runLong(run, &j.stored.words, j.stored.size, &j.vectors)
}

// intersect finds the diagonals that all the words of each chunk have.
func (j *job) intersect(l *wordList, chunkBits int, leads *buffer) {
	chunks := checkerboard.DivideUp(l.size, 1<<chunkBits)
	j.queue.reserve(&l.common, 4*chunks)
	j.runShort(intersect, chunks, &l.words, l.size, chunkBits, &l.common, leads)
}

// join lists a tile of queries, unless they are too many, and joins them with the indexed words.
func (j *job) join(table *buffer, tiles join, joinKind kind, share float64) (fits bool) {
	x, y := &j.stored, &j.queries
	q := tiles.queries
	cached := max(cacheBytes/4/tiles.stored.classes()&^7, 8) // query classes whose cells fit the cache
	runBatches := 1
	if joinKind.kernel == denseJoin {
		runBatches = max(cached/denseBatch, 1)
		fits = j.list(y, quarter{q.rows, q.cols, 0, 1, len(q.rows.Sets), q.selection}, denseBatch)
	} else {
		fits = j.list(y, q, min(cached, max(batchWords/q.classWords(), 1)))
	}
	if !fits || y.size == 0 {
		return fits
	}
	// Smaller chunks rule out more, but every leaf reads them all.
	chunkBits := max(bits.Len(uint(math.Sqrt(float64(y.size/y.batches)))/12), 3)
	j.intersect(y, chunkBits, &buffer{})

	const nanosecondsPerLeaf, nanosecondsPerQuery = 20_000, 10
	runs := checkerboard.DivideUp(y.batches, runBatches)
	run := longRun{
		joinKind, checkerboard.DivideUp(x.size, leafWords) * runs, nanosecondsPerLeaf + nanosecondsPerQuery*y.size/runs,
	}
	// Each launch sets argument 0, which is its first group.
	j.queue.setArgs(run.kernel, 1, &j.vectors, &x.common, &j.leads, &x.words, &x.owners, x.size,
		&y.words, &y.owners, &y.common, &y.buckets[0], y.keyBits, chunkBits, y.batches, runBatches,
		len(q.rows.Sets), q.first, q.rowStride, q.colStride, table)
	for first := 0; first < run.groups && !j.stopped() && !j.sampledRest(run, first); {
		groups := j.launchPart(run, first)
		first += groups
		j.pairsDone += share * tiles.pairs() * float64(groups) / float64(run.groups)
		if j.progress != nil {
			j.progress(min(j.pairsDone/j.pairs, 1))
		}
	}
	return true
}
