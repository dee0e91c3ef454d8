package bugs

import (
	"strconv"

	"github.com/nqueens/nqueens/internal/published"
)

// evidence measures how hard it is for a model to match a program's results by chance.
type evidence struct {
	// A wrong result gives a clue for each digit of its total, and one more if its boards are known.
	// A right one gives one clue from n = 4, since almost any program is right below that.
	clues int

	wrong   int  // the sizes with a wrong result
	telling int  // those of them whose result is not 0, which a program may give for any reason
	drawn   int  // those of the telling sizes whose boards are known
	varies  bool // the totals from n = 4 on are not all the same, as they are if a program stops at its first board
}

func (m matcher) weigh() (e evidence) {
	largest := m.results[len(m.results)-1]
	for _, r := range m.results {
		e.varies = e.varies || r.N >= 4 && r.Total != largest.Total
		if m.isRight(r) {
			if r.N >= 4 {
				e.clues++
			}
			continue
		}
		e.wrong++
		e.clues += len(strconv.FormatInt(r.Total, 10))
		if r.Total > 0 {
			e.telling++
		}
		if r.hasBoards {
			e.clues++
			e.drawn++
		}
	}
	return e
}

// isRight goes by the total alone where it would take long to list the solutions.
func (m matcher) isRight(r Result) bool {
	known, _ := published.Lookup(r.N)
	if r.Total != known.Total.Int64() {
		return false
	}
	return !r.hasBoards || r.N > maxQuickN || matcher{results: []Result{r}, budget: m.budget}.fits(0)
}

// minClues lets a size stand alone if it has 10 boards, or a total of 100. The single bugs give only
// a few dozen totals at one size, so a chance hit is likely among the small numbers and rare above them.
const minClues = 3

func (e evidence) isEnoughForOne() bool { return e.wrong > 0 && e.clues >= minClues }

// isEnoughForTwo asks for more, because there are dozens of times as many models with two bugs. One size is never enough.
func (e evidence) isEnoughForTwo() bool {
	return e.isEnoughForOne() && e.varies && (e.telling >= 3 || e.drawn >= 2)
}
