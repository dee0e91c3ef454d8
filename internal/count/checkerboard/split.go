package checkerboard

import (
	"maps"
	"slices"
	"sort"
)

// A split is the tasks that have a given number of dark queens on even rows.
//
// A task has a pair of blocks for its rows and a pair for its columns. The
// symmetries trade the two pairs, and move each within a small family of pairs.
// So tasks are numbered by two families, and then by which of their members go
// together. That depends only on the families' kinds.
type split struct {
	board
	even, odd []block
	weight    int // of a task, for each of its images

	kinds  []kind
	before []int // for each family, the tasks whose row family is an earlier one

	price, cost uint64 // of a unit of bulk, and of all tasks
}

// A pair is the place of an even block and that of an odd block.
type pair struct{ even, odd int }

// A move on a pair is any mix of these.
const (
	mirror  = 1 << iota // the lines in reverse order
	recolor             // the other lines
	roll                // on a torus, each line moved by one, so that the blocks trade places
	moves
)

// A family is what each move makes of a pair.
type family [moves]pair

// A kind is the families that the same moves leave unchanged.
type kind struct {
	families []family
	matches  [][]match // with another family, of each kind up to this one
	selfs    []match   // with the same family
}

// A match is a task of two families: a member of each, and its number of images.
type match struct{ rows, cols, images int }

func newSplit(b board, queens int) *split {
	s, balanced := &split{board: b, weight: WeightUnit}, b.torus && 4*queens == b.n
	// A symmetry is a move on the rows and one on the columns.
	symmetries := [][2]int{{0, 0}, {mirror, 0}, {0, mirror}, {mirror, mirror}}
	allow := func(rows, cols int) {
		for _, other := range symmetries {
			symmetries = append(symmetries, [2]int{other[0] ^ rows, other[1] ^ cols})
		}
	}
	if b.torus {
		// These tasks find each solution of the split twice, and as often each of
		// the split that has the colors the other way around.
		allow(roll, roll)
		s.weight /= 2
	}
	if balanced { // those two splits are one
		allow(recolor, recolor|roll)
		s.weight /= 2
	}

	even, odd := cutter{block{board: b}, balanced}.cut(queens), cutter{block{board: b, parity: 1}, balanced}.cut(queens-b.n%2)
	s.even, s.odd = even.blocks, odd.blocks
	s.kinds = kindsOf(len(s.even), len(s.odd), func(p pair, move int) pair {
		if move&mirror != 0 {
			p = pair{even.mirrors[p.even], odd.mirrors[p.odd]}
		}
		if move&recolor != 0 {
			p = pair{even.recolored[p.even], odd.recolored[p.odd]}
		}
		if move&roll != 0 && b.torus {
			p = pair{p.odd, p.even}
		}
		return p
	})
	s.number(symmetries)
	return s
}

// kindsOf sorts every pair into a family, and every family into a kind.
func kindsOf(evens, odds int, moved func(p pair, move int) pair) (kinds []kind) {
	byUnchanged, seen := map[int][]family{}, map[pair]bool{}
	for i := range evens * odds {
		p, unchanged := pair{i / odds, i % odds}, 0
		if seen[p] {
			continue
		}
		var f family
		for move := range f {
			f[move] = moved(p, move)
			seen[f[move]] = true
			unchanged |= oneIf(f[move] == p) << move
		}
		byUnchanged[unchanged] = append(byUnchanged[unchanged], f)
	}
	for _, unchanged := range slices.Sorted(maps.Keys(byUnchanged)) {
		kinds = append(kinds, kind{families: byUnchanged[unchanged]})
	}
	return kinds
}

// number finds the matches of each two kinds, and counts the tasks and their cost.
func (s *split) number(symmetries [][2]int) {
	s.before, s.price = []int{0}, s.pricePerBulk()
	counts, bulks := make([]int, len(s.kinds)), make([]uint64, len(s.kinds)) // of the families so far
	for i := range s.kinds {
		k := &s.kinds[i]
		k.selfs = matchesOf(k.families[0], k.families[0], symmetries)
		for _, other := range s.kinds[:i+1] {
			k.matches = append(k.matches, matchesOf(k.families[len(k.families)-1], other.families[0], symmetries))
		}
		for _, f := range k.families {
			tasks, bulk := len(k.selfs), s.bulk(&f)
			across := bulk * uint64(len(k.selfs))
			for other, matches := range k.matches {
				tasks, across = tasks+counts[other]*len(matches), across+bulks[other]*uint64(len(matches))
			}
			s.before, s.cost = append(s.before, s.len()+tasks), s.cost+s.price*bulk*across
			counts[i], bulks[i] = counts[i]+1, bulks[i]+bulk
		}
	}
}

// matchesOf returns one task for each set of images among these families' tasks.
func matchesOf(rows, cols family, symmetries [][2]int) (matches []match) {
	seen := map[[2]pair]bool{}
	for r := range rows {
		for c := range cols {
			had := len(seen)
			if seen[[2]pair{rows[r], cols[c]}] {
				continue
			}
			for _, move := range symmetries {
				a, b := rows[r^move[0]], cols[c^move[1]]
				seen[[2]pair{a, b}], seen[[2]pair{b, a}] = true, true
			}
			matches = append(matches, match{r, c, len(seen) - had})
		}
	}
	return matches
}

func (s *split) len() int { return s.before[len(s.before)-1] }

func (s *split) bulk(f *family) uint64 {
	bulk := s.even[f[0].even].bulk() * s.odd[f[0].odd].bulk()
	if s.torus && f[mirror] == f[0] { // a symmetric axis
		return bulk * 5 / 8
	}
	return bulk
}

// task returns the split's i-th task.
func (s *split) task(i int) Task {
	row, own := sort.SearchInts(s.before, i+1)-1, 0
	for i -= s.before[row]; row >= len(s.kinds[own].families); own++ {
		row -= len(s.kinds[own].families)
	}
	k := &s.kinds[own]
	for other, matches := range k.matches {
		earlier := s.kinds[other].families
		if other == own {
			earlier = earlier[:row]
		}
		if i < len(earlier)*len(matches) {
			return s.taskOf(&k.families[row], &earlier[i/len(matches)], matches[i%len(matches)])
		}
		i -= len(earlier) * len(matches)
	}
	return s.taskOf(&k.families[row], &k.families[row], k.selfs[i])
}

func (s *split) taskOf(rowFamily, colFamily *family, m match) Task {
	rows, cols := rowFamily[m.rows], colFamily[m.cols]
	return Task{
		box:    box{s.even[rows.even], s.even[cols.even], s.odd[rows.odd], s.odd[cols.odd]},
		Weight: m.images * s.weight,
		Cost:   s.price * s.bulk(rowFamily) * s.bulk(colFamily),
	}
}
