package solver

import (
	"math"
	"math/bits"
)

var P = [10]float64{2, 0.7, 4, 0, 14, 0, 0, 0, 14}

const weightUnit = 1 << 12

var lineWeights, impactScores = makeTables()

func makeTables() (weights [65]int32, scores [1024]uint32) {
	for count := 2; count < len(weights); count++ {
		weights[count] = 1 + int32(weightUnit*math.Pow(math.Log(float64(count)/float64(count-1)), P[0]))
	}
	weights[2] = int32(float64(weights[2]) * (1 + P[7]))
	for i := range scores {
		scores[i] = 1 + uint32((1<<24)*math.Pow(1+P[1]*float64(i)/64, -P[2])+P[6]*(1<<24))
	}
	return weights, scores
}

type impacts struct {
	weights []int32  // by row or column
	loads   []int32  // by line
	totals  []uint32 // by row or column
	scores  []uint32 // by square
}

func newImpacts(l *layout) impacts {
	return impacts{make([]int32, 2*l.k), make([]int32, len(l.values)), make([]uint32, 2*l.k), make([]uint32, len(l.squares))}
}

func (d *dense) weigh(at *node, listed []uint16) {
	weights, loads, squares, state := d.impacts.weights, d.impacts.loads, d.squares, at.state
	for line, f := range d.fields {
		weights[line] = lineWeights[bits.OnesCount64(state[f.word]&f.squares)]
	}
	clear(loads)
	for _, i := range listed {
		sq := &squares[i]
		row, col := weights[sq.row], weights[sq.col]
		loads[sq.row] += col
		loads[sq.col] += row
		loads[sq.diag] += row + col
		loads[sq.anti] += row + col
	}
}

func (d *dense) score(listed []uint16) {
	weights, loads, squares, totals, scores := d.impacts.weights, d.impacts.loads, d.squares, d.impacts.totals, d.impacts.scores
	clear(totals)
	for _, i := range listed {
		sq := &squares[i]
		impact := loads[sq.row] + loads[sq.col] + loads[sq.diag] + loads[sq.anti] - 3*(weights[sq.row]+weights[sq.col])
		score := impactScores[min(uint(impact)>>6, uint(len(impactScores)-1))]
		scores[i] = score
		totals[sq.row] += score
		totals[sq.col] += score
	}
}

//go:noinline
func leastLine(totals []uint32) uint16 {
	best := uint64(math.MaxUint64)
	for line, total := range totals {
		best = min(best, uint64(total-1)<<16|uint64(line))
	}
	return uint16(best)
}

func (d *dense) choose(at *node, listed []uint16) []choice {
	d.score(listed)
	f := d.fields[leastLine(d.impacts.totals)]
	choices := at.choices[:0]
	for live := at.state[f.word] & f.squares; live != 0; live &= live - 1 {
		i := int(d.words[f.word].squareAt[bits.TrailingZeros64(live)&63])
		next := choice{i, d.impacts.scores[i]}
		if P[5] == 1 {
			next.score = ^next.score
		}
		if d.dice != nil {
			next.score = uint32(d.dice.Uint64())
		}
		choices = append(choices, next)
		for j := len(choices) - 1; j > 0 && choices[j-1].score < next.score; j-- {
			choices[j], choices[j-1] = choices[j-1], next
		}
	}
	at.choices = choices
	return choices
}

type choice struct {
	square int
	score  uint32
}
