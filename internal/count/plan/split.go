package plan

import (
	"maps"
	"slices"
	"sort"

	"github.com/nqueens/nqueens/internal/count/checkerboard"
)

// A split numbers the tasks that have a given number of dark queens on even rows.
//
// A task has one pair of blocks for its rows and one for its columns. The symmetries of
// the board exchange the two pairs, and move each pair within a small orbit. So a task is
// named by two orbits, and then by which of their members go together. The choices of
// members depend only on the stabilizers of the orbits. That lets us find any task from
// its number without listing them all, which would be ten million at n = 32.
type split struct {
	checkerboard.Board
	even, odd []checkerboard.Block
	weight    int // of a task, for each of its images

	classes []stabilizerClass
	before  []int // for each orbit, the number of tasks whose rows are in an earlier orbit

	unitCost uint64 // see costPerSize
	cost     uint64 // of all the tasks
}

// A pair is the index of an even block and the index of an odd block.
type pair struct{ even, odd int }

// A symmetry of a pair is any combination of these bits.
const (
	mirror  = 1 << iota // Reverse the order of the lines.
	recolor             // Take the other lines.
	rotate              // On a cyclic board, move each line by one, so that the two blocks change places.
	pairSymmetries
)

// An orbit has the image of a pair under each symmetry.
type orbit [pairSymmetries]pair

// A stabilizerClass holds the orbits whose pairs are left unchanged by the same symmetries.
type stabilizerClass struct {
	orbits     []orbit
	withOthers [][]match // the tasks of an orbit with another one, for each class up to this one
	withItself []match   // the tasks whose rows and columns are in the same orbit
}

// A match is a task of two orbits. It names a member of each, and says how many different
// tasks the symmetries make of it.
type match struct{ rows, cols, images int }

func newSplit(b checkerboard.Board, queens int) *split {
	s := &split{Board: b, weight: WeightUnit}
	balanced := b.Cyclic && 4*queens == b.N
	// Each symmetry of a task is one for its rows and one for its columns.
	symmetries := [][2]int{{0, 0}, {mirror, 0}, {0, mirror}, {mirror, mirror}}
	allow := func(rows, cols int) {
		for _, other := range symmetries {
			symmetries = append(symmetries, [2]int{other[0] ^ rows, other[1] ^ cols})
		}
	}
	if b.Cyclic {
		// These tasks find each solution of the split twice. They also find twice each
		// solution of the split that has the colors the other way around.
		allow(rotate, rotate)
		s.weight /= 2
	}
	if balanced { // Those two splits are the same one.
		allow(recolor, recolor|rotate)
		s.weight /= 2
	}

	even := partitioner{checkerboard.Block{Board: b}, balanced}.partition(queens)
	odd := partitioner{checkerboard.Block{Board: b, Parity: 1}, balanced}.partition(queens - b.N%2)
	s.even, s.odd = even.blocks, odd.blocks
	s.classes = classify(len(s.even), len(s.odd), func(p pair, symmetry int) pair {
		if symmetry&mirror != 0 {
			p = pair{even.mirrors[p.even], odd.mirrors[p.odd]}
		}
		if symmetry&recolor != 0 {
			p = pair{even.recolored[p.even], odd.recolored[p.odd]}
		}
		if symmetry&rotate != 0 && b.Cyclic {
			p = pair{p.odd, p.even}
		}
		return p
	})
	s.number(symmetries)
	return s
}

// classify sorts every pair into an orbit, and every orbit into a stabilizer class.
func classify(evens, odds int, image func(p pair, symmetry int) pair) (classes []stabilizerClass) {
	byStabilizer := map[int][]orbit{}
	seen := map[pair]bool{}
	for i := range evens * odds {
		p := pair{i / odds, i % odds}
		stabilizer := 0
		if seen[p] {
			continue
		}
		var o orbit
		for symmetry := range o {
			o[symmetry] = image(p, symmetry)
			seen[o[symmetry]] = true
			if o[symmetry] == p {
				stabilizer |= 1 << symmetry
			}
		}
		byStabilizer[stabilizer] = append(byStabilizer[stabilizer], o)
	}
	for _, stabilizer := range slices.Sorted(maps.Keys(byStabilizer)) {
		classes = append(classes, stabilizerClass{orbits: byStabilizer[stabilizer]})
	}
	return classes
}

// number finds the matches of each two classes, and adds up the tasks and their costs.
func (s *split) number(symmetries [][2]int) {
	s.before = []int{0}
	s.unitCost = s.costPerSize()
	// These are the number of orbits so far in each class, and the sum of their size factors.
	counts, sizes := make([]int, len(s.classes)), make([]uint64, len(s.classes))
	for i := range s.classes {
		c := &s.classes[i]
		c.withItself = matchesOf(c.orbits[0], c.orbits[0], symmetries)
		for _, other := range s.classes[:i+1] {
			c.withOthers = append(c.withOthers, matchesOf(c.orbits[len(c.orbits)-1], other.orbits[0], symmetries))
		}
		for _, o := range c.orbits {
			tasks := len(c.withItself)
			size := s.sizeFactor(&o)
			colSizes := size * uint64(len(c.withItself))
			for other, matches := range c.withOthers {
				tasks += counts[other] * len(matches)
				colSizes += sizes[other] * uint64(len(matches))
			}
			s.before = append(s.before, s.len()+tasks)
			s.cost += s.unitCost * size * colSizes
			counts[i]++
			sizes[i] += size
		}
	}
}

// matchesOf considers every task with rows in one orbit and columns in another. It returns
// one task from each group of those that are images of each other.
func matchesOf(rows, cols orbit, symmetries [][2]int) (matches []match) {
	seen := map[[2]pair]bool{}
	for r := range rows {
		for c := range cols {
			had := len(seen)
			if seen[[2]pair{rows[r], cols[c]}] {
				continue
			}
			for _, symmetry := range symmetries {
				a, b := rows[r^symmetry[0]], cols[c^symmetry[1]]
				seen[[2]pair{a, b}], seen[[2]pair{b, a}] = true, true
			}
			matches = append(matches, match{r, c, len(seen) - had})
		}
	}
	return matches
}

func (s *split) len() int { return s.before[len(s.before)-1] }

// task returns the split's i-th task. It walks the same order as number does.
func (s *split) task(i int) Task {
	row := sort.SearchInts(s.before, i+1) - 1
	own := 0
	for i -= s.before[row]; row >= len(s.classes[own].orbits); own++ {
		row -= len(s.classes[own].orbits)
	}
	c := &s.classes[own]
	for other, matches := range c.withOthers {
		earlier := s.classes[other].orbits
		if other == own {
			earlier = earlier[:row]
		}
		if i < len(earlier)*len(matches) {
			return s.taskOf(&c.orbits[row], &earlier[i/len(matches)], matches[i%len(matches)])
		}
		i -= len(earlier) * len(matches)
	}
	return s.taskOf(&c.orbits[row], &c.orbits[row], c.withItself[i])
}

func (s *split) taskOf(rowOrbit, colOrbit *orbit, m match) Task {
	rows, cols := rowOrbit[m.rows], colOrbit[m.cols]
	return Task{
		box: checkerboard.Box{
			StoredRows: s.even[rows.even], StoredCols: s.even[cols.even],
			QueryRows: s.odd[rows.odd], QueryCols: s.odd[cols.odd],
		},
		Weight: m.images * s.weight,
		Cost:   s.unitCost * s.sizeFactor(rowOrbit) * s.sizeFactor(colOrbit),
	}
}
