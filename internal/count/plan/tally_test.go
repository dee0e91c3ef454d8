package plan

import (
	"context"
	"errors"
	"maps"
	"math"
	"math/big"
	"testing"

	"github.com/nqueens/nqueens/internal/count/checkerboard"
	"github.com/nqueens/nqueens/internal/count/cpu"
	"github.com/nqueens/nqueens/internal/count/cpu/kernel"
	"github.com/nqueens/nqueens/internal/testkit"
)

func TestTurnedSolutions(t *testing.T) {
	// OEIS A032522 and A033148, from n = 1.
	half := []uint64{1, 0, 0, 2, 2, 4, 8, 4, 16, 12, 48, 80, 136, 420, 1240, 3000, 8152, 18104, 44184}
	quarter := []uint64{1, 0, 0, 2, 2, 0, 0, 0, 0, 0, 0, 8, 8, 0, 0, 64, 128, 0, 0, 480, 704, 0, 0, 3328, 3264}
	for isQuarter, counts := range map[bool][]uint64{false: half, true: quarter} {
		for i, want := range counts {
			if got := testkit.Must(countTurned(t.Context(), i+1, isQuarter, math.MaxUint64)); got != want {
				t.Errorf("n = %d, quarter turn %v: %d, want %d", i+1, isQuarter, got, want)
			}
		}
	}
}

// results computes every task of a
func results(t *testing.T, p *Plan) map[int]uint64 {
	counts := map[int]uint64{}
	counter := cpu.NewCounter(kernel.Usable()[0], p.Squares(), nil, 0)
	for task := range p.Len() {
		if p.IsCheck(task) {
			counts[task] = testkit.Must(p.Func(task)(t.Context(), false, nil))
		} else {
			counts[task] = testkit.Must(counter.Count(t.Context(), p.Box(task), nil))
		}
	}
	return counts
}

func tally(t *testing.T, p *Plan, counts map[int]uint64) *Tally {
	tally := NewTally(p)
	for task, count := range counts {
		testkit.Check(t, tally.Add(task, count))
	}
	return tally
}

func TestSelfChecks(t *testing.T) {
	p := testkit.Must(New(12))
	right := results(t, p)
	for want, spoil := range map[string]func(counts map[int]uint64) *Tally{
		"were counted": func(counts map[int]uint64) *Tally {
			delete(counts, 0)
			return tally(t, p, counts)
		},
		"not a multiple of 8": func(counts map[int]uint64) *Tally {
			counts[p.Len()-1]++
			return tally(t, p, counts)
		},
		"the total is not the one published for n=12": func(counts map[int]uint64) *Tally {
			counts[0] += 8 * WeightUnit
			return tally(t, p, counts)
		},
		"the count up to symmetry is not the one published for n=12": func(counts map[int]uint64) *Tally {
			counts[p.Len()-1] += 8
			return tally(t, p, counts)
		},
		"not a whole number": func(counts map[int]uint64) *Tally {
			spoiled := tally(t, p, counts)
			spoiled.addTo(&spoiled.total, 1, 1)
			return spoiled
		},
		"products": func(counts map[int]uint64) *Tally {
			spoiled := tally(t, p, counts)
			spoiled.addTo(&spoiled.products, 1, WeightUnit)
			return spoiled
		},
	} {
		total, _, err := spoil(maps.Clone(right)).Result()
		if testkit.WantError(t, err, want); total != nil || !errors.Is(err, checkerboard.ErrSelfCheck) {
			t.Errorf("%s: got %v and %v, want no total and ErrSelfCheck", want, total, err)
		}
	}
	full := tally(t, p, right)
	testkit.WantError(t, full.Add(3, right[3]), "task 3 was counted twice")
	testkit.WantError(t, full.Add(p.Len(), 0), "must be from 0 to")
	testkit.WantError(t, NewTally(p).Add(0, 479001600+1), "self-check failed: task 0 cannot have")
}

func TestSumPasses64Bits(t *testing.T) {
	const each = math.MaxUint64 - 31
	p := testkit.Must(New(23))
	counts, want := map[int]uint64{}, new(big.Int)
	for task := range p.Len() {
		counts[task] = 0
		if !p.IsCheck(task) {
			counts[task] = each
			want.Add(want, big.NewInt(int64(p.Task(task).Weight/WeightUnit)))
		}
	}
	total, _, err := tally(t, p, counts).sums()
	if want.Mul(want, new(big.Int).SetUint64(each)); err != nil || total.Cmp(want) != 0 || total.IsUint64() {
		t.Errorf("sums = %v, %v; want %v", total, err, want)
	}
}

func TestCanceledSelfCheckGivesNoNumber(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := countTurned(ctx, 32, false, 1<<5); !errors.Is(err, context.Canceled) {
		t.Errorf("error %v, want context.Canceled", err)
	}
}
