package complete

import (
	"math/bits"
	"math/rand/v2"
)

// dice gives random numbers that depend on the seed alone, in every release of Go.
type dice struct{ rand.PCG }

func newDice(seed uint64) *dice { return &dice{*rand.NewPCG(seed, 0x9e3779b97f4a7c15)} }

// below returns a number from 0 to n − 1.
func (d *dice) below(n int) int {
	high, _ := bits.Mul64(d.Uint64(), uint64(n))
	return int(high)
}

func (d *dice) shuffle(list []int) {
	for i := range list {
		j := d.below(i + 1)
		list[i], list[j] = list[j], list[i]
	}
}
