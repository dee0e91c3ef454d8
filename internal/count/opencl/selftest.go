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
)

// smallestTestBoard is the first board whose tasks can give the kernels several leaves.
const smallestTestBoard = 16

// Test counts a small task through each join that the device has, and compares the sums
// with the one that reference gives. It finds a faulty compiler or driver before a count does.
func (p *Program) Test(ctx context.Context, reference func(checkerboard.Box) (uint64, error)) (err error) {
	b := smallBox(max(p.n, smallestTestBoard))
	want, err := reference(b)
	if err != nil {
		return err
	}
	// Some drivers finish compiling at a kernel's first launch, so these times are not kept.
	c, err := p.newCounter(b.Board().N, newPredictor())
	if err != nil {
		return err
	}
	defer func() { err = cmp.Or(err, c.Close()) }()
	// The first count also tries cutting each kernel into launches.
	c.tuning.launchTime = time.Hour
	c.tuning.denseTo = math.MinInt
	c.tuning.minLaunches = 2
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
		c.tuning.denseTo = math.MaxInt
		c.tuning.minLaunches = 1
	}
	return nil
}

// smallBox returns a box of a few leaves, which is the same every time. It belongs to the
// split whose colors are the most even, since that one has the most solutions.
func smallBox(n int) checkerboard.Box {
	const words, fewestSets = 4 * leafWords, 4
	random := rand.New(rand.NewPCG(uint64(n), 0))
	// The sets are random, because those of a real block are much alike and often have no solution.
	block := func(parity int) checkerboard.Block {
		b := checkerboard.Block{Board: checkerboard.Board{N: n}, Parity: parity}
		queens := checkerboard.DivideUp(n, 4) - parity*(n%2)
		for len(b.Sets) < fewestSets || len(b.Sets)*len(b.Sets)*b.ClassSize() < words {
			s := checkerboard.Set(random.IntN(1 << b.NumLines()))
			if s.Size() == queens && !slices.Contains(b.Sets, s) {
				b.Sets = append(b.Sets, s)
			}
		}
		return b
	}
	b := checkerboard.Box{StoredRows: block(0), StoredCols: block(0), QueryRows: block(1), QueryCols: block(1)}
	return b.HeavyColor()
}
