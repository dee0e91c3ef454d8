package bugs

import "slices"

// A search is plain backtracking, row by row, with the bugs of a model.
type search struct {
	model
	marks
	n      int
	queens []int // the column of each row, or -1
	last   []int // the last board that was recorded

	shiftedDiag, shiftedAnti [maxN + 1]int64 // for each row, a bit for each column

	want   Result
	budget *budget
	memo   map[state]outcome // nil unless it pays
	total  int64
	digest uint64
}

// run returns how many boards the model gives for the size of want, and their digest if want
// has boards. It stops early when it has more boards than want, or when the budget is spent.
func (m model) run(want Result, b *budget) (total int64, digest uint64) {
	n := want.N
	if m.has(knowsSizeOne) && n == 1 {
		return 1, hashColumns([]int{0})
	}
	s := search{model: m, n: n, queens: slices.Repeat([]int{-1}, n), want: want, budget: b}
	if m.has(startsAsZeros) {
		clear(s.queens)
	}
	if m.isForgetful() && !want.hasBoards {
		s.memo = map[state]outcome{}
	}
	s.fill(0)

	// If one list was saved each time, then every board is what that list holds now.
	switch {
	case m.has(endsEmpty):
		return s.total, uint64(s.total) * hashColumns(nil)
	case m.has(endsAsZeros):
		return s.total, uint64(s.total) * hashColumns(make([]int, n))
	case m.has(endsAsWritten):
		return s.total, uint64(s.total) * hashColumns(s.queens)
	case m.has(endsAsLastBoard):
		return s.total, uint64(s.total) * hashColumns(s.last)
	}
	return s.total, s.digest
}

// fill tries every way to put queens in this row and in those below it.
func (s *search) fill(row int) {
	switch {
	case row == s.n, s.has(stopsRowEarly) && row == s.n-1, s.has(eightRows) && row == 8:
		s.record()
	case s.total > s.want.Total || !s.budget.spend(s.n):
		// The model is ruled out, or it takes too long to tell.
	case s.memo != nil:
		s.tryColumnsOnce(row)
	default:
		s.tryColumns(row)
	}
}

func (s *search) tryColumns(row int) {
	first, end := s.columns(row)
	tried := 0
	for col := first; col < end; col++ {
		if !s.isSafe(row, col) {
			if s.has(clearsUnsafe) {
				s.unmark(row, col)
			}
			continue
		}
		if !s.has(recordsBeforeStoring) || row < s.n-1 {
			s.queens[row] = col
		}
		s.mark(row, col)
		s.fill(row + 1)
		s.unmark(row, col)
		tried++
		if s.has(triesOneSquare) || s.has(triesTwoSquares) && tried == 2 {
			return
		}
	}
}

// columns returns the bounds of the loop over a row.
func (s *search) columns(row int) (first, end int) {
	end = s.n
	if s.has(skipsFirstCol) {
		first = 1
	}
	if s.has(skipsLastCol) {
		end = s.n - 1
	}
	if s.has(eightCols) {
		end = min(end, 8)
	}
	if s.has(doublesMiddle) && row == 0 {
		end = (s.n + 1) / 2
	}
	if s.has(dropsMiddle) && row == 0 {
		end = s.n / 2
	}
	return first, end
}

// record counts the board, and its mirror image if only half of the first row is searched.
func (s *search) record() {
	mirrors := s.has(doublesMiddle | dropsMiddle)
	s.total++
	if mirrors {
		s.total++
	}
	if !s.want.hasBoards {
		return
	}
	s.last = append(s.last[:0], s.queens...)
	s.digest += hashColumns(s.last)
	if mirrors {
		for row, col := range s.last {
			if col >= 0 {
				s.last[row] = s.n - 1 - col
			}
		}
		s.digest += hashColumns(s.last)
	}
}
