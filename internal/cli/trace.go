package cli

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/nqueens/nqueens/internal/lesson"
	"github.com/nqueens/nqueens/textbook"
)

type traceFlags struct {
	algorithm algorithmFlag
	format    string
	limit     positiveFlag
	first     bool
}

func newTraceCommand() *cobra.Command {
	var flags traceFlags
	cobra.CheckErr(flags.algorithm.Set("backtrack"))
	cmd := &cobra.Command{
		Use:   "trace N",
		Short: "Print each step that a textbook algorithm takes",
		Long: `Print each step that a textbook algorithm takes: the square tried, the queen
that rules it out, each placement, undo and solution, and the algorithm's own
variables whenever they change. Squares are (row,col), from 0 at the top left.`,
		Example: `  nqueens trace 4
  nqueens trace 8 --algorithm arrays --first
  nqueens trace 4 --format plain             [row][col]=true or =false
  nqueens trace 8 --format json --limit 100  an event a line`,
		Args: oneArgument("a board size from 0 to 32"),
		RunE: func(cmd *cobra.Command, args []string) error {
			n, err := parseSearchSize(args[0])
			if err != nil {
				return err
			}
			out := bufio.NewWriterSize(&interruptibleWriter{ctx: cmd.Context(), out: cmd.OutOrStdout()}, 64<<10)
			return trace(cmd.Context(), out, n, &flags)
		},
	}
	flags.algorithm.addTo(cmd)
	cmd.Flags().StringVar(&flags.format, "format", "text", "text, plain or json")
	completeFlag(cmd, "format", []string{"text", "plain", "json"})
	cmd.Flags().Var(&flags.limit, "limit", "stop after printing this many steps")
	cmd.Flags().BoolVar(&flags.first, "first", false, "stop at the first solution")
	return cmd
}

// A tracer prints steps in one format.
type tracer interface {
	step(number uint64, s *textbook.Step) error

	// end closes the trace. The search is complete unless a flag stopped it.
	end(last textbook.Counts, stoppedBy string) error
}

func trace(ctx context.Context, out *bufio.Writer, n int, flags *traceFlags) error {
	format := strings.ToLower(flags.format)
	t := map[string]tracer{"text": &textTracer{out: out}, "plain": plainTracer{out}, "json": jsonTracer{out}}[format]
	if t == nil {
		return fmt.Errorf("a trace has no format %q; choose from text, plain, json", flags.format)
	}
	run := lesson.Trace{Algorithm: flags.algorithm.chosen, N: n, Limit: int(flags.limit), First: flags.first}
	run.SkipMoves = format == "plain"
	last, stoppedBy, err := run.Run(ctx, t.step)
	if err != nil {
		return err
	}
	return cmp.Or(t.end(last, stoppedBy), out.Flush())
}
