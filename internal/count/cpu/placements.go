package cpu

import (
	"context"
	"math/bits"
	"slices"

	"github.com/nqueens/nqueens/internal/count/checkerboard"
	"github.com/nqueens/nqueens/internal/count/cpu/kernel"
	"github.com/nqueens/nqueens/internal/count/tuning"
)

// A schedule says how to list the placements of several row sets on one column set, by
// dynamic programming over subsets of the rows. Step j puts a queen on the j-th column.
// For each subset of j+1 rows that is needed, it extends the placements of the subsets
// that lack one of those rows. A subset that several row sets share is listed only once.
// The same schedule serves every column set.
type schedule struct {
	selection
	rows  checkerboard.Block
	steps []scheduleStep
}

type scheduleStep struct {
	moves  []kernel.Move
	fanOut int // the most moves that read one list
}

// A generator lists placements, and keeps its buffers from call to call.
type generator struct {
	kernel  *kernel.Kernel
	partial [2]kernel.Lists
	listed  kernel.Lists  // the words of a few classes, on their way to somewhere else
	allowed []kernel.Move // a step's moves, without those onto forbidden squares

	// These are used while one step of a schedule is worked out.
	needed [2][]checkerboard.Set // the subsets whose lists the step reads
	reads  []int                 // how often it reads each list
	listOf []uint16              // for each subset, the index of its list plus 1, or 0 if it has none
}

// schedules returns one schedule for each run of the row sets. The runs are short enough
// that their partial placements take little memory.
func (g *generator) schedules(rows checkerboard.Block, s selection) (schedules []schedule) {
	each := max(tuning.MaxPlacements/rows.ClassSize(), 1)
	for sets := range slices.Chunk(rows.Sets, each) {
		schedules = append(schedules, schedule{s, rows.With(sets), g.steps(rows.With(sets))})
	}
	return schedules
}

func (g *generator) steps(rows checkerboard.Block) []scheduleStep {
	if len(g.listOf) < 1<<rows.NumLines() {
		g.listOf = make([]uint16, 1<<rows.NumLines())
	}
	steps := make([]scheduleStep, rows.Queens())
	wanted := rows.Sets
	for j := len(steps) - 1; j >= 0; j-- {
		needed, reads := g.needed[j%2][:0], g.reads[:0]
		moves := make([]kernel.Move, 0, len(wanted)*(j+1))
		for _, s := range wanted {
			for line := range s.Members() {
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
		steps[j] = scheduleStep{moves, slices.Max(reads)}
		wanted = needed
		g.needed[j%2], g.reads = needed, reads
	}
	return steps
}

// place appends to dst one list for each row set of r, with its placements on the columns
// cols of the given parity. It sets the bits tag+i*tagStep in the words of the i-th list.
func (g *generator) place(dst *kernel.Lists, r schedule, cols checkerboard.Set, parity int, tag, tagStep uint64) {
	if cols == 0 {
		appendAlone(dst, tag|r.lack)
		r.prune(dst, len(dst.Ends)-2, r.rows.Parity^parity, 0)
		return
	}
	from, to := &g.partial[0], &g.partial[1]
	empty(from)
	appendAlone(from, r.lack)
	for j, step := range r.steps {
		col := 2*bits.TrailingZeros16(uint16(cols)) + parity
		column := &r.squares.Words[col][r.rows.Parity]
		moves := g.avoid(r.squares.Forbidden[col][r.rows.Parity], step.moves, from)
		cols &= cols - 1
		var stepTag, stepTagStep uint64
		if cols == 0 {
			to = dst
			stepTag, stepTagStep = tag, tagStep
		} else {
			empty(to)
		}
		to.Words = reserve(to.Words, len(from.Words)*step.fanOut)
		first := len(to.Ends) - 1
		g.kernel.Extend(to, from, moves, j+1, column, stepTag, stepTagStep)
		if r.have != 0 {
			r.prune(to, first, r.rows.Parity^parity, len(r.steps)-1-j)
		}
		from, to = to, from
	}
}

// placeRange appends to dst one list for each of count classes, starting with class first. It tags
// the words of the i-th with i*tagStep. A schedule lists all its classes or none, so some others
// may come before and after them. The result is how many come before.
func (g *generator) placeRange(
	ctx context.Context, dst *kernel.Lists, rows []schedule, cols checkerboard.Block, first, count int, tagStep uint64,
) (before int, err error) {
	class := -first
	for _, s := range cols.Sets {
		for _, r := range rows {
			if class < count && class+len(r.rows.Sets) > 0 {
				if ctx.Err() != nil {
					return 0, context.Cause(ctx)
				}
				before = max(before, -class)
				g.place(dst, r, s, cols.Parity, uint64(class)*tagStep, tagStep)
			}
			class += len(r.rows.Sets)
		}
	}
	return before, nil
}
