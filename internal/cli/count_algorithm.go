package cli

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/internal/search"
	"github.com/nqueens/nqueens/textbook"
)

// An algorithmFlag is a textbook algorithm; nil means that it was not given.
type algorithmFlag struct {
	chosen *textbook.Algorithm
}

func (f *algorithmFlag) addTo(cmd *cobra.Command) {
	var names []string
	for _, a := range textbook.Algorithms() {
		names = append(names, a.Name())
	}
	cmd.Flags().Var(f, "algorithm", "textbook algorithm to run: "+strings.Join(names, ", "))
}

func (f *algorithmFlag) Type() string { return "name" }

func (f *algorithmFlag) String() string {
	if f.chosen == nil {
		return ""
	}
	return f.chosen.Name()
}

func (f *algorithmFlag) Set(text string) (err error) {
	f.chosen, err = textbook.Lookup(strings.ToLower(text))
	return err
}

// check refuses a size or a number of threads that the algorithm cannot use.
func (f *algorithmFlag) check(n int, threads positiveFlag) error {
	if threads > 1 {
		return fmt.Errorf("--threads %d does not apply to --algorithm, which runs on one thread; leave one of them out", threads)
	}
	return f.chosen.CheckSize(n)
}

// parseSearchSize reads the size of a board whose every solution is to be found.
func parseSearchSize(arg string) (int, error) {
	n, err := parseSize(arg, nqueens.MaxN)
	if size, notInt := strconv.Atoi(arg); notInt == nil && size > nqueens.MaxN {
		err = fmt.Errorf("%w; a larger board has too many solutions to search, but nqueens solve finds one", err)
	}
	return n, err
}

func countWithAlgorithm(ctx context.Context, cmd *cobra.Command, n int, flags *countFlags) error {
	const why = "belongs to the checkerboard engine, not to --algorithm; leave one of them out"
	if flags.checkpoint.given(cmd) {
		return errors.New("--checkpoint or --part " + why)
	}
	if err := refuseFlags(cmd, why, "kernel", "estimate"); err != nil {
		return err
	}
	if err := flags.algorithm.check(n, flags.threads); err != nil {
		return err
	}
	a, start := flags.algorithm.chosen, time.Now()
	result := answer{n: n, threads: 1, algorithm: a.Name()}
	var total uint64
	var err error
	if flags.unique {
		total, result.unique, err = countClasses(ctx, a, n)
	} else {
		total, err = a.Count(ctx, n)
	}
	if err != nil {
		return err
	}
	result.total, result.elapsed = new(big.Int).SetUint64(total), time.Since(start)
	return flags.print(cmd.OutOrStdout(), result)
}

// countClasses counts the solutions, and those that are the smallest of their symmetry class.
func countClasses(ctx context.Context, a *textbook.Algorithm, n int) (total uint64, unique *big.Int, err error) {
	var smallest uint64
	for b, err := range a.Solutions(ctx, n) {
		if err != nil {
			return 0, nil, err
		}
		total++
		if search.IsSmallest(b) {
			smallest++
		}
	}
	return total, new(big.Int).SetUint64(smallest), nil
}
