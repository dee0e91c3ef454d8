// Package cli is the nqueens command: each command parses its arguments, calls
// the library and prints. Answers go to stdout, and everything else to stderr.
package cli

import (
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"
)

// Help lists the commands in the order of addCommands, not by name.
func init() { cobra.EnableCommandSorting = false }

func addCommands(root *cobra.Command) {
	group := func(id, title string, commands ...*cobra.Command) {
		root.AddGroup(&cobra.Group{ID: id, Title: title})
		for _, cmd := range commands {
			cmd.GroupID = id
			cmd.Flags().SortFlags = false // Each command adds its rare flags last.
			completeOnlyFiles(cmd)
		}
		root.AddCommand(commands...)
	}
	group("boards", "Boards and puzzles:",
		newCountCommand(), newListCommand(), newSolveCommand(), newVerifyCommand(), newShowCommand(),
		newGenerateCommand())
	group("learn", "Learning the algorithms:",
		newJudgeCommand(), newTraceCommand(), newCompareCommand(), newWebCommand())
	group("long", "Long counts:",
		newStatusCommand(), newMergeCommand(), newAuditCommand(), newServeCommand(), newWorkCommand())
	group("program", "This program:",
		newBenchmarkCommand(), newInfoCommand())
	root.SetHelpCommandGroupID("program")
	root.SetCompletionCommandGroupID("program")
}

// Main runs the command line args and returns the exit status.
func Main(args []string) int {
	ctx, stop := contextUntilSignal()
	defer stop()
	root := newRootCommand()
	// Any command may be interrupted while a stalled reader holds up its answer.
	root.SetOut(&interruptibleWriter{ctx: ctx, out: os.Stdout})
	root.SetArgs(protectNegativeNumbers(root, args))
	err := root.ExecuteContext(ctx)
	status, message := outcome(ctx, err)
	if message != "" {
		fmt.Fprintln(os.Stderr, "nqueens:", message)
	}
	return status
}

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "nqueens",
		Short: "Count, list, solve, judge and teach the N-Queens problem",
		Example: `  nqueens count 18                        how many solutions there are
  nqueens list 8 --unique                 the 12 that differ by more than a turn or flip
  nqueens solve 8 --queen b4 --queen d5   complete a board
  nqueens verify answer.txt               check anyone's board
  nqueens judge Solution.java             run a program, and name its bug
  nqueens compare 8                       race the textbook algorithms
  nqueens web                             watch them work in a browser`,
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,

		PersistentPreRun: forgetFalseFlags,
	}
	root.SetVersionTemplate("nqueens {{.Version}}\n")
	root.SetUsageTemplate(strings.ReplaceAll(root.UsageTemplate(), ".FlagUsages ", ".FlagUsagesWrapped 100 "))
	root.SetFlagErrorFunc(explainFlagError)
	addCommands(root)
	return root
}
