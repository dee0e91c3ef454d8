package bugs

// A search that erases most of its marks, or makes none, has up to 235 million boards at n = 9. But it meets
// the same few states again and again, so its total takes only milliseconds if each state is searched once.

// A state is all that decides how such a search goes on from a row.
type state struct {
	marks
	row   int
	above int // the column of the queen in the row above, if the model looks at it
}

// An outcome is what the search below a state adds to the total, and the marks that it leaves.
type outcome struct {
	total int64
	marks marks
}

// maxStates keeps a memo within a few dozen megabytes.
const maxStates = 1 << 16

// isForgetful reports whether a memo pays. Any other model hardly ever meets a state twice.
func (m model) isForgetful() bool {
	return !m.has(shiftsMasks) && (m.has(paintsRow|paintsUpward|clearsUnsafe) || m.has(nearCols) && m.has(nearDiags))
}

// tryColumnsOnce has the effect of tryColumns on the total and on the marks.
func (s *search) tryColumnsOnce(row int) {
	key := state{marks: s.marks, row: row}
	if row > 0 && s.has(nearCols|nearDiags) {
		key.above = s.queens[row-1]
	}
	if known, ok := s.memo[key]; ok {
		s.total += known.total
		s.marks = known.marks
		return
	}
	before := s.total
	s.tryColumns(row)
	if len(s.memo) < maxStates {
		s.memo[key] = outcome{s.total - before, s.marks}
	}
}
