package checkpoint

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/nqueens/nqueens/internal/testkit"
)

func TestPartsCoverEveryTaskOnceAndCostTheSame(t *testing.T) {
	for _, test := range []struct{ n, k int }{{20, 4}, {23, 8}, {24, 16}, {26, 100}} {
		plan := newPlan(t, test.n)
		set := newSet(plan)
		var all []int
		for index := 1; index <= test.k; index++ {
			part := Part{index, test.k}
			progress := testkit.Must(set.measure(t.Context(), part, func(task int) bool {
				all = append(all, task)
				return false
			}))
			share := float64(progress.FullCost) * float64(test.k) / float64(plan.TotalCost())
			if share < 0.99 || share > 1.01 {
				t.Errorf("n=%d: part %v costs %.3f times the mean", test.n, part, share)
			}
		}
		slices.Sort(all)
		if len(all) != plan.Len() || len(slices.Compact(all)) != plan.Len() {
			t.Errorf("n=%d: %d parts do not hold each task once", test.n, test.k)
		}
	}
}

func TestTheManualGivesTheTrueSizes(t *testing.T) {
	manual := strings.ReplaceAll(string(testkit.Must(os.ReadFile("../../docs/long-runs.md"))), ",", "")
	for n := 22; n <= 30; n++ {
		plan := newPlan(t, n)
		var longest uint64
		for task := range plan.Len() {
			longest = max(longest, plan.Cost(task))
		}
		row := fmt.Sprintf("| %d | %d | %d |", n, plan.Len(), plan.TotalCost()/longest)
		if !strings.Contains(manual, row) {
			t.Errorf("the manual lacks the row %s", row)
		}
	}
}
