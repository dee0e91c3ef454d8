package complete

import (
	"math"
	"math/bits"

	"github.com/nqueens/nqueens/internal/bitset"
)

// The search branches on the row or column with the smallest estimated search tree.
//
// A line with c live squares has the weight ln²(c / (c − 1)), which measures how much
// it is harmed by losing one. A square's impact I adds up the weights of the rows and
// columns of all the live squares that a queen there would attack. Its score,
// (1 + 0.7 I)⁻⁴, estimates the search that would remain. The line with the least total
// score is chosen, and its squares are tried from the highest score down. The constants
// are tuned on random blocked boards of size 48 to 56.

const (
	impactUnit = 1 << 12 // an impact of 1
	impactStep = 1 << 6  // between two entries of scoreOfImpact

	// With this few queens left, any line of two squares will do: the tree is too
	// small for the estimates to save time.
	fewQueensLeft = 14
)

var weightOfCount, scoreOfImpact = func() (weights [65]int32, scores [1024]uint32) {
	// Both are at least 1, so that only a line without squares adds up to 0.
	for count := 2; count < len(weights); count++ {
		weights[count] = 1 + int32(impactUnit*math.Pow(math.Log(float64(count)/float64(count-1)), 2))
	}
	for i := range scores {
		scores[i] = 1 + uint32((1<<24)*math.Pow(1+0.7*float64(i*impactStep)/impactUnit, -4))
	}
	return weights, scores
}()

// A choice is a square to try.
type choice struct {
	square uint16
	score  uint32
}

// choose returns the live squares of one row or column in the order to try
// them, or none if the node turns out to have no completion.
func (d *dense) choose(at *node) []choice {
	if at.left <= fewQueensLeft && d.rng == nil {
		for w, live := range at.state {
			word := &d.words[w]
			if pairs := live & word.guards &^ word.dropOne(word.dropOne(word.dropOne(live))); pairs != 0 {
				pair := live & d.fields[word.lowest(pairs)].squares
				first, second := word.lowest(pair), word.lowest(pair&(pair-1))
				return append(at.choices[:0], choice{square: first}, choice{square: second})
			}
		}
	}
	d.listLive(at.state)
	d.weighLines(at.state)
	if d.liveLines != nil && at.left >= fewQueensLeft && !d.sumsStayPossible() {
		return nil
	}
	d.scoreSquares()
	return d.order(at, d.fields[leastLine(d.totals)])
}

// listLive sets d.live.
func (d *dense) listLive(state bitset.Set) {
	list := d.live[:0]
	for w, word := range d.words[:d.rowWords] {
		for live := state[w] &^ word.guards; live != 0; live &= live - 1 {
			list = append(list, word.lowest(live))
		}
	}
	d.live = list
}

func (d *dense) weighLines(state bitset.Set) {
	weights, loads, squares := d.weights, d.loads, d.squares
	for line, f := range d.fields {
		weights[line] = weightOfCount[bits.OnesCount64(state[f.word]&f.squares)]
	}
	clear(loads)
	for _, i := range d.live {
		sq := &squares[i]
		row, col := weights[sq.row], weights[sq.col]
		loads[sq.row] += col
		loads[sq.col] += row
		loads[sq.diag] += row + col
		loads[sq.anti] += row + col
	}
}

func (d *dense) scoreSquares() {
	weights, loads, scores, totals, squares := d.weights, d.loads, d.scores, d.totals, d.squares
	clear(totals)
	for _, i := range d.live {
		sq := &squares[i]
		// The four loads count the square's own row and column three times each.
		impact := loads[sq.row] + loads[sq.col] + loads[sq.diag] + loads[sq.anti] - 3*(weights[sq.row]+weights[sq.col])
		score := scoreOfImpact[min(uint(impact)/impactStep, uint(len(scoreOfImpact)-1))]
		scores[i] = score
		totals[sq.row] += score
		totals[sq.col] += score
	}
}

// leastLine returns the line with the least total above 0. Inlined, its result
// would feed a load, and the compiler would then make min an unpredictable branch.
//
//go:noinline
func leastLine(totals []uint32) uint16 {
	best := uint64(math.MaxUint64)
	for line, total := range totals {
		best = min(best, uint64(total-1)<<16|uint64(line))
	}
	return uint16(best)
}

// order returns the live squares of a line, by falling score or at random.
func (d *dense) order(at *node, line field) []choice {
	choices := at.choices[:0]
	for live := at.state[line.word] & line.squares; live != 0; live &= live - 1 {
		square := d.words[line.word].lowest(live)
		next := choice{square, d.scores[square]}
		if d.rng != nil {
			next.score = uint32(d.rng.Uint64())
		}
		choices = append(choices, next)
		for i := len(choices) - 1; i > 0 && choices[i-1].score < next.score; i-- {
			choices[i], choices[i-1] = choices[i-1], next
		}
	}
	return choices
}
