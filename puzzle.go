package nqueens

// A Puzzle is a position on an N × N board. It may be empty, partly filled or
// full, and its queens may attack each other. A completion of it is a solution
// that has all of its queens, and none on a blocked square or an excluded
// diagonal.
type Puzzle struct {
	N       int
	Queens  []Square
	Blocked []Square

	// ExcludedDiags lists values of row − col, from 1 − N to N − 1, and
	// ExcludedAntis values of row + col, from 0 to 2N − 2.
	ExcludedDiags []int
	ExcludedAntis []int
}
