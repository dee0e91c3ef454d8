package complete

import (
	"context"
	"math/bits"
	"slices"

	"github.com/nqueens/nqueens/internal/bitset"
)

// A localSearch looks for a completion by greedy placement and swaps, after R. Sosič
// and J. Gu. It takes linear time on a loose board, and can never prove that there is
// no completion.
//
// Each empty row is a slot, and each slot holds a different empty column. The slot's
// queen is placed on that square if the square is allowed and not attacked, and is
// unplaced otherwise. An unplaced slot swaps columns with a random other slot whenever
// either of the two queens can then be placed. Most swaps only change which slot is
// unplaced, but this random walk solves boards that are far too tight for a search
// that accepts only improvements.
type localSearch struct {
	pos *Position
	ctx context.Context // after it ends, the search is in no valid state
	diagonals
	rng *rng

	rows     []int32 // each slot's row; nil if every row is empty, to save memory
	cols     []int   // each slot's column, with room to become the whole board
	unplaced bitset.Set
	queue    []int // every unplaced slot, and some that have since been placed
	missing  int   // the number of unplaced slots
	target   int   // how many of them may remain

	stalled int  // swaps tried since the last improvement or kick
	kicks   uint // the number of stalls so far
}

func newLocalSearch(ctx context.Context, p *Position, rng *rng) *localSearch {
	s := &localSearch{ctx: ctx, pos: p, rng: rng, unplaced: bitset.New(p.left())}
	s.diagonals = diagonals{p.last, slices.Clone(p.diags), slices.Clone(p.antis)}
	s.cols = make([]int, p.left(), p.n)
	if p.left() < p.n {
		s.rows = make([]int32, 0, p.left())
		for row := range p.rows.Missing(p.n) {
			if len(s.rows)%stepsPerCheck == 0 && ctx.Err() != nil {
				break
			}
			s.rows = append(s.rows, int32(row))
		}
	}
	return s
}

func (s *localSearch) row(slot int) int {
	if s.rows == nil {
		return slot
	}
	return int(s.rows[slot])
}

func (s *localSearch) fits(row, col int) bool {
	return s.bothFree(row, col) && !s.pos.blocked(row, col)
}

func (s *localSearch) markUnplaced(slot int) {
	s.unplaced.Add(slot)
	s.queue = append(s.queue, slot)
	s.missing++
}

// remove takes a slot's queen off the board, if it is placed.
func (s *localSearch) remove(slot int) {
	if !s.unplaced.Has(slot) {
		s.release(s.row(slot), s.cols[slot])
		s.markUnplaced(slot)
	}
}

// tryPlace puts an unplaced slot's queen on the board, if its square is free.
func (s *localSearch) tryPlace(slot int) {
	if row, col := s.row(slot), s.cols[slot]; s.unplaced.Has(slot) && s.fits(row, col) {
		s.take(row, col)
		s.unplaced.Remove(slot)
		s.missing--
	}
}

// repair tries the given number of swaps, and reports whether enough queens are now placed.
func (s *localSearch) repair(swaps int) bool {
	for ; swaps > 0 && s.missing > s.target; swaps-- {
		at := s.rng.below(len(s.queue))
		slot := s.queue[at]
		if !s.unplaced.Has(slot) {
			s.queue[at] = s.queue[len(s.queue)-1]
			s.queue = s.queue[:len(s.queue)-1]
			continue
		}
		// The best time to wait before a kick depends on the board and is unknown. So the
		// limit is scaled by 1, 2, 1, 4, 1, 2, 1, 8, ..., which gives each scale equal time.
		s.stalled++
		if s.stalled>>bits.TrailingZeros(s.kicks+1) > 8*len(s.cols) {
			s.kick(slot)
			continue
		}
		other := s.rng.below(len(s.cols))
		if s.fits(s.row(slot), s.cols[other]) || s.fits(s.row(other), s.cols[slot]) {
			before := s.missing
			s.swap(slot, other)
			s.tryPlace(slot)
			s.tryPlace(other)
			if s.missing < before {
				s.stalled = 0
			}
		}
	}
	return s.missing <= s.target
}

// swap exchanges the columns of an unplaced slot and another, which becomes unplaced too.
func (s *localSearch) swap(slot, other int) {
	s.remove(other)
	s.cols[slot], s.cols[other] = s.cols[other], s.cols[slot]
}

// kick ends a stall: it forces a queen onto a random square of an unplaced
// slot's row or column, and removes the queens that attack that square.
func (s *localSearch) kick(slot int) {
	s.stalled = 0
	s.kicks++
	alongRow := s.rng.below(2) == 0
	var mover, partner, seen int
	for other := range UntilDone(s.ctx, len(s.cols)) {
		rowOf, colOf := other, slot
		if alongRow {
			rowOf, colOf = slot, other
		}
		if s.pos.live(s.row(rowOf), s.cols[colOf]) {
			// Keeping the latest with chance 1/seen picks each live square with equal chance.
			seen++
			if s.rng.below(seen) == 0 {
				mover, partner = rowOf, other
			}
		}
	}
	if seen == 0 {
		return
	}
	s.swap(slot, partner)
	row, col := s.row(mover), s.cols[mover]
	for other := range UntilDone(s.ctx, len(s.cols)) {
		if down, right := s.row(other)-row, s.cols[other]-col; down == right || down == -right {
			s.remove(other)
		}
	}
	s.tryPlace(mover)
}

// board turns the slots into the whole board, in place. The search cannot go on afterward.
func (s *localSearch) board() []int {
	board := s.cols[:s.pos.n]
	for i := range UntilDone(s.ctx, len(s.rows)) {
		slot := len(s.rows) - 1 - i
		board[s.rows[slot]] = board[slot]
	}
	writeQueens(s.ctx, board, s.pos.queens)
	return board
}
