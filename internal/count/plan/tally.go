package plan

import (
	"fmt"
	"math/big"

	"github.com/nqueens/nqueens/internal/bitset"
	"github.com/nqueens/nqueens/internal/count/checkerboard"
	"github.com/nqueens/nqueens/internal/published"
)

// A Tally adds up the results of a plan's tasks.
type Tally struct {
	plan  *Plan
	added bitset.Set
	count int

	total, products big.Int // weighted sums of the tasks' counts, and of their numbers of products
	turned          big.Int // the solutions that each turn leaves unchanged, summed over the three turns
	term, factor    big.Int // scratch space, so that adding a task allocates nothing
}

func (t *Tally) addTo(sum *big.Int, value uint64, weight int) {
	sum.Add(sum, t.term.Mul(t.term.SetUint64(value), t.factor.SetInt64(int64(weight))))
}

// NewTally returns an empty tally.
func NewTally(p *Plan) *Tally { return &Tally{plan: p, added: bitset.New(p.Len())} }

// Has reports whether a task of the plan has been added.
func (t *Tally) Has(task int) bool { return t.added.Has(task) }

// Add takes a task's result. It refuses a task that it already has.
func (t *Tally) Add(task int, count uint64) error {
	if err := t.plan.CheckCount(task, count); err != nil {
		return fmt.Errorf("%w: %w", checkerboard.ErrSelfCheck, err)
	}
	if !t.added.Add(task) {
		return fmt.Errorf("%w: task %d was counted twice", checkerboard.ErrSelfCheck, task)
	}
	t.count++
	switch {
	case t.plan.isQuarterTurn(task):
		t.addTo(&t.turned, count, 2) // to the left and to the right
	case t.plan.IsCheck(task):
		t.addTo(&t.turned, count, 1)
	default:
		piece := t.plan.Task(task)
		t.addTo(&t.total, count, piece.Weight)
		t.addTo(&t.products, piece.Products(), piece.Weight)
	}
	return nil
}

// Result returns the number of solutions, and the number up to symmetry, if
// every check passes. Its errors wrap [checkerboard.ErrSelfCheck].
func (t *Tally) Result() (total, unique *big.Int, err error) {
	if t.count != t.plan.Len() {
		return nil, nil, fmt.Errorf("%w: only %d of %d tasks were counted",
			checkerboard.ErrSelfCheck, t.count, t.plan.Len())
	}
	if got, ok := divide(&t.products, WeightUnit); !ok || got.Cmp(t.plan.Products()) != 0 {
		return nil, nil, fmt.Errorf("%w: the tasks cover %v products, not %v",
			checkerboard.ErrSelfCheck, got, t.plan.Products())
	}
	total, unique, err = t.sums()
	if err == nil {
		err = CheckPublished(t.plan.N(), total, unique)
	}
	if err != nil {
		return nil, nil, fmt.Errorf("%w, so some task's result is wrong; "+
			"to find it, count with --checkpoint, and run nqueens audit --sample %d on each file", err, t.plan.Len())
	}
	return total, unique, nil
}

// sums fails unless the total and the count up to symmetry are whole numbers.
func (t *Tally) sums() (total, unique *big.Int, err error) {
	total, ok := divide(&t.total, WeightUnit)
	if !ok {
		return nil, nil, fmt.Errorf("%w: the weighted sum is not a whole number", checkerboard.ErrSelfCheck)
	}
	if t.plan.N() < 2 { // only these boards have solutions that a flip leaves unchanged
		return total, new(big.Int).Set(total), nil
	}
	// By Burnside's lemma, the solutions that each of the eight symmetries leaves
	// unchanged add up to eight times the number up to symmetry.
	unique, ok = divide(new(big.Int).Add(total, &t.turned), 8)
	if !ok {
		return nil, nil, fmt.Errorf("%w: Q + S2 + 2·S4 is not a multiple of 8", checkerboard.ErrSelfCheck)
	}
	return total, unique, nil
}

// CheckPublished fails the self-check if a finished count differs from the published one.
// The count up to symmetry may be nil. A total that is only claimed never fails a count.
func CheckPublished(n int, total, unique *big.Int) error {
	known, ok := published.Lookup(n)
	switch {
	case !ok || known.IsClaim:
		return nil
	case total.Cmp(known.Total) != 0:
		return fmt.Errorf("%w: the total is not the one published for n=%d", checkerboard.ErrSelfCheck, n)
	case unique != nil && known.Unique != nil && unique.Cmp(known.Unique) != 0:
		return fmt.Errorf("%w: the count up to symmetry is not the one published for n=%d",
			checkerboard.ErrSelfCheck, n)
	}
	return nil
}

func divide(a *big.Int, b int64) (quotient *big.Int, exact bool) {
	quotient, rest := new(big.Int).QuoRem(a, big.NewInt(b), new(big.Int))
	return quotient, rest.Sign() == 0
}
