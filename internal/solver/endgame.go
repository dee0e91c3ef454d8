package solver

import "math/bits"

// endgameRows is the most queens that are left to the endgame.
var endgameRows = 10

// An endgame has at most 64 live squares, renumbered to fit one word. Plain
// backtracking, row by row, then costs less than choosing with care.
type endgame struct {
	lines   []uint64 // the squares of each line, while attacks is being made
	attacks [64]uint64
	listed  []uint16 // each square's number in the dense search
	rows    []uint64 // the squares of each empty row
}

// finish visits the completions of a node whose live squares are listed.
func (d *dense) finish(listed []uint16) bool {
	e := &d.endgame
	clear(e.lines)
	for bit, i := range listed {
		sq := d.squares[i]
		e.lines[sq.row] |= 1 << bit
		e.lines[sq.col] |= 1 << bit
		e.lines[sq.diag] |= 1 << bit
		e.lines[sq.anti] |= 1 << bit
	}
	for bit, i := range listed {
		sq := d.squares[i]
		e.attacks[bit] = e.lines[sq.row] | e.lines[sq.col] | e.lines[sq.diag] | e.lines[sq.anti]
	}
	e.listed, e.rows = listed, e.rows[:0]
	for _, row := range e.lines[:d.k] {
		if row != 0 {
			e.rows = append(e.rows, row)
		}
	}
	if d.visit == nil {
		d.count += e.countFrom(^uint64(0), e.rows)
		return true
	}
	return d.visitFrom(^uint64(0), e.rows)
}

func (e *endgame) countFrom(live uint64, rows []uint64) (count uint64) {
	free := live & rows[0]
	if len(rows) == 1 {
		return uint64(bits.OnesCount64(free))
	}
	for ; free != 0; free &= free - 1 {
		if next := live &^ e.attacks[bits.TrailingZeros64(free)&63]; next&rows[1] != 0 {
			count += e.countFrom(next, rows[1:])
		}
	}
	return count
}

func (d *dense) visitFrom(live uint64, rows []uint64) bool {
	if len(rows) == 0 {
		return d.found()
	}
	for free := live & rows[0]; free != 0; free &= free - 1 {
		bit := bits.TrailingZeros64(free) & 63
		next := live &^ d.endgame.attacks[bit]
		if len(rows) > 1 && next&rows[1] == 0 {
			continue
		}
		i := d.endgame.listed[bit]
		d.rest[d.squares[i].row] = d.places[i]
		if !d.visitFrom(next, rows[1:]) {
			return false
		}
	}
	return true
}
