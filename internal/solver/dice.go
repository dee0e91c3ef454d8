package solver

import (
	"context"
	"iter"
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

// shuffle fills list with values in random order, unless ctx ends. It throws
// them into random buckets and shuffles each, since a bucket fits the cache: at
// 10⁷ values, a plain shuffle took four times as long.
func (d *dice) shuffle(ctx context.Context, list []int, values iter.Seq[int]) {
	ends := make([]int, 1+len(list)>>17)
	rehearsal := *d
	for range list {
		if next := rehearsal.below(len(ends)) + 1; next < len(ends) {
			ends[next]++
		}
	}
	for i := 1; i < len(ends); i++ {
		ends[i] += ends[i-1]
	}
	for value := range values {
		if value%turn == 0 && ctx.Err() != nil {
			return
		}
		end := &ends[d.below(len(ends))]
		list[*end] = value
		*end++
	}
	start := 0
	for _, end := range ends {
		if ctx.Err() != nil {
			return
		}
		bucket := list[start:end]
		for i := range bucket {
			j := d.below(i + 1)
			bucket[i], bucket[j] = bucket[j], bucket[i]
		}
		start = end
	}
}
