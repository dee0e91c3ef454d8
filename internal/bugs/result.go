package bugs

import "github.com/nqueens/nqueens"

// A Result is what a program gave for one size.
type Result struct {
	N     int
	Total int64 // how many boards it gave, or else the total that it stated

	hasBoards bool
	digests   [views]uint64 // sums over the boards, so that their order does not matter
}

// A program may run the same search as a model and draw its boards in another way,
// so a result keeps a digest of its boards in each of these views.
const (
	asGiven    = iota
	transposed // for a search that fills one column after another
	flipped    // for a search that counts its columns from the right
	views
)

// Add records one more board, however malformed, and adds 1 to Total. Only the squares of its
// queens count, so an empty list equals a board of dots. A Result to which nothing was added
// is compared by Total alone.
func (r *Result) Add(board nqueens.Puzzle) {
	var sums [views]uint64
	for _, queen := range board.Queens {
		if queen.Col < 0 {
			continue // Programs write -1 for a row without a queen.
		}
		sums[asGiven] += hashSquare(queen.Row, queen.Col)
		sums[transposed] += hashSquare(queen.Col, queen.Row)
		sums[flipped] += hashSquare(queen.Row, board.N-1-queen.Col)
	}
	for view, sum := range sums {
		r.digests[view] += mix(sum)
	}
	r.hasBoards = true
	r.Total++
}

// without returns what r holds beyond an earlier result.
func (r Result) without(earlier Result) Result {
	r.Total -= earlier.Total
	for view, digest := range earlier.digests {
		r.digests[view] -= digest
	}
	return r
}

// hashColumns returns what [Result.Add] adds to a digest for the board with these columns.
func hashColumns(cols []int) uint64 {
	var sum uint64
	for row, col := range cols {
		if col >= 0 {
			sum += hashSquare(row, col)
		}
	}
	return mix(sum)
}

func hashSquare(row, col int) uint64 { return mix(uint64(row)<<32 + uint64(col)) }

// mix is one step of the SplitMix64 generator. It spreads each bit of x over the whole word,
// so that different sets of squares or of boards do not have the same sum.
func mix(x uint64) uint64 {
	x += 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}
