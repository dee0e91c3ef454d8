package checkerboard

import (
	"cmp"
	"slices"
)

// blockSets returns about how many sets a block should have. Larger blocks give
// the index more to work with, but more of their tasks are their own images,
// which the symmetries cannot shorten, and there are fewer to share among cores.
func blockSets(n int) int {
	if n <= 22 {
		return 64
	}
	return 128
}

// A cut is all the sets of one size and parity, in blocks, such that the moves
// mirror and recolor send block i onto blocks mirrors[i] and recolored[i].
type cut struct {
	blocks             []block
	mirrors, recolored []int
}

// A cutter moves rings, each of which it knows by its least set.
type cutter struct {
	block
	balanced bool // if not, recoloring leaves the split, and so counts as no move
}

// Sets of the moves on a ring, which are mirror and recolor, have a bit for each.
const (
	ringMoves = mirror + recolor + 1
	anyMove   = 1<<ringMoves - 1
)

func (c cutter) moved(ring set, move int) set {
	if move&mirror != 0 {
		ring = c.mirrorOf(ring)
	}
	if move&recolor != 0 && c.balanced {
		ring = c.complementOf(ring)
	}
	return slices.Min(c.ring(ring))
}

// cut cuts the sets of one size into blocks.
func (c cutter) cut(size int) (result cut) {
	blockOf := map[set]int{}
	for unchanged, rings := range c.byUnchanged(size) {
		for _, rings := range c.deal(rings, unchanged) {
			for move := range ringMoves {
				if _, seen := blockOf[c.moved(rings[0], move)]; seen {
					continue
				}
				b := c.block
				for _, ring := range rings {
					blockOf[c.moved(ring, move)] = len(result.blocks)
					b.sets = append(b.sets, c.ring(c.moved(ring, move))...)
				}
				result.blocks = append(result.blocks, b)
			}
		}
	}
	for _, b := range result.blocks {
		result.mirrors = append(result.mirrors, blockOf[c.moved(b.sets[0], mirror)])
		result.recolored = append(result.recolored, blockOf[c.moved(b.sets[0], recolor)])
	}
	return result
}

// byUnchanged lists the least of each ring's images, under the set of moves that
// are to leave its block unchanged. Those include all that leave the ring so.
func (c cutter) byUnchanged(size int) (rings [anyMove + 1][]set) {
	for i := range 1 << c.lines() {
		ring, unchanged, isLeast := set(i), 0, set(i).size() == size
		for move := 0; move < ringMoves && isLeast; move++ {
			unchanged |= oneIf(c.moved(ring, move) == ring) << move
			isLeast = ring <= c.moved(ring, move)
		}
		if isLeast {
			rings[unchanged] = append(rings[unchanged], ring)
		}
	}
	// Rings too few for a block of their own join those with more symmetry.
	for unchanged := range anyMove {
		wider := anyMove
		if unchanged == 1 {
			wider = 1 | 1<<(mirror|recolor)
		}
		if 2*c.countSets(c.closed(rings[unchanged], unchanged)) < blockSets(c.n) {
			rings[wider], rings[unchanged] = append(rings[wider], rings[unchanged]...), nil
		}
	}
	return rings
}

// closed returns the rings with their images under a set of moves.
func (c cutter) closed(rings []set, moves int) (all []set) {
	for _, ring := range rings {
		start := len(all)
		for move := range ringMoves {
			if image := c.moved(ring, move); moves>>move&1 != 0 && !slices.Contains(all[start:], image) {
				all = append(all, image)
			}
		}
	}
	return all
}

func (c cutter) countSets(rings []set) (sets int) {
	for _, ring := range rings {
		sets += len(c.ring(ring))
	}
	return sets
}

// deal shares out rings among blocks of about equal length, which the given
// moves leave unchanged. Sets that lean the same way go together, which spares
// the index a tenth of its queries.
func (c cutter) deal(rings []set, unchanged int) [][]set {
	slices.SortStableFunc(rings, func(a, b set) int {
		sumA, _ := a.moments(0)
		sumB, _ := b.moments(0)
		return cmp.Compare(sumA, sumB)
	})
	blocks := make([][]set, min(divideUp(c.countSets(c.closed(rings, unchanged)), blockSets(c.n)), len(rings)))
	for i := range blocks {
		blocks[i] = c.closed(rings[len(rings)*i/len(blocks):len(rings)*(i+1)/len(blocks)], unchanged)
	}
	return blocks
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
