package kernel

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
)

// A trial is a random leaf with random queries, and what the cells should be.
type trial struct {
	leaf      Leaf
	stored    []uint64
	queries   []uint64
	announced int // the number of queries that Load is told, which decides the width of the fields
	classBits int
	want      []int
}

const trialOwners, trialClasses, trialFirstClass = 40, 4 * Group, Group

func newTrial(k *Kernel, random *rand.Rand, diagonals int) *trial {
	// Words go from so few diagonals that every counter wraps, to so many that
	// hardly a pair is non-attacking.
	each, lanes := 1+random.IntN(3+diagonals/4), []int{Lanes, 1 + random.IntN(Lanes)}[random.IntN(2)]
	stored := Owned{randomWords(random, lanes, each, diagonals), Aligned[uint32](Lanes)[:lanes]}
	for i := range stored.Owners {
		stored.Owners[i] = uint32(random.IntN(trialOwners) * trialClasses)
	}
	x := &trial{stored: slices.Clone(stored.Words), queries: randomWords(random, 300+random.IntN(300), each, diagonals)}
	x.classBits, x.want = min(7, 64-FirstBit-diagonals), make([]int, trialOwners*trialClasses)
	x.announced = []int{0, 0, 300, 1e6}[random.IntN(4)]
	absent := randomWords(random, 1, random.IntN(3), diagonals)[0]
	for i := range x.queries {
		class := i * i << x.classBits / (len(x.queries) * len(x.queries)) // the first are the longest
		x.queries[i] &^= absent
		for lane, word := range stored.Words {
			x.want[int(stored.Owners[lane])+trialFirstClass+class] += oneIf(word&x.queries[i] == 0)
		}
		x.queries[i] |= uint64(class) << (64 - x.classBits)
	}
	x.leaf = k.NewLeaf(stored, absent)
	return x
}

// count returns the cells as the scanner makes them.
func (x *trial) count(s *Scanner, planes int, exact bool) []int {
	got, cells := make([]int, len(x.want)), Aligned[uint8](len(x.want))
	s.Load(&x.leaf, &x.leaf, planes, x.announced)
	for queries := x.queries; len(queries) > 0; {
		var carries []Carry
		carries, queries = s.Scan(queries, x.classBits, trialFirstClass)
		for _, c := range carries {
			got[int(x.leaf.Owners[c.Lane()])+trialFirstClass+c.Class()] += 1 << planes
		}
	}
	for group := 0; planes > 0 && group < trialClasses/Group; group++ {
		for _, c := range s.Add(group, cells, exact) {
			got[int(x.leaf.Owners[c.Lane()])+c.Class()] += 256
		}
	}
	for i, cell := range cells {
		if got[i] += int(cell); !exact && cell == Saturated && got[i] <= x.want[i] {
			got[i] = x.want[i] // it says no more than "at least this"
		}
	}
	return got
}

// TestScanner goes through every number of fields and of planes, and so every
// loop that the generator writes.
func TestScanner(t *testing.T) {
	onEveryKernel(t, func(t *testing.T, k *Kernel, random *rand.Rand) {
		s, fieldCounts := k.NewScanner(), map[int]bool{}
		for _, diagonals := range []int{1, 4, 8, 11, 15, 17, 21, 23, 27, 29, 33, 35, 39, 41, 45, 47, 51, 53, 57, 59, 60, 61, 61, 61, 61} {
			x := newTrial(k, random, diagonals)
			for _, planes := range []int{0, 2, 4, 8} {
				for _, exact := range []bool{true, false} {
					wantEqual(t, fmt.Sprintf("%d diagonals, %d planes, exact %v: cells", diagonals, planes, exact), x.count(s, planes, exact), x.want)
				}
			}
			fieldCounts[len(s.fields)] = true
		}
		if want := maxFields - oneIf(k.scatteredFields); len(fieldCounts) < want {
			t.Errorf("the trials had only these numbers of fields: %v", fieldCounts)
		}
	})
}

func TestSieve(t *testing.T) {
	onEveryKernel(t, func(t *testing.T, k *Kernel, random *rand.Rand) {
		s := k.NewScanner()
		for diagonals := 1; diagonals <= 61; diagonals++ {
			x := newTrial(k, random, diagonals)
			s.Load(&x.leaf, &x.leaf, 0, x.announced)
			var seen uint64
			for i, f := range s.fields {
				for _, column := range f.columns {
					seen |= 1 << column
				}
				want := slices.DeleteFunc(slices.Clone(x.queries), func(query uint64) bool {
					return !slices.ContainsFunc(x.stored, func(word uint64) bool { return word&query&seen == 0 })
				})
				wantEqual(t, "Sieve", s.Sieve(make([]uint64, 0, len(x.queries)), x.queries, (i+1)*s.fields[0].width()), want)
			}
		}
	})
}
