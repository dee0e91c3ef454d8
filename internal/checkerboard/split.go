package checkerboard

import (
	"cmp"
	"slices"
	"sort"
)

// A split is the tasks that have a given number of dark queens on even rows.
//
// A task has a pair of blocks for its rows and a pair for its columns. The
// board's symmetries swap the two pairs, and map each within a small family of
// pairs. So tasks are numbered by two families, and then by which members of
// them go together; that depends only on the families' kinds.
type split struct {
	n         int
	even, odd []block
	copies    int // 2 if the split stands for its mirror image too

	families []family // in order of kind
	kindEnds []int    // where each kind's families end
	before   []int    // tasks whose row family comes before this one
	matches  [kinds][kinds][]match
	selfs    [kinds][]match // for rows and columns of the same family

	price, cost uint64 // of a unit of bulk, and of all tasks
}

// A pair is the index of an even block and that of an odd block.
type pair struct{ even, odd int }

// A family is a pair's image under each of the moves that symmetries make: it
// is turned if bit 0 of the index is set, and recolored if bit 1 is.
type family [4]pair

// A family's kind is the set of moves that change nothing.
const kinds = 1 << len(family{})

func (f family) kind() (kind int) {
	for move, image := range f {
		if image == f[0] {
			kind |= 1 << move
		}
	}
	return kind
}

// A match is a task among those of two families: a member of each, and the
// number of tasks that it stands for.
type match struct{ rows, cols, weight int }

func newSplit(n, queens int) *split {
	s := &split{n: n, copies: 1}
	evens, odds := block{n: n}, block{n: n, parity: 1}
	var turn, recolor func(pair) pair
	var symmetries [][2]int // the moves that each makes on rows and on columns
	if n%2 == 1 {
		even, odd := newCut(evens, queens, evens.mirrorOf), newCut(odds, queens-1, odds.mirrorOf)
		s.even, s.odd = even.blocks, odd.blocks
		turn = func(p pair) pair { return pair{even.image[p.even], odd.image[p.odd]} }
		recolor = func(p pair) pair { return p }
		symmetries = [][2]int{{0, 0}, {1, 0}, {0, 1}, {1, 1}}
	} else {
		// A flip trades the colors, so it stays in this split only if they are even.
		involution := evens.complementOf
		symmetries = [][2]int{{0, 0}, {1, 1}, {3, 2}, {2, 3}}
		if 4*queens < n {
			involution, symmetries, s.copies = func(s set) set { return s }, symmetries[:2], 2
		}
		even := newCut(evens, queens, involution)
		s.even = even.blocks
		for _, b := range s.even {
			s.odd = append(s.odd, b.mirror())
		}
		turn = func(p pair) pair { return pair{p.odd, p.even} }
		recolor = func(p pair) pair { return pair{even.image[p.even], even.image[p.odd]} }
	}

	seen := map[pair]bool{}
	for i := range len(s.even) * len(s.odd) {
		if p := (pair{i / len(s.odd), i % len(s.odd)}); !seen[p] {
			f := family{p, turn(p), recolor(p), turn(recolor(p))}
			s.families = append(s.families, f)
			for _, image := range f {
				seen[image] = true
			}
		}
	}
	slices.SortStableFunc(s.families, func(a, b family) int { return cmp.Compare(a.kind(), b.kind()) })
	s.number(symmetries)
	return s
}

// number finds the matches of each two kinds, and counts the tasks.
func (s *split) number(symmetries [][2]int) {
	var seen [kinds]int
	var latest [kinds]family
	var bulks [kinds]uint64
	s.price = s.pricePerBulk()
	s.before, s.kindEnds = []int{0}, make([]int, kinds)
	for i, f := range s.families {
		kind, tasks, bulk := f.kind(), 0, s.bulk(f[0])
		if seen[kind] == 0 {
			s.selfs[kind] = matchesOf(f, f, symmetries)
		}
		for other, count := range seen {
			if count > 0 && s.matches[kind][other] == nil {
				s.matches[kind][other] = matchesOf(f, latest[other], symmetries)
			}
			tasks += count * len(s.matches[kind][other])
			s.cost += s.price * bulk * bulks[other] * uint64(len(s.matches[kind][other]))
		}
		s.cost += s.price * bulk * bulk * uint64(len(s.selfs[kind]))
		bulks[kind] += bulk
		s.before = append(s.before, s.before[i]+tasks+len(s.selfs[kind]))
		seen[kind]++
		latest[kind], s.kindEnds[kind] = f, i+1
	}
}

// matchesOf returns one task of each orbit that has members of these families.
func matchesOf(rows, cols family, symmetries [][2]int) (matches []match) {
	seen := map[[2]pair]bool{}
	for r := range rows {
		for c := range cols {
			had := len(seen)
			for _, moves := range symmetries {
				a, b := rows[r^moves[0]], cols[c^moves[1]]
				seen[[2]pair{a, b}], seen[[2]pair{b, a}] = true, true
			}
			if len(seen) > had {
				matches = append(matches, match{r, c, len(seen) - had})
			}
		}
	}
	return matches
}

func (s *split) bulk(p pair) uint64 { return s.even[p.even].bulk() * s.odd[p.odd].bulk() }

func (s *split) len() int { return s.before[len(s.families)] }

// task returns the split's i-th task.
func (s *split) task(i int) Task {
	row := sort.SearchInts(s.before, i+1) - 1
	i -= s.before[row]
	kind, col := s.families[row].kind(), 0
	for other, matches := range &s.matches[kind] {
		if matches == nil {
			continue
		}
		end := min(s.kindEnds[other], row)
		if i < (end-col)*len(matches) {
			return s.taskOf(row, col+i/len(matches), matches[i%len(matches)])
		}
		i, col = i-(end-col)*len(matches), end
	}
	return s.taskOf(row, row, s.selfs[kind][i])
}

func (s *split) taskOf(row, col int, m match) Task {
	rows, cols := s.families[row][m.rows], s.families[col][m.cols]
	dark := box{s.even[rows.even], s.even[cols.even], s.odd[rows.odd], s.odd[cols.odd]}
	return Task{dark: dark, Weight: m.weight * s.copies, Cost: s.price * s.bulk(rows) * s.bulk(cols)}
}
