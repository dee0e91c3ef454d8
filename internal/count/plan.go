// Package count runs the tasks of a plan on threads, and adds up and checks their results.
package count

import (
	"iter"
	"math"

	"github.com/nqueens/nqueens/internal/count/plan"
)

// PlanVersion names the meaning of task numbers.
const PlanVersion = plan.Version

// A Plan numbers the tasks of a count, and says how to run them.
type Plan struct{ *plan.Plan }

// NewPlan plans the count of an n × n board.
func NewPlan(n int) (*Plan, error) {
	p, err := plan.New(n)
	return &Plan{p}, err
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
