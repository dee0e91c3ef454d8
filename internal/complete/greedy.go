package complete

import (
	"slices"

	"github.com/nqueens/nqueens/internal/bitset"
)

// greedyStart gives every slot a column, unless the context ends first. It goes through the
// unused columns in random order, again and again, and gives each slot in turn the
// next one where its queen is not attacked. Very few slots find none and stay unplaced.
func (s *localSearch) greedyStart() {
	const triesPerSlot = 64
	pool := newColumnPool(s.pos)
	for slot, tries := 0, 0; slot < len(s.cols) && s.ctx.Err() == nil; {
		// The batch is stored in the slots that have no column yet, to save memory.
		for _, col := range pool.nextBatch(s.cols[slot:slot], s.rng) {
			tries++
			switch {
			case s.fits(s.row(slot), col):
				s.take(s.row(slot), col)
			case tries < triesPerSlot:
				continue
			default:
				s.markUnplaced(slot)
			}
			pool.used.Add(col)
			s.cols[slot] = col
			slot++
			tries = 0
		}
	}
}

// A columnPool supplies the unused columns in batches. Up to about a million columns,
// a batch is all of them. Beyond that it is a few random strips of the board, so that
// queens in nearby rows share cache lines of diagonals, both here and when the board
// is verified. Without strips, n = 10⁸ took 25 times as long as n = 10⁷.
type columnPool struct {
	n         int
	used      bitset.Set
	strips    []int // the first column of each strip that may have an unused one
	batchSize int
}

const stripWidth = 4096

func newColumnPool(p *Position) *columnPool {
	pool := &columnPool{n: p.n, used: slices.Clone(p.cols), batchSize: p.left()}
	if pool.batchSize > 1<<20 {
		pool.batchSize = 8 * stripWidth
	}
	for first := 0; first < p.n; first += stripWidth {
		pool.strips = append(pool.strips, first)
	}
	return pool
}

// nextBatch appends different unused columns to an empty slice, in random order.
func (p *columnPool) nextBatch(batch []int, rng *rng) []int {
	for unseen := len(p.strips); unseen > 0 && len(batch) < p.batchSize; unseen-- {
		at := rng.below(unseen)
		before := len(batch)
		first := p.strips[at]
		p.strips[at], p.strips[unseen-1] = p.strips[unseen-1], first
		for offset := range p.used[first/64:].Missing(min(stripWidth, p.n-first)) {
			batch = append(batch, first+offset)
		}
		if len(batch) == before {
			p.strips[unseen-1] = p.strips[len(p.strips)-1]
			p.strips = p.strips[:len(p.strips)-1]
		}
	}
	shuffle(rng, batch)
	return batch
}
