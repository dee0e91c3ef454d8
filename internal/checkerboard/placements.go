package checkerboard

import (
	"slices"

	"github.com/nqueens/nqueens/internal/kernel"
)

// A recipe lists the placements of some row sets on any one column set. Step j
// puts a queen on the j-th column: it makes a list for each j+1 of a row set's
// rows, from the lists that lack one of them. Row sets share what they can.
type recipe struct {
	rows  block
	steps []recipeStep
}

type recipeStep struct {
	moves  []kernel.Move
	fanOut int // the most moves that read one list
}

// A generator lists placements, and keeps its buffers from call to call.
type generator struct {
	kernel  *kernel.Kernel
	squares *squares
	partial [2]kernel.Lists
	listOf  []uint16 // by set, 1 + its list in a recipe's step
}

// recipes splits rows so that no recipe's partial lists grow too long.
func (g *generator) recipes(rows block) (recipes []recipe) {
	const placements = 1 << 19
	each := max(placements/classSizes[rows.n][rows.queens()], 1)
	for sets := range slices.Chunk(rows.sets, int(each)) {
		recipes = append(recipes, g.recipe(rows.with(sets)))
	}
	return recipes
}

func (g *generator) recipe(rows block) recipe {
	if len(g.listOf) < 1<<rows.lines() {
		g.listOf = make([]uint16, 1<<rows.lines())
	}
	steps, wanted := make([]recipeStep, rows.queens()), rows.sets
	for j := len(steps) - 1; j >= 0; j-- {
		var needed []set
		var reads []int
		moves := make([]kernel.Move, 0, len(wanted)*(j+1))
		for _, s := range wanted {
			for line := range s.members() {
				rest := s &^ (1 << line)
				if g.listOf[rest] == 0 {
					needed, reads = append(needed, rest), append(reads, 0)
					g.listOf[rest] = uint16(len(needed))
				}
				list := g.listOf[rest] - 1
				reads[list]++
				moves = append(moves, kernel.Move{List: list, Line: uint16(line)})
			}
		}
		for _, s := range needed {
			g.listOf[s] = 0
		}
		steps[j], wanted = recipeStep{moves, slices.Max(reads)}, needed
	}
	return recipe{rows, steps}
}

// place appends to dst a list for each row set of r: its placements on the
// columns cols of the given parity. The i-th list's words get tag+i*tagStep.
func (g *generator) place(dst *kernel.Lists, r recipe, cols set, parity int, tag, tagStep uint64) {
	from, to := &g.partial[0], &g.partial[1]
	if len(r.steps) == 0 {
		from = dst
	} else {
		empty(from)
		defer func() { g.partial[0], g.partial[1] = g.partial[1], g.partial[0] }()
	}
	from.Words = append(reserve(from.Words, 1), 0) // the placement of no queens
	from.Ends = append(from.Ends, uint32(len(from.Words)))
	if len(r.steps) == 0 {
		from.Words[len(from.Words)-1] = tag
	}

	j := 0
	for i := range cols.members() {
		var column [16]uint64
		for line := range r.rows.lines() {
			column[line] = g.squares.words[2*line+r.rows.parity][2*i+parity]
		}
		step := r.steps[j]
		if j++; j == len(r.steps) {
			dst.Words = reserve(dst.Words, len(from.Words)*step.fanOut)
			g.kernel.Extend(dst, from, step.moves, j, &column, tag, tagStep)
			break
		}
		empty(to)
		to.Words = reserve(to.Words, len(from.Words)*step.fanOut)
		g.kernel.Extend(to, from, step.moves, j, &column, 0, 0)
		from, to = to, from
	}
}

func empty(l *kernel.Lists) { l.Words, l.Ends = l.Words[:0], append(l.Ends[:0], 0) }

// reserve returns list with room for more elements, aligned and with slack.
func reserve[T uint16 | uint32 | uint64](list []T, more int) []T {
	if len(list)+more+kernel.Slack <= cap(list) {
		return list
	}
	grown := kernel.Aligned[T](len(list) + more + max(len(list), more/4))
	return grown[:copy(grown, list)]
}
