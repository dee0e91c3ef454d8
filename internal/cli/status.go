package cli

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"github.com/nqueens/nqueens/internal/checkpoint"
)

func newStatusCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "status FILE...",
		Short: "Show how far running or stopped counts have got",
		Example: `  nqueens status q23.ckpt
  nqueens status part-*.ckpt   each part, and the count as a whole`,
		Args: checkpointArguments,
		RunE: func(cmd *cobra.Command, paths []string) error {
			counts, readErr := readStatus(cmd, paths)
			switch {
			case len(counts) == 0 || cmd.Context().Err() != nil:
				return readErr
			case asJSON:
				return errors.Join(printJSON(cmd.OutOrStdout(), map[string]any{"counts": counts}), readErr)
			}
			return errors.Join(printStatus(cmd.OutOrStdout(), counts), readErr)
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print one JSON object")
	return cmd
}

// A standing is how far a file or a count has got.
type standing struct {
	State      string  `json:"state"`
	Done       int     `json:"tasks_done"`
	Tasks      int     `json:"tasks"`
	Share      float64 `json:"share"`
	ETASeconds float64 `json:"eta_seconds,omitempty"`

	percent string
}

type countStatus struct {
	N int `json:"n"`
	standing
	Files []fileStatus `json:"files"`
}

type fileStatus struct {
	Path string `json:"path"`
	Part string `json:"part"`
	standing
	Saved time.Time `json:"saved,omitzero"`
}

// readStatus groups the files by count. One that cannot be read does not hide the others.
func readStatus(cmd *cobra.Command, paths []string) (counts []countStatus, err error) {
	var sets []*checkpoint.Set
	add := func(path string) error {
		id, err := checkpoint.ReadIdentity(path)
		if err != nil {
			return err
		}
		if i := slices.IndexFunc(sets, func(s *checkpoint.Set) bool { return s.Identity == id }); i >= 0 {
			return sets[i].Add(cmd.Context(), path)
		}
		set, err := checkpoint.Read(cmd.Context(), path)
		if err == nil {
			sets = append(sets, set)
		}
		return err
	}
	for _, path := range paths {
		if err = errors.Join(err, add(path)); cmd.Context().Err() != nil {
			return nil, cmd.Context().Err()
		}
	}
	for _, set := range sets {
		err = errors.Join(err, compareCheckpoints(cmd, set))
		counts = append(counts, statusOf(set))
	}
	return counts, err
}

func statusOf(set *checkpoint.Set) countStatus {
	count := countStatus{N: set.Identity.N}
	var anyRunning bool
	var runningRate, stoppedRate float64
	for _, file := range set.Files {
		running := checkpoint.Running(file.Path)
		count.Files = append(count.Files, fileStatus{file.Path, file.Part.String(), standingOf(file.Progress, running, file.Rate), file.Saved})
		switch {
		case file.Progress.Finished():
		case running:
			anyRunning = true
			runningRate += file.Rate
		default:
			stoppedRate += file.Rate
		}
	}
	// The count goes on at the pace of what is running, or else of what would be resumed.
	rate := stoppedRate
	if anyRunning {
		rate = runningRate
	}
	count.standing = standingOf(set.Progress(checkpoint.Whole), anyRunning, rate)
	return count
}

func standingOf(progress checkpoint.Progress, running bool, rate float64) standing {
	s := standing{State: "stopped", Done: progress.Done, Tasks: progress.Tasks, Share: progress.Share(), percent: progress.Percent()}
	switch {
	case progress.Finished():
		s.State = "finished"
	case running:
		s.State = "running"
	}
	if rate > 0 {
		s.ETASeconds = float64(progress.FullCost-progress.Cost) / rate
	}
	return s
}

func printStatus(w io.Writer, counts []countStatus) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "FILE\tN\tPART\tTASKS\tWORK\tSTATE")
	for _, count := range counts {
		row := func(name, part string, s standing, saved time.Time) {
			fmt.Fprintf(table, "%s\t%d\t%s\t%d/%d\t%s\t%s\n", name, count.N, part, s.Done, s.Tasks, s.percent, s.describe(saved))
		}
		for _, file := range count.Files {
			row(shellWord(file.Path), file.Part, file.standing, file.Saved)
		}
		if len(count.Files) > 1 {
			row("(together)", "all", count.standing, time.Time{})
		}
	}
	return table.Flush()
}

func (s standing) describe(saved time.Time) string {
	words := []string{s.State}
	if s.Done == s.Tasks {
		return s.State
	}
	if s.ETASeconds > 0 {
		words = append(words, "ETA "+roughly(s.ETASeconds))
	} else {
		words = append(words, "ETA unknown")
	}
	if !saved.IsZero() {
		words = append(words, "saved "+roughly(max(time.Since(saved).Seconds(), 0))+" ago")
	}
	return strings.Join(words, ", ")
}
