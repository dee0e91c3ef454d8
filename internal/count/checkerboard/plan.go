package checkerboard

import (
	"fmt"
	"io"
	"math/big"
)

// A Plan numbers the tasks of one board. It is the same on every machine.
//
// Checkpoints hold task numbers, so what a number means must never change.
type Plan struct {
	n       int
	squares *squares
	splits  []*split
	len     int
}

// A Task is one piece of the sum, independent of all others.
type Task struct {
	box box
	// Weight, divided by [WeightUnit], is how many times it counts in the sum.
	Weight int
	// Cost estimates its time, relative to the plan's other tasks.
	Cost uint64
}

// Cells returns the number of products that the task adds up.
func (t Task) Cells() uint64 {
	return uint64(t.box.cells() * (1 + 3*oneIf(t.box.storedRows.torus)))
}

// WeightUnit is the weight of a task that counts once. One on a torus can count
// for less, since it may hold its own images.
const WeightUnit = 4

// NewPlan plans the count for n from 0 to [MaxN].
func NewPlan(n int) *Plan {
	p := &Plan{n: n, squares: newSquares(n)}
	for _, queens := range possibleSplits(n) {
		if n%2 == 1 || 4*queens <= n {
			s := newSplit(board{n: n, torus: n%2 == 0 && n > 0}, queens)
			p.splits, p.len = append(p.splits, s), p.len+s.len()
		}
	}
	return p
}

// possibleSplits lists how many dark queens a solution may have on even rows.
// It then has as many on odd rows, or on an odd board one fewer.
func possibleSplits(n int) (splits []int) {
	for queens := n % 2; queens <= (n+1)/2; queens++ {
		dark := 2*queens - n%2
		if canHold(n, dark) && canHold(n, n-dark) {
			splits = append(splits, queens)
		}
	}
	return splits
}

// Len returns the number of tasks.
func (p *Plan) Len() int { return p.len }

// Cost returns the sum of the tasks' costs.
func (p *Plan) Cost() (total uint64) {
	for _, s := range p.splits {
		total += s.cost
	}
	return total
}

// Task returns task i, for i from 0 to Len-1.
func (p *Plan) Task(i int) Task {
	for _, s := range p.splits {
		if i < s.len() {
			return s.task(i)
		}
		i -= s.len()
	}
	panic("checkerboard: no such task")
}

// Cells returns the number of products in the sum before any symmetry is used.
// It comes from binomials alone, so that it can check the tasks and weights.
func (p *Plan) Cells() *big.Int {
	total := new(big.Int)
	for _, queens := range possibleSplits(p.n) {
		rows := new(big.Int).Binomial(int64((p.n+1)/2), int64(queens))
		rows.Mul(rows, new(big.Int).Binomial(int64(p.n/2), int64(queens-p.n%2)))
		total.Add(total, rows.Mul(rows, rows))
	}
	return total
}

// Describe writes everything that the meaning and cost of a task depend on.
func (p *Plan) Describe(w io.Writer) {
	for _, s := range p.splits {
		for _, blocks := range [][]block{s.even, s.odd} {
			for _, b := range blocks {
				fmt.Fprintln(w, "block", b.parity, b.sets)
			}
		}
		for _, k := range s.kinds {
			fmt.Fprintln(w, "families", k.families, "matches", k.matches, k.selfs, s.weight, "cost", s.price, s.cost)
		}
	}
}
