package textbook

import "math/bits"

// shift keeps three masks of the attacked squares of this row, bit col for
// column col. One row down, a diagonal is one column over, so its mask shifts.
// The masks give all the free squares at once, and no bad one is ever tried.
//
//	. Q . .    row 0: a queen in column 1
//	a c d .    row 1: anti, cols and diag each rule out a square; column 3 is free
func shift(b *board, row int, cols, diag, anti uint64) {
	if row == b.n {
		b.found()
		return
	}
	free := (bit(b.n) - 1) &^ (cols | diag | anti)
	b.work += 3
	for free != 0 {
		queen := free & -free // the lowest set bit
		col := bits.TrailingZeros64(queen)
		b.tryFree(row, col, cols, diag, anti, free)
		b.work += 3
		b.place(row, col)
		shift(b, row+1, cols|queen, (diag|queen)<<1, (anti|queen)>>1)
		free -= queen
		b.undo(row, col) // the callee had its own masks: there is nothing to restore
	}
}
