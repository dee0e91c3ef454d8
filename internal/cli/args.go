package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/nqueens/nqueens"
)

var (
	looksLikeNumber = regexp.MustCompile(`^[-+]?\d+(\.\d+)?$`)
	negativeNumber  = regexp.MustCompile(`^-\d`)
)

// parseSize reads a board size from 0 to maxN.
func parseSize(arg string, maxN int) (int, error) {
	n, err := strconv.Atoi(arg)
	if err != nil || n < 0 || n > maxN {
		return 0, fmt.Errorf("board size %q must be a whole number from 0 to %d", arg, maxN)
	}
	return n, nil
}

// parseSearchSize reads the size of a board whose every solution is to be found.
func parseSearchSize(arg string) (int, error) {
	n, err := parseSize(arg, nqueens.MaxN)
	if size, notInt := strconv.Atoi(arg); notInt == nil && size > nqueens.MaxN {
		err = fmt.Errorf("%w; a larger board has too many solutions to search, but nqueens solve finds one", err)
	}
	return n, err
}

// isSize reports whether an N|FILE argument is meant as a size, even a bad one.
func isSize(arg string) bool { return looksLikeNumber.MatchString(arg) }

// filesAmong returns the N|FILE arguments that are not sizes.
func filesAmong(args []string) []string { return slices.DeleteFunc(slices.Clone(args), isSize) }

// oneArgument demands exactly one argument, which what describes.
func oneArgument(what string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		switch {
		case len(args) == 0:
			return fmt.Errorf("%s needs %s; see nqueens %[1]s --help", cmd.Name(), what)
		case len(args) > 1:
			return fmt.Errorf("%s takes one argument, %s, but %q follows %q", cmd.Name(), what, args[1], args[0])
		}
		return nil
	}
}

// noArguments refuses any argument, and gives the remedy.
func noArguments(remedy string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) > 0 {
			return fmt.Errorf("%s takes no argument, but got %q; %s", cmd.Name(), args[0], remedy)
		}
		return nil
	}
}

// expandWildcards expands * and ?, which the shells of Windows leave to the program.
// A pattern that matches nothing stays as it is.
func expandWildcards(args []string) (expanded []string) {
	for _, arg := range args {
		var matches []string
		if isPattern(arg) {
			// A bracket is an ordinary character in a name on Windows.
			matches, _ = filepath.Glob(strings.ReplaceAll(arg, "[", "[[]"))
		}
		if len(matches) == 0 {
			matches = []string{arg}
		}
		expanded = append(expanded, matches...)
	}
	return expanded
}

// isPattern reports whether arg has wildcards, and is not itself the name of a file.
func isPattern(arg string) bool {
	_, err := os.Lstat(arg)
	return err != nil && strings.ContainsAny(arg, "*?")
}

// refuseFlags fails if any of the named flags was given; why completes the
// sentence "--flag ...".
func refuseFlags(cmd *cobra.Command, why string, names ...string) error {
	for _, name := range names {
		if cmd.Flags().Changed(name) {
			return fmt.Errorf("--%s %s", name, why)
		}
	}
	return nil
}

// protectNegativeNumbers moves an argument such as -1 behind "--", so that the
// command explains what is wrong with it instead of reporting an unknown flag.
func protectNegativeNumbers(root *cobra.Command, args []string) []string {
	cmd, _, err := root.Find(args)
	if err != nil || slices.Contains(args, "--") {
		return args
	}
	takesValue := func(arg string) bool {
		flag := cmd.Flags().Lookup(strings.TrimPrefix(arg, "--"))
		if len(arg) == 2 && arg[0] == '-' {
			flag = cmd.Flags().ShorthandLookup(arg[1:])
		}
		return strings.HasPrefix(arg, "-") && flag != nil && flag.NoOptDefVal == ""
	}
	for i, arg := range args {
		if i > 0 && negativeNumber.MatchString(arg) && !takesValue(args[i-1]) {
			return slices.Concat(args[:i], args[i+1:], []string{"--", arg})
		}
	}
	return args
}

// A positiveFlag is a flag's whole number of 1 or more; 0 means that it was not given.
type positiveFlag int

func (f *positiveFlag) String() string { return strconv.Itoa(int(*f)) }
func (f *positiveFlag) Type() string   { return "int" }

func (f *positiveFlag) Set(text string) error {
	value, err := strconv.Atoi(text)
	if err != nil || value < 1 {
		return errors.New("it must be a whole number, 1 or more")
	}
	*f = positiveFlag(value)
	return nil
}

// A durationFlag is a flag's length of time, above zero; 0 means that it was not given.
type durationFlag time.Duration

func (f *durationFlag) addTimeoutTo(cmd *cobra.Command) {
	cmd.Flags().Var(f, "timeout", "give up after this long, such as 30s, with exit status 3")
}

func (f *durationFlag) Type() string { return "duration" }

func (f *durationFlag) String() string {
	if *f == 0 {
		return "0"
	}
	return time.Duration(*f).String()
}

func (f *durationFlag) Set(text string) error {
	value, err := time.ParseDuration(text)
	if err != nil || value <= 0 {
		return errors.New("it must be a time above zero with a unit, such as 500ms, 30s or 2h")
	}
	*f = durationFlag(value)
	return nil
}

// A shareFlag is a share from 0 to 1, which may be given in percent.
type shareFlag float64

func (f *shareFlag) Type() string   { return "share" }
func (f *shareFlag) String() string { return strconv.FormatFloat(float64(*f), 'g', -1, 64) }

func (f *shareFlag) Set(text string) error {
	number, isPercent := strings.CutSuffix(text, "%")
	value, err := strconv.ParseFloat(number, 64)
	if isPercent {
		value /= 100
	}
	if inRange := value >= 0 && value <= 1; err != nil || !inRange {
		return errors.New("it must be a share from 0 to 1, such as 0.05, or from 0% to 100%")
	}
	*f = shareFlag(value)
	return nil
}
