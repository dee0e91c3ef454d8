package kernel

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
)

// TestMatcher goes from so few diagonals that nearly every pair is found, to the most that a board has.
func TestMatcher(t *testing.T) {
	onEveryKernel(t, func(t *testing.T, k *Kernel, random *rand.Rand) {
		m := k.NewMatcher()
		for others := 1; others <= 31; others++ {
			keyBits := min(others+random.IntN(3), 61-others, 31)
			keyMask := ^(^uint64(0) >> keyBits)
			key := func() uint64 { return randomWords(random, 1, 1+keyBits/4, keyBits)[0] << (64 - FirstBit - keyBits) }
			stored := randomWords(random, []int{Lanes, 1 + random.IntN(Lanes)}[others%2], 1+others/3, others)
			owners := Aligned[uint32](Lanes)[:len(stored)]
			for i := range stored {
				stored[i] |= key()
				owners[i] = uint32(i)
			}
			runs, queries := Aligned[uint64](200), []uint64(nil)
			var want, got []int
			for i := range runs {
				runs[i] = key() | uint64(len(queries))<<FirstBit
				for _, query := range randomWords(random, []int{1, MaxRun, 1 + random.IntN(9)}[i%3], 1+others/3, others) {
					class := random.IntN(1 << ClassBits)
					for lane, word := range stored {
						if word&(query|runs[i]&keyMask) == 0 {
							want = append(want, class*Lanes+lane)
						}
					}
					queries = append(queries, query|uint64(class)<<(64-ClassBits))
				}
				queries[len(queries)-1] |= LastOfRun
			}
			leaf := k.NewLeaf(Owned{stored, owners}, 0)
			m.Match(&leaf, keyMask, runs, queries, []int{0, 1000}[random.IntN(2)], func(carries []Carry) {
				for _, c := range carries {
					got = append(got, c.Class()*Lanes+int(leaf.Owners[c.Lane()]))
				}
			})
			slices.Sort(got)
			slices.Sort(want)
			wantEqual(t, fmt.Sprint(others, " other diagonals: pairs"), got, want)
		}
	})
}

func TestWhatIsTakenFromAnArenaDoesNotOverlap(t *testing.T) {
	free := Arena(Aligned[uint8](1000))
	bytes, words, rest := Take[uint8](&free, 70), Take[uint64](&free, 9), Take[uint32](&free, 1000)
	if len(bytes) != 70 || len(words) != 9 || len(rest) != 176 || Take[uint8](&free, 1) != nil {
		t.Fatalf("the lists have %d, %d and %d elements", len(bytes), len(words), len(rest))
	}
	for i := range words[:cap(words)] {
		words[:cap(words)][i] = ^uint64(0)
	}
	if slices.Max(bytes[:cap(bytes)]) != 0 || slices.Max(rest) != 0 {
		t.Error("filling one list changed another")
	}
}
