package cpu

import (
	"context"
	"iter"
	"math/bits"

	"github.com/nqueens/nqueens/internal/count/checkerboard"
	"github.com/nqueens/nqueens/internal/count/cpu/kernel"
)

// A selection says which placements to list, and with which words.
//
// The diagonals that they must lack start out as taken, so no queen is ever put on one. Every listed word
// has their bits. A partial placement is dropped as soon as too few queens are left for the diagonals that it must have.
type selection struct {
	squares    *checkerboard.Squares
	have, lack uint64
}

// prune drops the partial placements of a color that cannot be completed by the queens that are left.
// A queen takes one diagonal in each direction. It leaves the lists before the first one alone.
func (s selection) prune(l *kernel.Lists, first, color, left int) {
	falling := s.squares.Falling[color]
	for _, needed := range [...]uint64{s.have & falling, s.have &^ falling} {
		if bits.OnesCount64(needed) > left {
			dropLacking(l, first, needed, left)
		}
	}
}

// dropLacking drops the words that lack more than so many of some diagonals, from the first list on.
func dropLacking(l *kernel.Lists, first int, diagonals uint64, most int) {
	start := l.Ends[first]
	kept := start
	for i := first + 1; i < len(l.Ends); i++ {
		for _, word := range l.Words[start:l.Ends[i]] {
			l.Words[kept] = word
			// The sign bit stands in for a branch, which would often be mispredicted.
			kept += uint32(uint64(bits.OnesCount64(diagonals&^word)-most-1) >> 63)
		}
		start = l.Ends[i]
		l.Ends[i] = kept
	}
	l.Words = l.Words[:kept]
}

// A classWords yields the number and the words of each class of a tile. The words are valid until the next class.
type classWords = iter.Seq2[int, []uint64]

// classes lists the selected words of a tile. It ends early if ctx does.
func (g *generator) classes(ctx context.Context, tile checkerboard.Tile, s selection) classWords {
	rows := g.schedules(tile.Rows.Block, s)
	return func(yield func(int, []uint64) bool) {
		class := 0
		for _, cols := range tile.Cols.Sets {
			for _, r := range rows {
				if ctx.Err() != nil {
					return
				}
				empty(&g.listed)
				g.place(&g.listed, r, cols, tile.Cols.Parity, 0, 0)
				for _, words := range eachList(&g.listed) {
					if !yield(class, words) {
						return
					}
					class++
				}
			}
		}
	}
}

// collect makes a list for each class, of the words that keep appends. It gives up once
// there might be more than so many words, unless the first class alone has them.
func collect(to *kernel.Lists, classes classWords, most int, keep func(dst, words []uint64) []uint64) (fits bool) {
	empty(to)
	for class, words := range classes {
		if len(to.Words)+len(words) > most && class > 0 {
			return false
		}
		to.Words = keep(reserve(to.Words, len(words)), words)
		to.Ends = append(to.Ends, uint32(len(to.Words)))
	}
	return true
}

// appendWithout returns a function for collect that keeps every word, but clears some of its bits.
func appendWithout(diagonals uint64) func(dst, words []uint64) []uint64 {
	return func(dst, words []uint64) []uint64 {
		for _, word := range words {
			dst = append(dst, word&^diagonals)
		}
		return dst
	}
}
