package solver

import (
	"math"
	"math/bits"
)

var P = [10]float64{1.5, 0.3}

const weightUnit = 1 << 12

var lineWeights = makeWeights()

func makeWeights() (weights [64]int32) {
	for count := 2; count < len(weights); count++ {
		weights[count] = 1 + int32(weightUnit*math.Pow(math.Log(float64(count)/float64(count-1)), P[0]))
	}
	return weights
}

func (d *dense) weigh(at *node, listed []uint16) {
	weights, loads, squares := d.weights, d.loads, d.squares
	for line, count := range at.counts {
		weights[line] = lineWeights[min(int(count), len(lineWeights)-1)]
	}
	clear(loads)
	for _, i := range listed {
		sq := squares[i]
		row, col := weights[sq.row], weights[sq.col]
		loads[sq.row] += col
		loads[sq.col] += row
		loads[sq.diag] += row + col
		loads[sq.anti] += row + col
	}
}

func (d *dense) choose(at *node, listed []uint16) int {
	weights, loads, squares, totals, scores := d.weights, d.loads, d.squares, d.totals[:2*d.k], d.scores
	clear(totals)
	base := float32(weightUnit / P[1])
	for _, i := range listed {
		sq := squares[i]
		impact := loads[sq.row] + loads[sq.col] + loads[sq.diag] + loads[sq.anti] - 3*(weights[sq.row]+weights[sq.col])
		score := base / (base + float32(impact))
		score *= score
		score = float32(score * score)
		scores[i] = score
		totals[sq.row] += score
		totals[sq.col] += score
	}
	best, least := 0, float32(math.MaxFloat32)
	for line, total := range totals {
		if total < least && at.counts[line] <= mostDense {
			best, least = line, total
		}
	}
	choice, most := 0, float32(-1)
	for w, word := range d.line(uint16(best)) {
		for word &= at.live[w]; word != 0; word &= word - 1 {
			i := w*64 + bits.TrailingZeros64(word)
			score := scores[i]
			if d.dice != nil {
				score = float32(d.dice.below(1 << 20))
			}
			if score > most {
				choice, most = i, score
			}
		}
	}
	return choice
}
