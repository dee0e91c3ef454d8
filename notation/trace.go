package notation

import "github.com/nqueens/nqueens/internal/pattern"

// The steps of a search look like boards. Lines such as "try (0, 1)" and "try (1, 3)" look like a
// mapping, and "so far: [1, 3]" is a list of columns. Such a doubtful position is a board if the
// input writes a sure board in the same way, or if it has nothing but doubtful ones of one size.
// Otherwise it is a step of a trace.

// A doubtful is a position that may be a step of a trace.
type doubtful struct {
	lines []line
	label line
	kind  string       // its form and the shape of its label
	size  int          // 0 if it cannot be a board
	read  func() Entry // it may fail, so it is called only for a board
}

// A trace holds what is needed to tell steps from boards.
type trace struct {
	waiting    []doubtful
	boardKinds map[string]bool
	steps      map[string]line // the first of each kind
}

// maxDoubtful is more positions of one size than any trace starts with.
const maxDoubtful = 100

func (r *reader) kindOf(form Format) string { return string(form) + " " + shapeOf(r.label.text) }

func (r *reader) addDoubtful(d doubtful) {
	t := &r.trace
	t.waiting = append(t.waiting, d)
	switch {
	case t.boardKinds[d.kind] || len(t.waiting) == maxDoubtful:
		r.settleDoubtful(true)
	case r.count > 0 || len(t.steps) > 0 || d.size == 0 || d.size != t.waiting[0].size:
		r.settleDoubtful(false)
	}
}

// settleDoubtful takes the waiting positions for boards if areBoards is set, and else those of a kind that boards have.
func (r *reader) settleDoubtful(areBoards bool) {
	current, label := r.current, r.label
	waiting := r.trace.waiting
	r.trace.waiting = nil
	for _, d := range waiting {
		if areBoards || r.trace.boardKinds[d.kind] {
			r.current, r.label = d.lines[0], d.label
			r.emit(d.lines[0].at, d.read())
			continue
		}
		if _, isKnown := r.trace.steps[d.kind]; !isKnown {
			r.trace.steps[d.kind] = d.lines[0]
		}
		for _, l := range d.lines {
			if r.isCutShort(l.text) {
				failAsBroken(l)
			}
			r.refuseInPuzzle(l)
			r.report(l, !r.hasLabel())
		}
	}
	r.current, r.label = current, label
}

// addBoardKind notes how a sure board is written.
func (r *reader) addBoardKind(kind string) {
	if step, ok := r.trace.steps[kind]; ok {
		failAsBroken(step)
	}
	r.trace.boardKinds[kind] = true
	r.settleDoubtful(false)
}

func startsStep(r *reader, l line) bool { return !r.hasLabel() && pattern.Step.Match(l.text) }

// readStep passes a line that says whether some squares are safe, even if they fill the board.
func readStep(r *reader, l line) {
	r.refuseInPuzzle(l)
	r.report(l, true)
	r.skipLine()
}
