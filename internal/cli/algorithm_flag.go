package cli

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/nqueens/nqueens/internal/lesson"
	"github.com/nqueens/nqueens/textbook"
)

// An algorithmFlag is an algorithm that finds every solution; nil means that it was not given.
type algorithmFlag struct {
	chosen *textbook.Algorithm
}

func namesOf[A interface{ Name() string }](algorithms []A) (names []string) {
	for _, a := range algorithms {
		names = append(names, a.Name())
	}
	return names
}

func (f *algorithmFlag) addTo(cmd *cobra.Command) {
	addAlgorithmFlag(cmd, f, namesOf(textbook.Exhaustive()))
}

func addAlgorithmFlag(cmd *cobra.Command, value pflag.Value, names []string) {
	cmd.Flags().Var(value, "algorithm", "textbook algorithm to run: "+joinWithOr(names))
	completeFlag(cmd, "algorithm", names)
}

func (f *algorithmFlag) Type() string { return "name" }

func (f *algorithmFlag) String() string {
	if f.chosen == nil {
		return ""
	}
	return f.chosen.Name()
}

func (f *algorithmFlag) Set(text string) (err error) {
	name := strings.ToLower(text)
	if slices.Contains(namesOf(textbook.LocalSearches()), name) {
		return fmt.Errorf("%s finds one solution, not all; use it with nqueens solve or nqueens trace", name)
	}
	f.chosen, err = textbook.Lookup(name)
	return err
}

// check refuses a size or a number of threads that the algorithm cannot use.
func (f *algorithmFlag) check(n int, threads positiveFlag) error {
	if threads > 1 {
		return fmt.Errorf("--threads %d does not apply to --algorithm, which runs on one thread; leave one of them out",
			threads)
	}
	return f.chosen.CheckSize(n)
}

// searchFlags are --algorithm for a command that takes the local searches too, and their options.
// At most one of chosen and local is set.
type searchFlags struct {
	algorithmFlag
	local              *textbook.LocalSearch
	sideways, restarts naturalFlag
	opts               textbook.LocalOptions // set by prepare
}

func (f *searchFlags) addTo(cmd *cobra.Command) {
	addAlgorithmFlag(cmd, f, f.names())
}

// addLocalTo adds the options of the local searches.
func (f *searchFlags) addLocalTo(cmd *cobra.Command) {
	cmd.Flags().Var(&f.sideways, "sideways", "moves in a row that hill-climbing may make without gain")
	cmd.Flags().Var(&f.restarts, "restarts", "restarts of a stuck local search (default: until solved)")
}

func (*searchFlags) names() []string {
	return append(namesOf(textbook.Exhaustive()), namesOf(textbook.LocalSearches())...)
}

func (f *searchFlags) Set(text string) error {
	f.chosen, _ = textbook.Lookup(strings.ToLower(text))
	f.local, _ = textbook.LookupLocal(strings.ToLower(text))
	if f.chosen == nil && f.local == nil {
		return fmt.Errorf("there is no algorithm %q; choose from %s", text, strings.Join(f.names(), ", "))
	}
	return nil
}

// prepare refuses the flags that the chosen algorithm would ignore, and sets opts.
// Without --seed it picks a seed that is easy to type again.
func (f *searchFlags) prepare(cmd *cobra.Command, seed uint64) error {
	f.opts = textbook.LocalOptions{Seed: seed, Sideways: int(f.sideways)}
	if !cmd.Flags().Changed("seed") {
		f.opts.Seed = rand.Uint64N(1_000_000)
	}
	if cmd.Flags().Changed("restarts") {
		f.opts.MaxStarts = int(f.restarts) + 1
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
	if f.local != nil && !cmd.Flags().Changed("seed") && isTerminal(cmd.ErrOrStderr()) {
		cmd.PrintErrf("To repeat this run, add --seed %d.\n", f.opts.Seed)
	}
}

// gaveUp is the error of a local search that ended unsolved. That proves nothing, so its status is not exitNo.
func gaveUp(run lesson.LocalTrace) error {
	remedy := "allow more --restarts"
	if run.N == 2 || run.N == 3 {
		remedy = fmt.Sprintf("a local search cannot prove that there is none, but nqueens solve %d can", run.N)
	}
	err := fmt.Errorf("%s %w, from seed %d; %s", run.Search.Name(), textbook.ErrGaveUp, run.Options.Seed, remedy)
	return statusError{exitTimeout, err}
}

// A naturalFlag is a flag's whole number of 0 or more.
type naturalFlag int

func (f *naturalFlag) String() string { return strconv.Itoa(int(*f)) }
func (f *naturalFlag) Type() string   { return "int" }

func (f *naturalFlag) Set(text string) error {
	value, err := strconv.Atoi(text)
	if err != nil || value < 0 || value >= math.MaxInt32 {
		return fmt.Errorf("it must be a whole number from 0 to %d", math.MaxInt32-1)
	}
	*f = naturalFlag(value)
	return nil
}

// A seedFlag is the seed of a run's random choices. Help shows no default, which may be random.
type seedFlag uint64

func (f *seedFlag) String() string { return "" }
func (f *seedFlag) Type() string   { return "int" }

func (f *seedFlag) Set(text string) error {
	value, err := strconv.ParseUint(text, 10, 64)
	if err != nil {
		return fmt.Errorf("it must be a whole number from 0 to %d", uint64(math.MaxUint64))
	}
	*f = seedFlag(value)
	return nil
}
