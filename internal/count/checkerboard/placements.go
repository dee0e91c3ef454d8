package checkerboard

import (
	"context"
	"math/bits"
	"slices"

	"github.com/nqueens/nqueens/internal/count/cpu/kernel"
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

	// For a step of a recipe: the sets whose lists it reads, how often it reads
	// each, and by set, 1 + the place of its list.
	needed [2][]set
	reads  []int
	listOf []uint16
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
		needed, reads := g.needed[j%2][:0], g.reads[:0]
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
		g.needed[j%2], g.reads = needed, reads
	}
	return recipe{rows, steps}
}

// place appends to dst a list for each row set of r: its placements on the
// columns cols of the given parity. The i-th list's words get tag+i*tagStep.
func (g *generator) place(dst *kernel.Lists, r recipe, cols set, parity int, tag, tagStep uint64) {
	if cols == 0 {
		appendAlone(dst, tag)
		return
	}
	from, to := &g.partial[0], &g.partial[1]
	empty(from)
	appendAlone(from, 0)
	for j, step := range r.steps {
		column := &g.squares.words[2*bits.TrailingZeros16(uint16(cols))+parity][r.rows.parity]
		cols &= cols - 1
		var stepTag, stepTagStep uint64
		if cols == 0 {
			to, stepTag, stepTagStep = dst, tag, tagStep
		} else {
			empty(to)
		}
		to.Words = reserve(to.Words, len(from.Words)*step.fanOut)
		g.kernel.Extend(to, from, step.moves, j+1, column, stepTag, stepTagStep)
		from, to = to, from
	}
}

// placeAll appends a list for each class, whose words get its number times tagStep.
func (g *generator) placeAll(ctx context.Context, dst *kernel.Lists, rows []recipe, cols block, tagStep uint64) error {
	for _, s := range cols.sets {
		for _, r := range rows {
			if ctx.Err() != nil {
				return context.Cause(ctx)
			}
			g.place(dst, r, s, cols.parity, uint64(len(dst.Ends)-1)*tagStep, tagStep)
		}
	}
	return nil
}
