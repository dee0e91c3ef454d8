package checkpoint

import (
	"fmt"

	"github.com/nqueens/nqueens/internal/count/plan"
)

// Progress says how much of a count, or of a part, is done.
type Progress struct {
	Done     int    `json:"tasks_done"`
	Tasks    int    `json:"tasks"`
	Cost     uint64 `json:"-"`
	FullCost uint64 `json:"-"`
}

func noProgress(p *plan.Plan) Progress { return Progress{Tasks: p.Len(), FullCost: p.TotalCost()} }

func (p *Progress) add(cost uint64) { p.Done, p.Cost = p.Done+1, p.Cost+cost }

// include adds a task to those that are to be done.
func (p *Progress) include(cost uint64, done bool) {
	p.Tasks++
	p.FullCost += cost
	if done {
		p.add(cost)
	}
}

// Finished reports whether every task is done.
func (p Progress) Finished() bool { return p.Done == p.Tasks }

// Fraction returns how much of the work is done, from 0 to 1.
func (p Progress) Fraction() float64 {
	if p.Finished() {
		return 1
	}
	return float64(p.Cost) / float64(max(p.FullCost, 1))
}

// Percent rounds the fraction down, so that 100.0% means finished.
func (p Progress) Percent() string {
	permille := int(p.Fraction() * 1000)
	if !p.Finished() {
		permille = min(permille, 999)
	}
	return fmt.Sprintf("%.1f%%", float64(permille)/10)
}

func (p Progress) String() string {
	return fmt.Sprintf("%d of %d tasks (%s of the work)", p.Done, p.Tasks, p.Percent())
}
