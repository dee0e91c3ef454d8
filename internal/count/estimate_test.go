package count

import (
	"math"
	"slices"
	"testing"

	"github.com/nqueens/nqueens/internal/count/plan"
	"github.com/nqueens/nqueens/internal/testkit"
)

func TestASampleReachesEveryTaskOnceAndTheLargeSplitsFirst(t *testing.T) {
	for _, n := range []int{0, 1, 8, 19, 24} {
		p := testkit.Must(plan.New(n))
		groups := p.Groups()
		var tasks []int
		costs, firstTurns := make([]uint64, len(groups)), make([]int, len(groups))
		for group, task := range sampleOrder(groups) {
			if costs[group] == 0 {
				firstTurns[group] = len(tasks)
			}
			costs[group] += p.Cost(task)
			tasks = append(tasks, task)
		}
		slices.Sort(tasks)
		if len(tasks) != p.Len() || len(slices.Compact(tasks)) != p.Len() {
			t.Errorf("n = %d: the order has %d tasks, want each of %d once", n, len(tasks), p.Len())
		}
		for i, g := range groups {
			if costs[i] != g.Cost || g.Cost > p.TotalCost()/10 && firstTurns[i] >= len(groups) {
				t.Errorf("n = %d: group %+v has tasks that cost %d, the first at %d", n, g, costs[i], firstTurns[i])
			}
		}
	}
}

func TestEachSplitIsProjectedByItsOwnSpeed(t *testing.T) {
	groups := []plan.Group{{Cost: 100}, {Cost: 300}, {Cost: 40}}
	// These project to 200 and 30 seconds, and the group without a timing adds a tenth.
	if got := project(groups, []timing{{2, 1}, {5, 50}, {}}); math.Abs(got-253) > 1e-9 {
		t.Errorf("project = %v, want 253", got)
	}
}
