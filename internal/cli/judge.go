package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"github.com/nqueens/nqueens/internal/confine"
	"github.com/nqueens/nqueens/internal/judge"
	"github.com/nqueens/nqueens/internal/message"
)

type judgeFlags struct {
	opts     judge.Options
	input    inputFlags
	language message.Language
	format   string
	json     bool
}

var judgeFormats = []string{"text", "csv", "json"}

func newJudgeCommand() *cobra.Command {
	flags := judgeFlags{opts: judge.Options{Sizes: []int{1, 2, 3, 4, 5, 6, 7, 8, 9}, Timeout: 10 * time.Second}}
	cmd := &cobra.Command{
		Use:   "judge {FILE... | -- COMMAND...}",
		Short: "Run a program, check its answers, and name its bug",
		Long: `Run a program in Java, Python, C, C++, JavaScript or Go, check its answers, and
name its bug if that is a classic one. It may be an answer to LeetCode 51 or 52,
just as it is pasted there, or a whole program. After --, any other command is
run, with {n} for the size. Several files, or a folder, give a line each.

The program is confined: it cannot reach your files or the network. The exit
status is 0 if it is accepted, 2 if the judge cannot tell, and otherwise 1.`,
		Example: `  nqueens judge Solution.java
  nqueens judge queens.py --sizes 4..10 --lang zh
  nqueens judge -- ruby queens.rb {n}
  nqueens judge class --format csv > grades.csv`,
		RunE: flags.run,
	}
	addChoiceFlag(cmd, choiceFlag(&flags.opts.Form, judge.Forms), "form", "how to call it, if not as its code shows: ", judge.Forms)
	cmd.Flags().VarPF(flagValue[[]int]{&flags.opts.Sizes, "list", parseSizes}, "sizes", "",
		"the sizes to try, such as 8 or 4..10 or 1,4,8").DefValue = "1..9"
	cmd.Flags().Var(durationFlag(&flags.opts.Timeout), "timeout", "time allowed for each size")
	addLanguageFlag(cmd, &flags.language)
	addChoiceFlag(cmd, choiceFlag(&flags.format, judgeFormats), "format", "", judgeFormats)
	cmd.Flags().BoolVar(&flags.json, "json", false, "print one JSON object for each file")
	cmd.Flags().BoolVar(&flags.opts.Trust, "trust", false, "run it unconfined, with all your rights; only for your own code")
	addIgnoreFlag(cmd, &flags.opts.Ignore)
	flags.input.addTo(cmd)
	return cmd
}

// parseSizes reads sizes and ranges of them, and returns each size once, in rising order.
func parseSizes(text string) (sizes []int, _ error) {
	for part := range strings.SplitSeq(strings.ReplaceAll(text, "-", ".."), ",") {
		from, to, isRange := strings.Cut(strings.TrimSpace(part), "..")
		if !isRange {
			to = from
		}
		first, errFirst := strconv.Atoi(from)
		last, errLast := strconv.Atoi(to)
		if errFirst != nil || errLast != nil || first < 1 || first > last || last > judge.MaxSize {
			return nil, fmt.Errorf("it must be sizes from 1 to %d, such as 8 or 4..10 or 1,4,8", judge.MaxSize)
		}
		for n := first; n <= last; n++ {
			sizes = append(sizes, n)
		}
	}
	slices.Sort(sizes)
	return slices.Compact(sizes), nil
}

func (f *judgeFlags) run(cmd *cobra.Command, args []string) error {
	f.opts.Read = f.input.opts
	if err := cmp.Or(f.check(cmd, args), f.opts.Read.Validate()); err != nil {
		return err
	}
	names := []string{strings.Join(args, " ")}
	judgeOne := func(ctx context.Context, _ string) judge.Report { return judge.Command(ctx, args, f.opts) }
	isBatch := false
	if cmd.ArgsLenAtDash() < 0 {
		args = expandWildcards(args)
		var err error
		if names, err = sourcesIn(cmd, args); err != nil {
			return err
		}
		judgeOne = func(ctx context.Context, path string) judge.Report { return judge.File(ctx, path, f.opts) }
		isBatch = len(args) > 1 || names[0] != args[0]
	}
	next, stop := judgeInParallel(cmd.Context(), names, judgeOne)
	defer stop()
	p := &reportPrinter{judgeFlags: f, out: cmd.OutOrStdout(), isBatch: isBatch, groups: map[string]int{}}
	report := func(r judge.Report) error { return p.print(cmd.Context(), r) }
	counts, err := tallyEach(cmd.Context(), slices.Values(names), next, report)
	if err != nil {
		return err
	}
	// The verdicts have been printed, so the failure needs no words.
	return cmp.Or(p.finish(), counts.failure(""))
}

// check finds the mistakes that would fail every file, and settles the format.
func (f *judgeFlags) check(cmd *cobra.Command, args []string) error {
	switch {
	case len(args) == 0:
		return errors.New("judge needs a source file, a folder, or -- and a command; see nqueens judge --help")
	case cmd.ArgsLenAtDash() > 0:
		return errors.New("judge takes either files or a command after --, and not both")
	case f.json && f.format != "" && f.format != "json":
		return errors.New("--json does not go with another --format; leave one of them out")
	case f.json:
		f.format = "json"
	}
	if f.opts.Trust {
		return nil
	}
	return confine.Check()
}

// sourcesIn replaces each folder by the source files below it. It follows no link there, which could lead to any file.
func sourcesIn(cmd *cobra.Command, args []string) (paths []string, _ error) {
	for _, arg := range args {
		if info, err := os.Stat(arg); err != nil || !info.IsDir() {
			paths = append(paths, arg)
			continue
		}
		before := len(paths)
		root := arg + string(filepath.Separator) // With the separator, the folder itself may be a link.
		_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
			isHidden := path != root && strings.HasPrefix(filepath.Base(path), ".")
			switch {
			case isHidden && entry.IsDir():
				return fs.SkipDir
			case err != nil:
				cmd.PrintErrf("nqueens: skipped %s: %v\n", inputName(path), errors.Unwrap(err))
			case isHidden || entry.IsDir():
			case entry.Type().IsRegular() && judge.IsSource(path):
				paths = append(paths, path)
			default:
				cmd.PrintErrf("nqueens: skipped %s, which is no source file\n", inputName(path))
			}
			return nil
		})
		if len(paths) == before {
			return nil, fmt.Errorf("%s holds no file that ends in %s", inputName(arg), joinWithOr(judge.Extensions()))
		}
	}
	return paths, nil
}

// judgeInParallel judges a program on each core. Next returns the reports in order, each with the exit
// status that it would give alone. Stop returns once no program is running and no folder is left.
func judgeInParallel(
	ctx context.Context, names []string, judgeOne func(context.Context, string) judge.Report,
) (next func(string) (judge.Report, int), stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	reports := make([]chan judge.Report, len(names))
	queue := make(chan int, len(names))
	for i := range names {
		reports[i] = make(chan judge.Report, 1)
		queue <- i
	}
	close(queue)
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for i := range queue {
				if ctx.Err() == nil {
					reports[i] <- judgeOne(ctx, names[i])
				}
				close(reports[i])
			}
		})
	}
	taken := 0
	next = func(string) (judge.Report, int) {
		report := <-reports[taken]
		taken++
		switch report.Verdict {
		case judge.Accepted:
			return report, exitDone
		case judge.CannotTell:
			return report, exitBad
		}
		return report, exitNo
	}
	return next, func() {
		cancel()
		workers.Wait()
	}
}
