package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/internal/lesson"
	"github.com/nqueens/nqueens/textbook"
)

// prepareSolve checks the flags of solve that concern --algorithm, and takes its --seed.
func (f *searchFlags) prepareSolve(cmd *cobra.Command, seed uint64) error {
	if cmd.Flags().Changed("algorithm") && cmd.Flags().Changed("random") {
		return errors.New("--random does not go with --algorithm; leave one of them out")
	}
	isLocal := slices.Contains(namesOf(textbook.LocalSearches()), f.name)
	if !isLocal && cmd.Flags().Changed("seed") && !cmd.Flags().Changed("random") {
		return errors.New("--seed only steers --random or a local search; add one, or leave --seed out")
	}
	f.opts.Seed = seed
	if err := f.prepare(cmd); err != nil {
		return err
	}
	f.announceSeed(cmd)
	return nil
}

// solve returns the solution that the chosen local search finds, or the first that another algorithm does.
func (f *searchFlags) solve(ctx context.Context, p nqueens.Puzzle) (nqueens.Board, error) {
	if len(p.Queens)+len(p.Blocked)+len(p.ExcludedDiags)+len(p.ExcludedAntis) > 0 {
		return nil, errors.New("--algorithm " + notForPuzzles)
	}
	if f.local != nil {
		b, err := f.local.Solve(ctx, p.N, f.opts)
		if errors.Is(err, textbook.ErrGaveUp) {
			err = gaveUp(lesson.LocalTrace{Search: f.local, N: p.N, Options: f.opts})
		}
		return b, err
	}
	for b, err := range f.exhaustive.Solutions(ctx, p.N) {
		return b, err
	}
	return nil, fmt.Errorf("%w for n = %d", nqueens.ErrNoSolution, p.N)
}
