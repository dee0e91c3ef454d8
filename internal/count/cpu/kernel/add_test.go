package kernel

import (
	"fmt"
	"math/rand/v2"
	"testing"
)

// TestAddReportsALoneCarry covers what random trials hide: there, so many cells wrap
// at once that a kernel could overlook some lanes or classes when it asks if any did.
func TestAddReportsALoneCarry(t *testing.T) {
	onEveryKernel(t, func(t *testing.T, k *Kernel, _ *rand.Rand) {
		stored := Owned{Aligned[uint64](Lanes), Aligned[uint32](Lanes)}
		for i := range stored.Owners {
			stored.Owners[i] = uint32(i * Group)
		}
		s, leaf, cells := k.NewScanner(), k.NewLeaf(stored, 0), Aligned[uint8](Lanes*Group)
		for _, planes := range []int{2, 4, 8} {
			s.Load(&leaf, &leaf, planes, 1)
			for class := range Group {
				lane := class * 73 % Lanes // from the first lane to the last, at every place in a byte
				clear(cells)
				cells[int(leaf.Owners[lane])+class] = Saturated
				s.Scan(Aligned[uint64](1), 0, class) // no lane attacks a query that has no diagonals
				what := fmt.Sprintf("%d planes, lane %d, class %d: carries", planes, lane, class)
				wantEqual(t, what, s.Add(0, cells, true), []Carry{Carry(class*Lanes + lane)})
			}
		}
	})
}
