package checkpoint

import (
	"context"
	"maps"
	"math/big"
	"slices"

	"github.com/nqueens/nqueens/internal/count/plan"
)

// A Split is the tasks of a finished count that have one number of queens on the dark squares.
type Split struct {
	plan.Group
	DarkQueens int
	Sum        *big.Rat // of the tasks' counts, each times its weight
	Confirmed  Progress
}

// Splits returns the parts of a finished count's total.
func (s *Set) Splits() (splits []Split) {
	groups := s.Plan.Groups()
	for _, group := range groups[:len(groups)-1] {
		box := s.Plan.Box(group.First)
		split := Split{Group: group, DarkQueens: box.Queens()}
		if box.Color() == 1 {
			split.DarkQueens = s.Identity.N - box.Queens()
		}
		sum := new(big.Int)
		for task := group.First; task < group.First+group.Len; task++ {
			piece := s.Plan.Task(task)
			term := new(big.Int).SetUint64(s.counts[task])
			sum.Add(sum, term.Mul(term, big.NewInt(int64(piece.Weight))))
			split.Confirmed.include(piece.Cost, s.isConfirmed(task))
		}
		split.Sum = new(big.Rat).SetFrac(sum, big.NewInt(plan.WeightUnit))
		splits = append(splits, split)
	}
	return splits
}

// Symmetric returns how many of a finished count's solutions a half turn leaves unchanged, and a quarter turn.
func (s *Set) Symmetric() (half, quarter uint64) {
	last := s.Plan.Len() - 1
	for task := last - 1; task >= 0 && s.Plan.IsCheck(task); task-- {
		half += s.counts[task]
	}
	return half, s.counts[last]
}

// A Source is a kernel of some release, with the route that it took, and how much of the count it computed so.
type Source struct {
	Kernel, Release string
	Progress
}

// Sources returns what computed the results that a merge keeps.
func (s *Set) Sources(ctx context.Context) (sources []Source, err error) {
	done := make(map[[2]string]*Progress)
	err = s.eachResult(ctx, func(w StoredRecord) error {
		key := [2]string{w.kernelAndRoute(), w.Run.Release}
		if done[key] == nil {
			done[key] = new(noProgress(s.Plan))
		}
		done[key].add(s.Plan.Cost(w.Task))
		return nil
	})
	byName := func(a, b [2]string) int { return slices.Compare(a[:], b[:]) }
	for _, key := range slices.SortedFunc(maps.Keys(done), byName) {
		sources = append(sources, Source{key[0], key[1], *done[key]})
	}
	return sources, err
}
