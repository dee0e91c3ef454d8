package notation

import "hash/maphash"

// A summary is a list that repeats all the boards above it, as when a program prints
// each board and then its result. Those boards count once.
type summary struct {
	isOver bool    // there has been a list of boards, and only the first can be a summary
	isOpen bool    // the boards being read may be one
	boards []Entry // held back until there are as many as above
	sum    uint64  // the hashes of the boards above, less those of the list
}

// maxSummary leaves room for the 365,596 solutions of size 14.
const maxSummary = 400_000

var hashSeed = maphash.MakeSeed()

// hashOf depends neither on the form of a position nor on the order of its queens.
func hashOf(e Entry) uint64 {
	sum := uint64(e.N)
	for _, queen := range e.Puzzle().Queens {
		sum += maphash.Comparable(hashSeed, queen)
	}
	return maphash.Comparable(hashSeed, sum)
}

// openSummary is called at a list of boards.
func (r *reader) openSummary() {
	s := &r.summary
	s.isOpen = s.isOpen || !s.isOver && r.count > 0
	s.isOver = true
}

// holdInSummary keeps e if it may be part of a summary. Lists that follow several grids may be one too.
func (r *reader) holdInSummary(e Entry) bool {
	s := &r.summary
	if r.count > 1 && r.last.isGrid() && e.form == Cols && !isSecondView(r.last, e) {
		r.openSummary()
	}
	if !s.isOpen {
		return false
	}
	s.boards = append(s.boards, e)
	if len(s.boards) == r.count {
		r.closeSummary()
	}
	return true
}

// closeSummary delivers the boards of the list, unless they are the ones above.
func (r *reader) closeSummary() {
	s := r.summary
	r.summary = summary{isOver: s.isOver, sum: s.sum}
	for _, e := range s.boards {
		s.sum -= hashOf(e)
	}
	if s.sum != 0 {
		for _, e := range s.boards {
			r.deliver(e)
		}
	}
}
