package plan

import (
	"math/big"
	"testing"

	"github.com/nqueens/nqueens/internal/count/checkerboard"
	"github.com/nqueens/nqueens/internal/testkit"
)

func TestTasksCoverEveryCell(t *testing.T) {
	for n := range checkerboard.MaxN + 1 {
		if testing.Short() && n > 26 {
			break
		}
		p := testkit.Must(New(n))
		var cells, cost uint64
		for i := range p.firstCheck {
			task := p.Task(i)
			if cells += task.Products() * uint64(task.Weight); task.Cost == 0 || cost+task.Cost < cost {
				t.Fatalf("n = %d: task %d costs %d, after %d", n, i, task.Cost, cost)
			}
			cost += task.Cost
		}
		if want := p.Products(); new(big.Int).SetUint64(cells).Cmp(new(big.Int).Mul(want, big.NewInt(WeightUnit))) != 0 {
			t.Errorf("n = %d: the tasks weigh %d/%d, want %v", n, cells, WeightUnit, want)
		}
		if cost != p.sumCost {
			t.Errorf("n = %d: the tasks cost %d, but the plan %d", n, cost, p.sumCost)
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

// Checkpoints name these. If one changes, stored results would be refused.
func TestPlansNeverChange(t *testing.T) {
	for n, want := range []string{
		"4e8e32a32a081039", "818ebaa47d105482", "64a3e069e90cd94d", "fa1567c1759cc7a9", "9d7b9e6b5e99292e",
		"c9d3416f0140c874", "e768bdb14b10a1b6", "026628422cf59568", "455fe86a14665180", "a6f2bc894ded859b",
		"07b4d7b0887ef0fe", "a25ac0500ecbf1db", "cb22b1259a7d777c", "424ce10f6b74f24a", "bc2ec2bc584b3034",
		"30a1c9086be01e3a", "a97693443ccab29c", "3b2b14d51bd5b786", "3fb6b7e332f7cba0", "39e7e81b21157d62",
		"f0f01e9f7592ea11", "0afce1f953e3ba9a", "ee298f718150eafd", "b94e4bb5491b1b49", "fab5bec47c611e18",
		"ad4e7417711352c8", "320861ef92f90ad9", "5e88d1f2a3fa4fae", "296b5a40c647eb36", "938a64de2f6fae86",
		"a60741246d7616c3", "c41fde6a84de60ad", "c96a8d26c74eaefa",
	} {
		if got := testkit.Must(New(n)).Fingerprint(); got != want {
			t.Errorf("n = %d: fingerprint %s, want %s", n, got, want)
		}
	}
}
