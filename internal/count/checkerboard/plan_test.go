package checkerboard

import (
	"math/big"
	"testing"
)

func TestTasksCoverEveryCell(t *testing.T) {
	for n := range MaxN + 1 {
		if testing.Short() && n > 26 {
			break
		}
		p := NewPlan(n)
		var cells, cost uint64
		for i := range p.Len() {
			task := p.Task(i)
			if cells += task.Cells() * uint64(task.Weight); task.Cost == 0 || cost+task.Cost < cost {
				t.Fatalf("n = %d: task %d costs %d, after %d", n, i, task.Cost, cost)
			}
			cost += task.Cost
		}
		if want := p.Cells(); new(big.Int).SetUint64(cells).Cmp(new(big.Int).Mul(want, big.NewInt(WeightUnit))) != 0 {
			t.Errorf("n = %d: the tasks weigh %d/%d, want %v", n, cells, WeightUnit, want)
		}
		if cost != p.Cost() {
			t.Errorf("n = %d: the tasks cost %d, but the plan %d", n, cost, p.Cost())
		}
	}
}

func TestMostQueensOnOneColor(t *testing.T) {
	for n, most := range map[int]int{20: 15, 24: 18, 28: 22, 32: 25} {
		if !canHold(n, most) || canHold(n, most+1) {
			t.Errorf("n = %d: the bound is not at %d queens", n, most)
		}
	}
}

func TestMemoryEstimatesAreWithinTheLimits(t *testing.T) {
	for n, limit := range map[int]uint64{8: 5e6, 20: 100e6, 32: 2e9} {
		if got := NewPlan(n).Memory(); got > limit {
			t.Errorf("n = %d: Memory = %d, want at most %d", n, got, limit)
		}
	}
}
