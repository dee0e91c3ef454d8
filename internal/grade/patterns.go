package grade

import (
	"fmt"
	"slices"
	"strings"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/internal/message"
	"github.com/nqueens/nqueens/notation"
)

// maxPatternN is the largest board in which patterns are looked for.
const maxPatternN = 1000

// habits gathers what the boards of one output have in common. A bug in a
// program shows in all of its boards alike, so that is what points to it.
type habits struct {
	message.Language
	boards int
	first  nqueens.Puzzle
	differ bool  // some board is not the first one again
	mixed  bool  // the sizes differ or are too large, so nothing is said
	cols   []int // for each row, the column that its queen always has, or noQueen, or varies
	steady int   // rows that do not vary

	wrong, attacked, crowded int // boards that are no solution, that have an attack, and that have too many queens
	lines                    [4]bool
	nearest                  int     // the fewest rows between two queens that attack each other
	spares                   [2]bool // some attack spares the first row, or the last
}

const noQueen, varies = -1, -2

func (h *habits) add(entry notation.Entry, isWrong bool) {
	h.boards++
	h.mixed = h.mixed || entry.N > maxPatternN || h.boards > 1 && entry.N != h.first.N
	if h.mixed || h.differ && h.steady == 0 && !isWrong {
		return
	}
	p := entry.Puzzle()
	cols := slices.Repeat([]int{noQueen}, p.N)
	for _, queen := range p.Queens {
		if cols[queen.Row] == noQueen {
			cols[queen.Row] = max(queen.Col, noQueen) // programs write -1 for a row without a queen
		} else {
			cols[queen.Row] = varies
		}
	}
	if h.boards == 1 {
		h.first = p
		h.cols = cols
		h.nearest = p.N
	}
	h.differ = h.differ || !slices.Equal(p.Queens, h.first.Queens)
	h.steady = 0
	for row, col := range cols {
		if col == h.cols[row] && col != varies {
			h.steady++
		} else {
			h.cols[row] = varies
		}
	}
	if isWrong {
		h.addWrong(p)
	}
}

func (h *habits) addWrong(p nqueens.Puzzle) {
	h.wrong++
	if len(p.Queens) > p.N {
		h.crowded++
	}
	attacks := slices.Collect(p.Attacks())
	if len(attacks) > 0 {
		h.attacked++
	}
	for _, attack := range attacks {
		top, bottom := min(attack.A.Row, attack.B.Row), max(attack.A.Row, attack.B.Row)
		h.lines[attack.Along] = true
		h.nearest = min(h.nearest, bottom-top)
		h.spares = [2]bool{h.spares[0] || top > 0, h.spares[1] || bottom < p.N-1}
	}
}

// patterns describes what the boards have in common. If nothing is wrong, it only says if they are all the same board.
func (h *habits) patterns(hasFaults bool, puzzle *nqueens.Puzzle) []string {
	switch {
	case h.mixed || h.boards < 2:
		return nil
	case !h.differ:
		return []string{h.Sprintf("the same board %d times", h.boards)}
	case !hasFaults:
		return nil
	}
	// A few boards, or the completions of a puzzle, share a queen by chance or by design.
	if rows := h.rowPatterns(); h.boards >= 4 && puzzle == nil && len(rows) > 0 {
		return rows
	}
	return h.attackPatterns()
}

func (h *habits) rowPatterns() (patterns []string) {
	for row, col := range h.cols {
		name := h.Sprintf("row %d", row)
		if row == 0 {
			name = h.Text("the first row")
		} else if row == len(h.cols)-1 {
			name = h.Text("the last row")
		}
		switch {
		case col == varies || len(patterns) == 3:
		case col == noQueen:
			patterns = append(patterns, h.Sprintf("%s is always empty", name))
		default:
			patterns = append(patterns, h.Sprintf("%s's queen is always in column %d", name, col))
		}
	}
	return patterns
}

func (h *habits) attackPatterns() (patterns []string) {
	switch {
	case h.wrong < 2 || h.attacked < h.wrong:
		return nil
	case h.crowded == h.wrong:
		return []string{h.Sprintf("every wrong board has more than %d queens", h.first.N)}
	}
	var lines []string
	for line, name := range []message.Phrase{"a row", "a column", "a diagonal", "an anti-diagonal"} {
		if h.lines[line] {
			lines = append(lines, h.Text(name))
		}
	}
	if len(lines) <= 2 {
		patterns = append(patterns, h.Sprintf("every attack is along %s", strings.Join(lines, h.Text(" or "))))
	}
	switch {
	case h.wrong < 4: // too few to tell from chance
	case !h.spares[0]:
		patterns = append(patterns, h.Text("every attack involves the first row's queen"))
	case !h.spares[1]:
		patterns = append(patterns, h.Text("every attack involves the last row's queen"))
	case h.nearest > 1:
		patterns = append(patterns, h.Text("no attack is between neighboring rows"))
	}
	return patterns
}

// gapPatterns describes which solutions are there, if all boards are right but some solutions
// are missing. The sorted list seen has no repeats, and firstMissing comes first in that order.
func gapPatterns(l message.Language, seen []seenBoard, firstMissing nqueens.Board, classes string) []string {
	if len(seen) == 0 {
		return nil
	}
	n := len(firstMissing)
	first, last := seen[0].board.unpack(n), seen[len(seen)-1].board.unpack(n)
	isPrefix := slices.Compare(last, firstMissing) < 0
	switch {
	case len(seen) > 1 && fmt.Sprint(len(seen)) == classes && isOneOfEachClass(seen, n):
		return []string{l.Text("only one board of each set that turns and flips make of a solution")}
	case len(seen) > 1 && isPrefix && last[0] < (n+1)/2 && firstMissing[0] >= n/2 && last[0] < firstMissing[0]:
		return []string{l.Text("only boards whose first queen is in the left half")}
	case len(seen) > 1 && first[0] >= n/2 && last[0] > first[0]:
		return []string{l.Text("only boards whose first queen is in the right half")}
	case len(seen) >= 4*n && firstMissing[0] == 0 && first[0] > 0:
		return []string{l.Text("no board has its first queen in column 0")}
	case isPrefix && len(seen) == 1:
		return []string{l.Text("only the first solution, as if the search stopped there")}
	case isPrefix:
		return []string{l.Sprintf("only the first %d solutions in order, as if the search stopped early", len(seen))}
	}
	return nil
}

func isOneOfEachClass(seen []seenBoard, n int) bool {
	classes := map[packedBoard]bool{}
	for _, s := range seen {
		classes[pack(slices.MinFunc(slices.Collect(s.board.unpack(n).Symmetries()), slices.Compare))] = true
	}
	return len(classes) == len(seen)
}
