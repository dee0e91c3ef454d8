package cli

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/nqueens/nqueens/internal/atomicfile"
	"github.com/nqueens/nqueens/internal/checkpoint"
)

type mergeFlags struct {
	answerFlags
	output string
	report destination
}

func newMergeCommand() *cobra.Command {
	var flags mergeFlags
	cmd := &cobra.Command{
		Use:   "merge FILE...",
		Short: "Add up the checkpoints of a count and of its audits, and print its total",
		Example: `  nqueens merge part-*.ckpt
  nqueens merge part-*.ckpt -o q26.ckpt                   keep one file, to audit or resume
  nqueens merge q26.ckpt audit-*.ckpt --report claim.md   how much is confirmed, and by what`,
		RunE: flags.run,
	}
	cmd.Flags().StringVarP(&flags.output, "output", "o", "",
		"write one checkpoint to this `FILE`, even if tasks are missing")
	cmd.Flags().Var(pathFlag(&flags.report), "report", "write the evidence for the total to this `FILE`, as Markdown")
	flags.addTo(cmd)
	return cmd
}

// checkReport keeps the report from replacing a checkpoint, as it would after a slip such as merge --report *.ckpt.
func (f *mergeFlags) checkReport() error {
	path := string(f.report)
	switch {
	case f.report == "-" && (f.json || f.unique):
		return errors.New("--report - takes the place of the total, so it goes with neither --json nor --unique")
	case f.report.isStdout():
	case checkpoint.IsCheckpoint(path) || sameName(path, f.output):
		return fmt.Errorf("--report %s would overwrite a checkpoint; name a file for the report, such as claim.md",
			shellWord(path))
	}
	return nil
}

func sameName(a, b string) bool {
	a, _ = filepath.Abs(atomicfile.FollowLinks(a))
	b, _ = filepath.Abs(atomicfile.FollowLinks(b))
	return a == b
}

func (f *mergeFlags) run(cmd *cobra.Command, args []string) error {
	paths, err := checkpointPaths(cmd, args)
	if err == nil && cmd.Flags().Changed("output") {
		err = checkCheckpointPath(f.output)
	}
	if err := cmp.Or(f.checkReport(), err); err != nil {
		return err
	}
	set, err := readCheckpoints(cmd, withoutEmpty(cmd, paths)...)
	if err != nil {
		return err
	}
	// A finished count that fails a check is not saved, since its file could be mistaken for a valid result.
	a, err := answerOf(set, 0)
	if err != nil && set.Progress().Finished() {
		return err
	}
	if f.output != "" {
		if err := set.Save(cmd.Context(), f.output); err != nil {
			return err
		}
	}
	if progress := set.Progress(); !progress.Finished() {
		reportConfirmed(cmd, set.Confirmed())
		stopped, parts, running, err := set.StoppedParts(cmd.Context())
		if err != nil {
			return err
		}
		return answerIsNo(fmt.Errorf("no total, since %d of %d tasks are missing; %s",
			progress.Tasks-progress.Done, progress.Tasks, howToFinish(set, f.output, stopped, parts, running)))
	}
	a.tellsConfirmed = true
	if f.report != "" {
		if err := f.writeReport(cmd, set, a); err != nil || f.report.isStdout() {
			a.reportTrust(cmd)
			return err
		}
	}
	return f.printCount(cmd, a)
}

// withoutEmpty drops the files of jobs that died before their first line, so that
// merge can name their parts. If all are empty, reading them says so.
func withoutEmpty(cmd *cobra.Command, paths []string) (begun []string) {
	var empty []string
	for _, path := range paths {
		if _, err := checkpoint.ReadIdentity(path); errors.Is(err, checkpoint.ErrEmpty) {
			empty = append(empty, path)
		} else {
			begun = append(begun, path)
		}
	}
	if len(begun) == 0 {
		return paths
	}
	for _, path := range empty {
		warnAbout(cmd, path, "skipped, since it is empty")
	}
	return begun
}

// howToFinish says what to run, given the file that merge wrote, if any.
func howToFinish(set *checkpoint.Set, merged string, stopped []int, parts int, running bool) string {
	switch {
	case len(stopped) == 0:
		return "they are still being counted, and nqueens status shows how far that has got"
	case parts > 1:
		advice := fmt.Sprintf("run parts %s of %d again", ranges(stopped), parts)
		if len(stopped) == 1 {
			advice = fmt.Sprintf("run part %d of %d again", stopped[0], parts)
		}
		if running {
			advice += ", and wait for those that are running"
		}
		return advice
	}
	if merged == "" && (len(set.Files) > 1 || set.Files[0].IsAudit) {
		return "merge with -o FILE, and resume that file"
	} else if merged == "" {
		merged = set.Files[0].Path
	}
	return fmt.Sprintf("resume with:\n  nqueens count %d --checkpoint %s", set.Identity.N, shellWord(merged))
}

// ranges writes rising numbers as sbatch --array takes them: 2,5-7.
func ranges(numbers []int) string {
	var runs []string
	for len(numbers) > 0 {
		last := 0
		for last+1 < len(numbers) && numbers[last+1] == numbers[last]+1 {
			last++
		}
		run := strconv.Itoa(numbers[0])
		if last > 0 {
			run += "-" + strconv.Itoa(numbers[last])
		}
		runs = append(runs, run)
		numbers = numbers[last+1:]
	}
	return strings.Join(runs, ",")
}
