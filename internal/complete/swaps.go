package complete

import (
	"math/bits"

	"github.com/nqueens/nqueens/internal/bitset"
)

// A swapper looks for a completion by local search, after R. Sosič and J. Gu's
// greedy placement and swaps. It takes linear time on a loose board, and can
// never prove that there is no completion.
//
// It deals the empty columns to the empty rows, a slot for each row. A slot's
// queen stands on the board if she can do so in peace, and waits otherwise. A
// waiting slot trades columns with a random other one whenever either queen can
// then stand. Most trades only move the hole elsewhere, but that walk finds its
// way on boards far too tight for trades that must gain at once.
type swapper struct {
	pos *Position
	diagonals
	dice *dice

	rows    []int32 // each slot's row; nil if every row is empty, to save memory
	cols    []int   // each slot's column, with room to become the whole board
	waiting bitset.Set
	queue   []int // every waiting slot, and some that have since stood
	missing int   // the number of waiting slots

	stalled int  // trades tried since the last gain or kick
	kicks   uint // so far
}

func newSwapper(p *Position, d *dice) *swapper {
	s := &swapper{pos: p, diagonals: p.clone(), dice: d, waiting: bitset.New(p.left())}
	s.cols = make([]int, p.left(), p.n)
	if p.left() < p.n {
		s.rows = make([]int32, 0, p.left())
		for row := range p.rows.Missing(p.n) {
			s.rows = append(s.rows, int32(row))
		}
	}
	return s
}

func (s *swapper) row(slot int) int {
	if s.rows == nil {
		return slot
	}
	return int(s.rows[slot])
}

func (s *swapper) fits(row, col int) bool {
	return s.open(row, col) && !s.pos.blocked(row, col)
}

func (s *swapper) wait(slot int) {
	s.waiting.Add(slot)
	s.queue = append(s.queue, slot)
	s.missing++
}

// lift takes a slot's queen off the board, if she is on it.
func (s *swapper) lift(slot int) {
	if !s.waiting.Has(slot) {
		s.release(s.row(slot), s.cols[slot])
		s.wait(slot)
	}
}

// settle puts a waiting slot's queen on the board, if she fits.
func (s *swapper) settle(slot int) {
	if row, col := s.row(slot), s.cols[slot]; s.waiting.Has(slot) && s.fits(row, col) {
		s.take(row, col)
		s.waiting.Remove(slot)
		s.missing--
	}
}

// repair tries so many trades, and reports whether every queen now stands.
func (s *swapper) repair(trades int) bool {
	for ; trades > 0 && s.missing > 0; trades-- {
		at := s.dice.below(len(s.queue))
		slot := s.queue[at]
		if !s.waiting.Has(slot) {
			s.queue[at] = s.queue[len(s.queue)-1]
			s.queue = s.queue[:len(s.queue)-1]
			continue
		}
		// The patience that suits a board is unknown, so it runs through
		// 1, 2, 1, 4, 1, 2, 1, 8, ..., which gives each scale equal time.
		if s.stalled++; s.stalled>>bits.TrailingZeros(s.kicks+1) > 8*len(s.cols) {
			s.kick(slot)
			continue
		}
		other := s.dice.below(len(s.cols))
		if s.fits(s.row(slot), s.cols[other]) || s.fits(s.row(other), s.cols[slot]) {
			before := s.missing
			s.trade(slot, other)
			s.settle(slot)
			s.settle(other)
			if s.missing < before {
				s.stalled = 0
			}
		}
	}
	return s.missing == 0
}

// trade swaps the columns of a waiting slot and another, which then waits too.
func (s *swapper) trade(slot, other int) {
	s.lift(other)
	s.cols[slot], s.cols[other] = s.cols[other], s.cols[slot]
}

// kick ends a stall: it forces a queen onto a random square of a waiting
// slot's row or column, and lifts those in her way.
func (s *swapper) kick(slot int) {
	s.stalled = 0
	s.kicks++
	alongRow := s.dice.below(2) == 0
	mover, partner, seen := 0, 0, 0
	for other := range s.cols {
		rowOf, colOf := other, slot
		if alongRow {
			rowOf, colOf = slot, other
		}
		if s.pos.live(s.row(rowOf), s.cols[colOf]) {
			if seen++; s.dice.below(seen) == 0 {
				mover, partner = rowOf, other
			}
		}
	}
	if seen == 0 {
		return
	}
	s.trade(slot, partner)
	row, col := s.row(mover), s.cols[mover]
	for other, otherCol := range s.cols {
		if down := s.row(other) - row; down == otherCol-col || down == col-otherCol {
			s.lift(other)
		}
	}
	s.settle(mover)
}

// board turns the slots into the whole board, in place, which ends the swapper's use.
func (s *swapper) board() []int {
	board := s.cols[:s.pos.n]
	for slot := len(s.rows) - 1; slot >= 0; slot-- {
		board[s.rows[slot]] = board[slot]
	}
	writeQueens(board, s.pos.queens)
	return board
}
