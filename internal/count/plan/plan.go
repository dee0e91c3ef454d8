// Package plan cuts the count of an empty board into numbered tasks, and gives each a weight
// and a cost. It also divides the tasks into parts, and adds up and checks their results.
// Package checkerboard explains the terms.
//
// This package is frozen. Checkpoints store task numbers, and the parts of a count are
// chosen by cost, so nothing here may change what it computes. It uses exact arithmetic
// only, and no constant of any back end. A better plan needs a new [Version], with this
// one kept beside it.
package plan

import (
	"crypto/sha256"
	"fmt"
	"math/big"
	"sync"

	"github.com/nqueens/nqueens/internal/count/checkerboard"
)

// Version names the meaning of task numbers in a checkpoint.
const Version = 1

// WeightUnit is the weight of a task that counts once. A task on a cyclic board can
// count for less, because it may contain its own images.
const WeightUnit = 4

// A Plan numbers the tasks of one board from 0. The tasks of the checkerboard sum come
// first, and those of the self-check follow. For each column, one of these counts the
// solutions that a half turn leaves unchanged and whose first queen is in that column.
// The last task counts the solutions that a quarter turn leaves unchanged.
type Plan struct {
	n          int
	splits     []*split
	firstCheck int    // the number of the self-check's first task
	sumCost    uint64 // of all the tasks before that one
	checkCost  uint64 // of each of the self-check's tasks

	// Fingerprint returns a digest of what every task number means and costs.
	Fingerprint func() string
}

// A Task is one piece of the checkerboard sum, independent of all the others.
type Task struct {
	box checkerboard.Box
	// Weight, divided by [WeightUnit], is how many times the task counts in the sum.
	Weight int
	// Cost estimates its time, relative to the plan's other tasks.
	Cost uint64
}

// Products returns the number of products that the task adds up.
func (t Task) Products() uint64 {
	if t.box.Board().Cyclic {
		return 4 * uint64(t.box.Cells())
	}
	return uint64(t.box.Cells())
}

// New plans the count of an n × n board.
func New(n int) (*Plan, error) {
	if n < 0 || n > checkerboard.MaxN {
		return nil, fmt.Errorf("board size %d must be from 0 to %d", n, checkerboard.MaxN)
	}
	p := &Plan{n: n}
	for _, queens := range possibleSplits(n) {
		// On an even board a flip exchanges the colors, so half of the splits are enough.
		if n%2 == 1 || 4*queens <= n {
			s := newSplit(checkerboard.Board{N: n, Cyclic: n%2 == 0 && n > 0}, queens)
			p.splits = append(p.splits, s)
			p.firstCheck += s.len()
			p.sumCost += s.cost
		}
	}
	// The self-check takes about 1% of the time at n = 20, and half that fraction at each larger n.
	p.checkCost = max(p.sumCost>>max(n-13, 1)/uint64(n+1), 1)
	p.Fingerprint = sync.OnceValue(p.digest)
	return p, nil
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

// canHold reports whether the bound allows m queens on one color of the board.
func canHold(n, m int) bool {
	lines := uint32(uint64(1)<<n - 1)
	return checkerboard.CanHold(lines, lines, m)
}

// N returns the size of the board.
func (p *Plan) N() int { return p.n }

// Len returns the number of tasks, with those of the self-check.
func (p *Plan) Len() int { return p.firstCheck + p.n + 1 }

// IsCheck reports whether a task belongs to the self-check.
func (p *Plan) IsCheck(task int) bool { return task >= p.firstCheck }

// isQuarterTurn reports whether a task is the self-check's quarter turn.
func (p *Plan) isQuarterTurn(task int) bool { return task == p.Len()-1 }

// Box returns a box of the heavy color whose sum is the result of a task that does not
// belong to the self-check.
func (p *Plan) Box(task int) checkerboard.Box { return arranged(p.Task(task).box) }

// Squares returns the words of the empty board.
func (p *Plan) Squares() *checkerboard.Squares { return checkerboard.NewSquares(p.n) }

// Task describes a task that does not belong to the self-check.
func (p *Plan) Task(task int) Task {
	for _, s := range p.splits {
		if task < s.len() {
			return s.task(task)
		}
		task -= s.len()
	}
	panic("plan: no such task")
}

// LargestBoxes returns a box for each split that is as large as any of its tasks.
// A back end can size its memory by them.
func (p *Plan) LargestBoxes() (boxes []checkerboard.Box) {
	for _, s := range p.splits {
		boxes = append(boxes, s.largestBox())
	}
	return boxes
}

// A Group is a run of tasks that are much alike, with the sum of their costs.
type Group struct {
	First, Len int
	Cost       uint64
}

// Groups returns the tasks of each split, and last those of the self-check.
func (p *Plan) Groups() (groups []Group) {
	first := 0
	for _, s := range p.splits {
		groups = append(groups, Group{first, s.len(), s.cost})
		first += s.len()
	}
	return append(groups, Group{first, p.Len() - first, p.TotalCost() - p.sumCost})
}

// Cost estimates a task's time, relative to the others. It is at least 1.
func (p *Plan) Cost(task int) uint64 {
	if p.IsCheck(task) {
		return p.checkCost
	}
	return p.Task(task).Cost
}

// TotalCost returns the sum of every task's cost.
func (p *Plan) TotalCost() uint64 { return p.sumCost + uint64(p.n+1)*p.checkCost }

// Products returns the number of products in the sum before any symmetry is used.
// It comes from binomials alone, so that it can check the tasks and weights.
func (p *Plan) Products() *big.Int {
	total := new(big.Int)
	for _, queens := range possibleSplits(p.n) {
		rows := new(big.Int).Binomial(int64((p.n+1)/2), int64(queens))
		rows.Mul(rows, new(big.Int).Binomial(int64(p.n/2), int64(queens-p.n%2)))
		total.Add(total, rows.Mul(rows, rows))
	}
	return total
}

// CheckCount refuses a task that the plan lacks. It also refuses a count above n!, the
// number of ways to place n rooks, which no task can have.
func (p *Plan) CheckCount(task int, count uint64) error {
	if task < 0 || task >= p.Len() {
		return fmt.Errorf("task %d must be from 0 to %d", task, p.Len()-1)
	}
	left := count
	for i := 2; i <= p.n && left > 1; i++ {
		left = (left-1)/uint64(i) + 1
	}
	if left > 1 {
		return fmt.Errorf("task %d cannot have %d solutions on a board of size %d", task, count, p.n)
	}
	return nil
}

// digest hashes everything that the meaning and the cost of a task depend on. Checkpoints
// store the result, so even the words and the order of the printed fields must stay.
func (p *Plan) digest() string {
	hash := sha256.New()
	fmt.Fprintln(hash, "plan", Version, "n", p.n, "tasks", p.Len())
	for _, s := range p.splits {
		for _, blocks := range [][]checkerboard.Block{s.even, s.odd} {
			for _, b := range blocks {
				fmt.Fprintln(hash, "block", b.Parity, b.Sets)
			}
		}
		for _, c := range s.classes {
			fmt.Fprintln(hash, "families", c.orbits, "matches", c.withOthers, c.withItself, s.weight,
				"cost", s.unitCost, s.cost)
		}
	}
	return fmt.Sprintf("%x", hash.Sum(nil)[:8])
}
