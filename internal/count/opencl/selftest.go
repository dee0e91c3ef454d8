package opencl

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/nqueens/nqueens/internal/count/checkerboard"
	"github.com/nqueens/nqueens/internal/count/plan"
)

// smallestTestBoard is the first board whose tasks can give the kernels several leaves.
const smallestTestBoard = 16

// Test counts a small task through each join that the device has, and compares the sums
// with the one that reference gives. It finds a faulty compiler or driver before a count does.
func (p *Program) Test(ctx context.Context, reference func(checkerboard.Box) (uint64, error)) (err error) {
	b, err := smallTask(max(p.n, smallestTestBoard))
	if err != nil {
		return err
	}
	want, err := reference(b)
	if err != nil {
		return err
	}
	// Some drivers finish compiling at a kernel's first launch, so these times are not kept.
	c, err := p.newCounter(b.Board().N, newPacer())
	if err != nil {
		return err
	}
	defer func() { err = cmp.Or(err, c.Close()) }()
	// The first count also tries cutting each kernel into launches.
	c.tuning.launchTime, c.tuning.denseTo, c.tuning.minLaunches = time.Hour, math.MinInt, 2
	for _, name := range []string{"sparse", "dense"} {
		got, err := c.Count(ctx, p.Passes(b), nil)
		if err != nil && !errors.Is(err, checkerboard.ErrOverflow) {
			return err
		}
		if got != want {
			return fmt.Errorf("%v counts wrongly: its %s join gives %d for a test task, and the CPU %d; "+
				"update its driver, or choose another device", p.device, name, got, want)
		}
		if p.dense == 0 {
			break
		}
		c.tuning.denseTo, c.tuning.minLaunches = math.MaxInt, 1
	}
	return nil
}

// smallTask returns a box of a few leaves, which is the same every time. It belongs to the
// split whose colors are the most even, since that one has the most solutions.
func smallTask(n int) (checkerboard.Box, error) {
	p, err := plan.New(n)
	if err != nil {
		return checkerboard.Box{}, err
	}
	b := slices.MinFunc(p.LargestBoxes(), func(a, b checkerboard.Box) int { return a.Excess() - b.Excess() })
	const words, fewestSets = 4 * leafWords, 4
	sets := max(int(math.Sqrt(float64(words/plan.ClassSize(b.StoredRows)))), fewestSets)
	random := rand.New(rand.NewPCG(uint64(n), 0))
	for _, block := range []*checkerboard.Block{&b.StoredRows, &b.StoredCols, &b.QueryRows, &b.QueryCols} {
		// A block's own sets are much alike, and often have no solution at all.
		queens := block.Queens()
		block.Cyclic, block.Sets = false, nil
		for len(block.Sets) < sets {
			s := checkerboard.Set(random.IntN(1 << block.NumLines()))
			if s.Size() == queens && !slices.Contains(block.Sets, s) {
				block.Sets = append(block.Sets, s)
			}
		}
	}
	return b, nil
}
