// Package count turns a count into numbered tasks, runs them on threads, and
// adds up and checks their results.
//
// Threads, checkpoints, parts and the cluster are one mechanism: something hands
// out task numbers, and something records (task, count). The engine knows
// neither files nor networks.
package count

import (
	"crypto/sha256"
	"fmt"
	"iter"
	"math"
	"sync"

	"github.com/nqueens/nqueens/internal/count/checkerboard"
)

// PlanVersion names the meaning of task numbers. Checkpoints depend on it: a
// different plan needs a new version, with this one kept beside it.
const PlanVersion = 1

// A Plan numbers the tasks of a count from 0. The checkerboard's come first.
// The self-check adds one for each column of row 0, which counts the solutions
// that a half turn leaves unchanged, and a last one for a quarter turn.
type Plan struct {
	n         int
	board     *checkerboard.Plan
	checkCost uint64 // of each of the self-check's tasks

	// Fingerprint returns a digest of what every task number means.
	Fingerprint func() string
}

// NewPlan plans the count of an n × n board.
func NewPlan(n int) (*Plan, error) {
	if n < 0 || n > checkerboard.MaxN {
		return nil, fmt.Errorf("board size %d must be from 0 to %d", n, checkerboard.MaxN)
	}
	p := &Plan{n: n, board: checkerboard.NewPlan(n)}
	// The self-check takes about 1% of the time at n = 20, and half that share at each larger n.
	p.checkCost = max(p.board.Cost()>>max(n-13, 1)/uint64(n+1), 1)
	p.Fingerprint = sync.OnceValue(func() string {
		digest := sha256.New()
		fmt.Fprintln(digest, "plan", PlanVersion, "n", n, "tasks", p.Len())
		p.board.Describe(digest)
		return fmt.Sprintf("%x", digest.Sum(nil)[:8])
	})
	return p, nil
}

// N returns the size of the board.
func (p *Plan) N() int { return p.n }

// Len returns the number of tasks.
func (p *Plan) Len() int { return p.board.Len() + p.n + 1 }

func (p *Plan) isCheck(task int) bool       { return task >= p.board.Len() }
func (p *Plan) isQuarterTurn(task int) bool { return task == p.Len()-1 }

// Cost estimates a task's time, relative to the others. It is at least 1.
func (p *Plan) Cost(task int) uint64 {
	if p.isCheck(task) {
		return p.checkCost
	}
	return p.board.Task(task).Cost
}

// TotalCost returns the sum of every task's cost.
func (p *Plan) TotalCost() uint64 { return p.board.Cost() + uint64(p.n+1)*p.checkCost }

// CheckCount refuses a task that the plan lacks, and a count that no task of
// this board can have: more than the ways to place n rooks.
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

// Tasks yields every task once. It strides through them by the golden ratio, so
// that any stretch of the order is a fair sample of the whole.
func (p *Plan) Tasks() iter.Seq[int] {
	count := p.Len()
	stride := int(float64(count) / math.Phi)
	for gcd(stride, count) != 1 {
		stride++
	}
	return func(yield func(int) bool) {
		for i, task := 0, 0; i < count && yield(task); i++ {
			task = (task + stride) % count
		}
	}
}

func gcd(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}
