package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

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
