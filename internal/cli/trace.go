package cli

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/nqueens/nqueens/internal/lesson"
	"github.com/nqueens/nqueens/internal/slides"
	"github.com/nqueens/nqueens/textbook"
)

type traceFlags struct {
	search searchFlags
	format string
	path   destination
	limit  int
	first  bool
}

var traceFormats = []string{"text", "plain", "json", "gif", "svg"}

func newTraceCommand() *cobra.Command {
	flags := traceFlags{search: searchFlags{name: "backtrack"}, format: "text"}
	cmd := &cobra.Command{
		Use:   "trace N",
		Short: "Print or draw each step that a textbook algorithm takes",
		Long: fmt.Sprintf(`Print each step that a textbook algorithm takes: the square tried, the queen
that rules it out, each placement, undo and solution, and the algorithm's own
variables whenever they change. Squares are (row,col), from 0 at the top left.
A local search prints its moves, and exits with status 3 if it gives up.

An animation (gif) or a search tree (svg) holds at most %d steps.`, slides.MaxSteps),
		Example: `  nqueens trace 4
  nqueens trace 8 --algorithm arrays --first
  nqueens trace 8 --algorithm hill-climbing --seed 1
  nqueens trace 4 --format plain             [row][col]=true or =false
  nqueens trace 8 --format json --limit 100  an event a line
  nqueens trace 4 -o run.gif                 a looping animation
  nqueens trace 4 -o tree.svg                the search tree`,
		Args: oneArgument("a board size"),
		RunE: flags.run,
	}
	flags.search.addTo(cmd)
	cmd.Flags().Var(positiveFlag(&flags.limit), "limit", "stop after this many steps")
	cmd.Flags().BoolVar(&flags.first, "first", false, "stop at the first solution")
	addChoiceFlag(cmd, nameFlag(&flags.format), "format", "the `format` to write: ", traceFormats)
	flags.path.addTo(cmd, ".gif")
	addSeedFlag(cmd, &flags.search.opts.Seed, "make a local search repeatable")
	flags.search.addLocalTo(cmd)
	return cmd
}

func (f *traceFlags) run(cmd *cobra.Command, args []string) error {
	if err := f.search.prepare(cmd); err != nil {
		return err
	}
	format, err := f.chooseFormat(cmd)
	if err != nil {
		return err
	}
	n, err := f.parseSize(cmd, args[0])
	if err != nil {
		return err
	}
	var end lesson.LocalEnd
	err = f.path.write(cmd, format, func(out io.Writer) (err error) {
		buffered := bufio.NewWriterSize(out, 64<<10)
		if f.search.local != nil {
			end, err = f.writeLocal(cmd, buffered, n, format)
		} else {
			run := lesson.Trace{Algorithm: f.search.exhaustive, N: n, Limit: f.limit, First: f.first}
			err = traceWriters[format](cmd.Context(), buffered, run)
		}
		return cmp.Or(err, buffered.Flush())
	})
	switch {
	case err == nil && f.search.local != nil && !end.Solved && !end.Cut:
		return f.search.gaveUp(n)
	case !errors.Is(err, slides.ErrTooLong):
		return err
	case f.first || f.search.local != nil:
		return fmt.Errorf("%w, even with --first; add --limit %d or less", err, slides.MaxSteps)
	}
	return fmt.Errorf("%w; try --first, or add --limit %d or less", err, slides.MaxSteps)
}

// chooseFormat returns the format that --format names, or else the one that the output file's name implies.
func (f *traceFlags) chooseFormat(cmd *cobra.Command) (string, error) {
	extension := f.path.extension()
	switch {
	case !slices.Contains(traceFormats, f.format):
		return "", fmt.Errorf("a trace has no format %q; choose from %s", f.format, strings.Join(traceFormats, ", "))
	case cmd.Flags().Changed("format"):
		return f.format, nil
	case slices.Contains(traceFormats, extension):
		return extension, nil
	case extension == "png" || slices.Contains(otherPictures, extension):
		return "", fmt.Errorf("cannot draw a trace as a .%s file; name it .gif or .svg", extension)
	}
	return f.format, nil
}

// parseSize reads the board size, whose limit depends on the algorithm.
func (f *traceFlags) parseSize(cmd *cobra.Command, arg string) (int, error) {
	if f.search.local == nil {
		n, err := parseSearchSize(arg)
		return n, cmp.Or(refuseFlags(cmd, onlyForLocal, "seed"), err)
	}
	n, err := parseSize(arg, f.search.local.MaxN())
	if err != nil {
		return 0, fmt.Errorf("%w for %s", err, f.search.name)
	}
	return n, nil
}

func (f *traceFlags) writeLocal(cmd *cobra.Command, out io.Writer, n int, format string) (lesson.LocalEnd, error) {
	run := lesson.LocalTrace{Search: f.search.local, N: n, Options: f.search.opts, Limit: f.limit}
	switch format {
	case "text":
		return writeLocalText(cmd.Context(), out, run)
	case "json":
		f.search.announceSeed(cmd) // The other formats show the seed themselves.
		return run.Run(cmd.Context(), func(number uint64, s *textbook.LocalStep) error {
			return printJSON(out, lesson.DescribeLocal(number, s))
		})
	case "gif":
		return slides.WriteLocalAnimation(cmd.Context(), out, run)
	}
	return lesson.LocalEnd{}, fmt.Errorf("%s has no tries or search tree to show as %s; choose text, json or gif",
		f.search.name, format)
}
