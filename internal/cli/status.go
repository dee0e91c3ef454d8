package cli

import (
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/nqueens/nqueens/internal/checkpoint"
)

func newStatusCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "status FILE...",
		Short: "Show how far counts and their audits have got",
		Example: `  nqueens status q23.ckpt
  nqueens status part-*.ckpt             each part, and the count as a whole
  nqueens status q23.ckpt audit-*.ckpt   how much of the count is confirmed`,
		RunE: func(cmd *cobra.Command, args []string) error {
			paths, err := checkpointPaths(cmd, args)
			if err != nil {
				return err
			}
			sets, readErr := checkpoint.ReadCounts(cmd.Context(), paths...)
			var counts []checkpoint.CountStatus
			for _, set := range sets {
				warnOfTornFiles(cmd, set)
				status, err := set.Status(cmd.Context())
				reportClaim(cmd, status.N, status.Claim)
				counts = append(counts, status)
				readErr = errors.Join(readErr, err)
			}
			if len(counts) == 0 || cmd.Context().Err() != nil {
				return readErr
			}
			object := map[string]any{"counts": counts}
			return errors.Join(printAnswer(cmd.OutOrStdout(), asJSON, object, statusText(counts)), readErr)
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print one JSON object")
	return cmd
}

func statusText(counts []checkpoint.CountStatus) string {
	table := "FILE\tN\tPART\tTASKS\tWORK\tSTATE\n"
	confirmed := ""
	for _, count := range counts {
		row := func(name, part string, s checkpoint.Status, saved time.Time) {
			table += fmt.Sprintf("%s\t%d\t%s\t%d/%d\t%s\t%s\n",
				name, count.N, part, s.Done, s.Tasks, s.Percent(), describeState(s, saved))
		}
		for _, file := range count.Files {
			if file.IsAudit {
				file.Part += " audit"
			}
			row(shellWord(file.Path), file.Part, file.Status, file.Saved)
		}
		if len(count.Files) > 1 {
			row("(together)", "all", count.Status, time.Time{})
		}
		if count.State != "failed" {
			confirmed += fmt.Sprintf("n=%d, confirmed by a second route: %v\n", count.N, count.Confirmed)
		}
	}
	return tabulate(table) + confirmed
}

func describeState(s checkpoint.Status, saved time.Time) string {
	if s.State == "finished" || s.State == "failed" {
		return s.State
	}
	text := s.State + ", ETA unknown"
	if s.ETASeconds > 0 {
		text = s.State + ", ETA " + roughly(s.ETASeconds)
	}
	if !saved.IsZero() {
		text += ", saved " + roughly(max(time.Since(saved).Seconds(), 0)) + " ago"
	}
	return text
}
