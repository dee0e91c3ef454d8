package cli

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/internal/lesson"
	"github.com/nqueens/nqueens/textbook"
)

func namesOf[A interface{ Name() string }](algorithms []A) (names []string) {
	for _, a := range algorithms {
		names = append(names, a.Name())
	}
	return names
}

const algorithmUsage = "textbook algorithm to run: "

// addAlgorithmFlag adds --algorithm to a command that needs every solution.
func addAlgorithmFlag(cmd *cobra.Command, target **textbook.Algorithm) {
	value := flagValue[*textbook.Algorithm]{target, "name", func(text string) (*textbook.Algorithm, error) {
		name := strings.ToLower(text)
		if slices.Contains(namesOf(textbook.LocalSearches()), name) {
			return nil, fmt.Errorf("%s finds one solution, not all; use it with nqueens solve or nqueens trace", name)
		}
		return textbook.Lookup(name)
	}}
	addChoiceFlag(cmd, value, "algorithm", algorithmUsage, namesOf(textbook.Exhaustive()))
}

// checkAlgorithm refuses a size or a number of threads that an algorithm cannot use.
func checkAlgorithm(a *textbook.Algorithm, n, threads int) error {
	if threads > 1 {
		return fmt.Errorf("--threads %d does not apply to --algorithm, which runs on one thread; leave one of them out",
			threads)
	}
	return a.CheckSize(n)
}

// searchFlags are --algorithm for a command that takes the local searches too, and their options.
type searchFlags struct {
	name     string
	restarts int
	opts     textbook.LocalOptions

	// Unless name is empty, prepare sets one of these.
	exhaustive *textbook.Algorithm
	local      *textbook.LocalSearch
}

func (f *searchFlags) addTo(cmd *cobra.Command) {
	names := append(namesOf(textbook.Exhaustive()), namesOf(textbook.LocalSearches())...)
	value := flagValue[string]{&f.name, "name", func(text string) (string, error) {
		if name := strings.ToLower(text); slices.Contains(names, name) {
			return name, nil
		}
		return "", fmt.Errorf("there is no algorithm %q; choose from %s", text, strings.Join(names, ", "))
	}}
	addChoiceFlag(cmd, value, "algorithm", algorithmUsage, names)
}

// addLocalTo adds the options of the local searches.
func (f *searchFlags) addLocalTo(cmd *cobra.Command) {
	cmd.Flags().Var(naturalFlag(&f.opts.Sideways), "sideways",
		"moves in a row that hill-climbing may make without gain")
	cmd.Flags().Var(naturalFlag(&f.restarts), "restarts", "restarts of a stuck local search (default: until solved)")
}

// prepare looks up the algorithm, completes opts, and refuses the flags that the algorithm would ignore.
// Without --seed it picks a seed that is easy to type again.
func (f *searchFlags) prepare(cmd *cobra.Command) error {
	f.exhaustive, _ = textbook.Lookup(f.name)
	f.local, _ = textbook.LookupLocal(f.name)
	if !cmd.Flags().Changed("seed") {
		f.opts.Seed = rand.Uint64N(1_000_000)
	}
	if cmd.Flags().Changed("restarts") {
		f.opts.MaxStarts = f.restarts + 1
	}
	if f.local == nil || !lesson.TakesSideways(f.local) {
		if err := refuseFlags(cmd, "applies only to --algorithm hill-climbing", "sideways"); err != nil {
			return err
		}
	}
	if f.local == nil {
		return refuseFlags(cmd, onlyForLocal, "restarts")
	}
	return nil
}

var onlyForLocal = "needs a local search as the --algorithm: " + strings.Join(namesOf(textbook.LocalSearches()), ", ")

// announceSeed tells a person at a terminal how to repeat a run whose seed was chosen at random.
func (f *searchFlags) announceSeed(cmd *cobra.Command) {
	if f.local != nil && !cmd.Flags().Changed("seed") {
		tellPerson(cmd, "To repeat this run, add --seed %d.", f.opts.Seed)
	}
}

// solve returns the solution that the chosen local search finds, or the first that another algorithm does.
func (f *searchFlags) solve(ctx context.Context, n int) (nqueens.Board, error) {
	if f.local != nil {
		b, err := f.local.Solve(ctx, n, f.opts)
		if errors.Is(err, textbook.ErrGaveUp) {
			err = f.gaveUp(n)
		}
		return b, err
	}
	for b, err := range f.exhaustive.Solutions(ctx, n) {
		return b, err
	}
	return nil, fmt.Errorf("%w for n = %d", nqueens.ErrNoSolution, n)
}

// gaveUp is the error of a local search that ended unsolved. That proves nothing, so its status is not exitNo.
func (f *searchFlags) gaveUp(n int) error {
	remedy := "allow more --restarts"
	if n == 2 || n == 3 {
		remedy = fmt.Sprintf("a local search cannot prove that there is none, but nqueens solve %d can", n)
	}
	err := fmt.Errorf("%s %w, from seed %d; %s", f.name, textbook.ErrGaveUp, f.opts.Seed, remedy)
	return statusError{exitTimeout, err}
}
