package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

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
	f.chosen, err = textbook.Lookup(strings.ToLower(text))
	return err
}

// check refuses a size or a number of threads that the algorithm cannot use.
func (f *algorithmFlag) check(n int, threads positiveFlag) error {
	if threads > 1 {
		return fmt.Errorf("--threads %d does not apply to --algorithm, which runs on one thread; leave one out", threads)
	}
	return f.chosen.CheckSize(n)
}
