package checkerboard

import (
	"os"
	"strconv"

	"github.com/nqueens/nqueens/internal/kernel"
)

func tune(name string, value int) int {
	if v, ok := tuned[name]; ok {
		return v
	}
	return value
}

var tuned = func() map[string]int {
	m := map[string]int{}
	for _, name := range []string{"SLICES", "KEY", "P0", "P2", "P4", "SAMPLE", "TILE", "SIEVE", "AGAIN", "CARRY", "SPARSE", "TREE", "BATCH", "SBATCH", "X", "Y", "Z"} {
		if v, err := strconv.Atoi(os.Getenv(name)); err == nil {
			m[name] = v
		}
	}
	return m
}()

const (
	maxStored  = 12 << 20 // placements in the heavy color's index
	maxQueries = 1 << 20  // placements in a batch, unless one column set has more
)

// pieces returns how many ways to cut the stored rows and the stored columns of
// a heavy box, so that each piece's index fits its budget.
func (s shape) pieces() (rows, cols int) {
	classes := max(int(maxStored/s.storedEach()), 1)
	cols = divideUp(s.storedCols, classes)
	return divideUp(s.storedRows, classes/divideUp(s.storedCols, cols)), cols
}

// treeRows returns how many stored row sets to index together.
func (s shape) treeRows() int {
	if s.planes() == 0 {
		return s.storedRows
	}
	return tune("TREE", 32)
}

// batchCols returns how many query column sets make a batch.
func (s shape) batchCols() int {
	most := tune("BATCH", 4)
	if s.planes() == 0 {
		most = tune("SBATCH", 16)
	}
	return min(max(int(maxQueries/(kernel.Group*s.queryEach())), 1), most)
}

// Memory estimates the most bytes that a [Counter] of this plan comes to hold.
func (p *Plan) Memory() uint64 {
	var heavy, light, cells, queries int64
	for _, split := range p.splits {
		s := split.typical().shape()
		rows, cols := s.pieces()
		s.storedRows, s.storedCols = divideUp(s.storedRows, rows), divideUp(s.storedCols, cols)
		heavy, light = max(heavy, s.stored()), max(light, s.otherColor().stored())
		cells = max(cells, int64(tableCells(s.storedRows, s.storedCols, s.queryCols)))
		queries = max(queries, int64(s.batchCols())*kernel.Group*s.queryEach())
	}
	// A stored placement is a word and an owner, and splitting needs a spare.
	// A batch is copied at each depth, about halved. Buffers that were outgrown
	// linger until they are collected.
	return uint64(4<<20 + (24*heavy+12*light+2*cells+24*queries)*3/2)
}
