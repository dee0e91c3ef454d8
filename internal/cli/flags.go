package cli

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// A flagValue parses the text of a flag into a variable. A variable that the
// user does not set keeps its first value, which the help shows as the default.
type flagValue[T any] struct {
	target *T
	kind   string // what the help calls the value
	parse  func(text string) (T, error)
}

func (f flagValue[T]) Type() string { return f.kind }

func (f flagValue[T]) Set(text string) (err error) {
	*f.target, err = f.parse(text)
	return err
}

// String writes the zero value of every type as 0, because pflag leaves that default out of the help.
func (f flagValue[T]) String() string {
	if reflect.ValueOf(*f.target).IsZero() {
		return "0"
	}
	return fmt.Sprint(*f.target)
}

// mustBe returns an error that states the rule for a flag's value, unless the value is valid.
func mustBe(rule string, valid bool) error {
	if valid {
		return nil
	}
	return errors.New("it must be " + rule)
}

func positiveFlag(target *int) pflag.Value {
	return flagValue[int]{target, "int", func(text string) (int, error) {
		value, err := strconv.Atoi(text)
		return value, mustBe("a whole number, 1 or more", err == nil && value >= 1)
	}}
}

func naturalFlag(target *int) pflag.Value {
	const largest = math.MaxInt32 - 1 // One more must fit an int, since the starts are the restarts plus one.
	return flagValue[int]{target, "int", func(text string) (int, error) {
		value, err := strconv.Atoi(text)
		valid := err == nil && value >= 0 && value <= largest
		return value, mustBe(fmt.Sprint("a whole number from 0 to ", largest), valid)
	}}
}

func durationFlag(target *time.Duration) pflag.Value {
	return flagValue[time.Duration]{target, "duration", func(text string) (time.Duration, error) {
		value, err := time.ParseDuration(text)
		return value, mustBe("a time above zero with a unit, such as 500ms, 30s or 2h", err == nil && value > 0)
	}}
}

// fractionFlag takes a number from 0 to 1, which may be given in percent.
func fractionFlag(target *float64) pflag.Value {
	return flagValue[float64]{target, "share", func(text string) (float64, error) {
		number, isPercent := strings.CutSuffix(text, "%")
		value, err := strconv.ParseFloat(number, 64)
		if isPercent {
			value /= 100
		}
		valid := err == nil && value >= 0 && value <= 1
		return value, mustBe("a share from 0 to 1, such as 0.05, or from 0% to 100%", valid)
	}}
}

func pathFlag[Path ~string](target *Path) pflag.Value {
	return flagValue[Path]{target, "file", func(text string) (Path, error) {
		if text == "" {
			return "", errors.New("it must name a file")
		}
		return Path(text), nil
	}}
}

// optionalIntFlag leaves its variable nil if the flag is not given.
func optionalIntFlag(target **int) pflag.Value {
	return flagValue[*int]{target, "int", func(text string) (*int, error) {
		value, err := strconv.Atoi(text)
		return &value, mustBe("a whole number", err == nil)
	}}
}

// nameFlag takes any name, in lower case. The code that uses the name checks it.
func nameFlag[Name ~string](target *Name) pflag.Value {
	return flagValue[Name]{target, "name", func(text string) (Name, error) { return Name(strings.ToLower(text)), nil }}
}

// choiceFlag takes one of some names, in any case.
func choiceFlag[Name ~string](target *Name, choices []Name) pflag.Value {
	return flagValue[Name]{target, "name", func(text string) (Name, error) {
		name := Name(strings.ToLower(text))
		return name, mustBe(joinWithOr(choices), slices.Contains(choices, name))
	}}
}

func addIgnoreFlag(cmd *cobra.Command, target **regexp.Regexp) {
	value := flagValue[*regexp.Regexp]{target, "REGEXP", regexp.Compile}
	cmd.Flags().Var(value, "ignore", "leave out the text in each line that REGEXP matches")
}

// addSeedFlag adds --seed. The help does not show its default, which is often random.
func addSeedFlag(cmd *cobra.Command, target *uint64, usage string) {
	value := flagValue[uint64]{target, "int", func(text string) (uint64, error) {
		seed, err := strconv.ParseUint(text, 10, 64)
		return seed, mustBe(fmt.Sprint("a whole number from 0 to ", uint64(math.MaxUint64)), err == nil)
	}}
	cmd.Flags().VarPF(value, "seed", "", usage).DefValue = ""
}

// addChoiceFlag adds a flag whose choices end its help, and are offered by shells.
func addChoiceFlag[Name ~string](cmd *cobra.Command, value pflag.Value, name, usage string, choices []Name) {
	cmd.Flags().Var(value, name, usage+joinWithOr(choices))
	completeFlag(cmd, name, stringsOf(choices))
}

// completeFlag makes shells offer choices as the values of a flag.
func completeFlag(cmd *cobra.Command, name string, choices []string) {
	complete := cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp)
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(name, complete))
}

func stringsOf[Name ~string](names []Name) (words []string) {
	for _, name := range names {
		words = append(words, string(name))
	}
	return words
}

func joinWithOr[Name ~string](names []Name) string {
	words := stringsOf(names)
	return strings.Join(words[:len(words)-1], ", ") + " or " + words[len(words)-1]
}

// forgetFalseFlags makes a switch such as --random=false count as not given. Every switch
// is off by default, so no later check has to tell the two cases apart.
func forgetFalseFlags(cmd *cobra.Command, _ []string) {
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		flag.Changed = flag.Value.Type() != "bool" || flag.Value.String() == "true"
	})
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
