package complete

import (
	"math/bits"
	"math/rand/v2"
)

// An rng gives random numbers that depend on the seed alone, in every release of Go.
type rng struct{ rand.PCG }

func newRNG(seed uint64) *rng { return &rng{*rand.NewPCG(seed, 0x9e3779b97f4a7c15)} }

// below returns a number from 0 to n − 1.
func (r *rng) below(n int) int {
	high, _ := bits.Mul64(r.Uint64(), uint64(n))
	return int(high)
}

// fraction returns a number above 0 and at most 1.
func (r *rng) fraction() float64 { return float64(r.Uint64()>>11+1) / (1 << 53) }

func shuffle[T any](r *rng, list []T) {
	for i := range list {
		j := r.below(i + 1)
		list[i], list[j] = list[j], list[i]
	}
}
