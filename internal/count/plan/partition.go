package plan

import (
	"cmp"
	"slices"

	"github.com/nqueens/nqueens/internal/count/checkerboard"
)

// blockSets returns about how many sets a block should have. Larger blocks give an index
// more words to work with. But more of their tasks are their own images, so that the
// symmetries save less, and there are fewer tasks to share among cores.
func blockSets(n int) int {
	if n <= 22 {
		return 64
	}
	return 128
}

// A partition divides all the sets of one size and parity into blocks, in such a way
// that each symmetry sends a whole block onto a whole block.
type partition struct {
	blocks             []checkerboard.Block
	mirrors, recolored []int // the index of each block's image under those two symmetries
}

// A partitioner makes the partitions of one parity. The sets of a rotation orbit must
// stay together, so it works with one representative of each orbit: its smallest set.
type partitioner struct {
	checkerboard.Block // without sets
	// balanced means that the colors have equally many queens. Otherwise recoloring
	// would lead to another split, so it is taken to do nothing.
	balanced bool
}

const (
	// setSymmetries is the number of symmetries that act on a single set: the
	// identity, mirror, recolor, and both of those together.
	setSymmetries = mirror + recolor + 1
	// A stabilizer is the symmetries that leave something unchanged, as a mask with
	// one bit for each. This one has them all.
	fullStabilizer = 1<<setSymmetries - 1
)

// image returns the representative of the image of s under a symmetry.
func (p partitioner) image(s checkerboard.Set, symmetry int) checkerboard.Set {
	if symmetry&mirror != 0 {
		s = p.MirrorOf(s)
	}
	if symmetry&recolor != 0 && p.balanced {
		s = p.ComplementOf(s)
	}
	return slices.Min(p.RotationOrbit(s))
}

// partition divides the sets of one size into blocks. It makes some blocks by chunking,
// and gets all the others as the images of those.
func (p partitioner) partition(size int) (result partition) {
	blockOf := map[checkerboard.Set]int{}
	for stabilizer, sets := range p.byStabilizer(size) {
		for _, chunk := range p.chunks(sets, stabilizer) {
			for symmetry := range setSymmetries {
				if _, seen := blockOf[p.image(chunk[0], symmetry)]; seen {
					continue
				}
				b := p.Block
				for _, s := range chunk {
					blockOf[p.image(s, symmetry)] = len(result.blocks)
					b.Sets = append(b.Sets, p.RotationOrbit(p.image(s, symmetry))...)
				}
				result.blocks = append(result.blocks, b)
			}
		}
	}
	for _, b := range result.blocks {
		result.mirrors = append(result.mirrors, blockOf[p.image(b.Sets[0], mirror)])
		result.recolored = append(result.recolored, blockOf[p.image(b.Sets[0], recolor)])
	}
	return result
}

// byStabilizer lists the representatives that are the smallest of their images. It groups
// them by the stabilizer that their block is to have, which includes their own.
func (p partitioner) byStabilizer(size int) (sets [fullStabilizer + 1][]checkerboard.Set) {
	for i := range 1 << p.NumLines() {
		s := checkerboard.Set(i)
		stabilizer := 0
		isSmallest := s.Size() == size
		for symmetry := 0; symmetry < setSymmetries && isSmallest; symmetry++ {
			image := p.image(s, symmetry)
			if image == s {
				stabilizer |= 1 << symmetry
			}
			isSmallest = s <= image
		}
		if isSmallest {
			sets[stabilizer] = append(sets[stabilizer], s)
		}
	}
	// A group that is too small for a block of its own joins one with a larger stabilizer.
	for stabilizer := range fullStabilizer {
		larger := fullStabilizer
		if stabilizer == 1 {
			larger = 1 | 1<<(mirror|recolor)
		}
		if 2*p.countSets(p.withImages(sets[stabilizer], stabilizer)) < blockSets(p.N) {
			sets[larger], sets[stabilizer] = append(sets[larger], sets[stabilizer]...), nil
		}
	}
	return sets
}

// withImages returns the representatives together with their images under a stabilizer.
func (p partitioner) withImages(sets []checkerboard.Set, stabilizer int) (all []checkerboard.Set) {
	for _, s := range sets {
		start := len(all)
		for symmetry := range setSymmetries {
			if image := p.image(s, symmetry); stabilizer>>symmetry&1 != 0 && !slices.Contains(all[start:], image) {
				all = append(all, image)
			}
		}
	}
	return all
}

// countSets returns how many sets the representatives stand for.
func (p partitioner) countSets(sets []checkerboard.Set) (count int) {
	for _, s := range sets {
		count += len(p.RotationOrbit(s))
	}
	return count
}

// chunks divides representatives into blocks of about equal length that have the given
// stabilizer. Sets with a similar sum of lines go together, because that lets an index
// skip about a tenth more queries.
func (p partitioner) chunks(sets []checkerboard.Set, stabilizer int) [][]checkerboard.Set {
	slices.SortStableFunc(sets, func(a, b checkerboard.Set) int {
		sumA, _ := a.Moments(0)
		sumB, _ := b.Moments(0)
		return cmp.Compare(sumA, sumB)
	})
	count := min(checkerboard.DivideUp(p.countSets(p.withImages(sets, stabilizer)), blockSets(p.N)), len(sets))
	chunks := make([][]checkerboard.Set, count)
	for i := range chunks {
		chunks[i] = p.withImages(sets[len(sets)*i/count:len(sets)*(i+1)/count], stabilizer)
	}
	return chunks
}
