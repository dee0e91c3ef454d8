package cli

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/nqueens/nqueens/internal/checkpoint"
)

type auditFlags struct {
	backendFlags
	sample int
	seed   uint64
	json   bool
}

func newAuditCommand() *cobra.Command {
	flags := auditFlags{sample: 20, seed: uint64(rand.Uint32())}
	cmd := &cobra.Command{
		Use:   "audit FILE",
		Short: "Recompute a sample of a checkpoint's tasks by another route",
		Long: `Recompute a sample of a checkpoint's tasks by another route, and exit with status 1
if any count differs. Only a sample of every task confirms the total.`,
		Example: `  nqueens audit q23.ckpt --sample 100
  nqueens audit q23.ckpt --sample 100 --seed 7   the same tasks every time`,
		Args: oneArgument("a checkpoint file"),
		RunE: flags.run,
	}
	cmd.Flags().Var(positiveFlag(&flags.sample), "sample", "how many tasks to recompute; all, if there are fewer")
	addSeedFlag(cmd, &flags.seed, "an int that picks the sample (default: at random)")
	addTimeoutFlag(cmd, timeoutUsage)
	cmd.Flags().BoolVar(&flags.json, "json", false, "print one JSON object, with counts as decimal strings")
	flags.addTo(cmd)
	return cmd
}

type auditReport struct {
	N             int               `json:"n"`
	Done          int               `json:"tasks_done"`
	Tasks         int               `json:"tasks"`
	Total         string            `json:"total,omitempty"`
	Seed          uint64            `json:"seed,string"`
	Recomputed    int               `json:"recomputed"`
	Confirmed     int               `json:"confirmed"`
	ConfirmedWork float64           `json:"confirmed_share"` // as a fraction of the whole count's
	Kernels       []string          `json:"kernels"`
	SameKernel    int               `json:"same_kernel"` // tasks recomputed by their first kernel, for lack of another
	Differences   []auditDifference `json:"differences"`

	confirmed checkpoint.Progress
}

type auditDifference struct {
	Task       int    `json:"task"`
	Line       int    `json:"line"`
	Recorded   uint64 `json:"recorded,string"`
	Source     string `json:"source"`
	Recomputed uint64 `json:"recomputed,string"`
	Kernel     string `json:"kernel"`
}

func (f *auditFlags) run(cmd *cobra.Command, args []string) error {
	paths, err := checkpointPaths(cmd, args)
	if err != nil {
		return err
	} else if len(paths) > 1 {
		return fmt.Errorf("audit takes one file, but %d match; combine them with nqueens merge -o", len(paths))
	}
	preferred, err := f.choose(cmd.Context())
	if err != nil {
		return err
	}
	set, err := readCheckpoints(cmd, paths[0])
	if err != nil {
		return err
	}
	coverage := set.Progress()
	report := auditReport{
		N: set.Identity.N, Done: coverage.Done, Tasks: coverage.Tasks, Seed: f.seed,
		Kernels: []string{}, Differences: []auditDifference{},
		confirmed: checkpoint.Progress{Tasks: coverage.Tasks, FullCost: coverage.FullCost},
	}
	sample := min(f.sample, coverage.Done)
	// The bar comes only with the first result, which may take minutes.
	tellPerson(cmd, "recomputing %d of %d recorded tasks", sample, coverage.Done)
	bar := newProgressBar(cmd.ErrOrStderr(), 0)
	opts := checkpoint.AuditOptions{Sample: sample, Seed: f.seed, Backend: preferred, Threads: f.threads}
	stopErr := set.Audit(cmd.Context(), opts, func(r checkpoint.AuditedRecord) {
		report.add(r)
		bar.show(float64(report.Recomputed) / float64(sample))
	})
	bar.clear()
	// An audit that was stopped early still reports any difference that it has found.
	if stopErr != nil && len(report.Differences) == 0 {
		return fmt.Errorf("%w; %v were confirmed by then, with no difference", stopErr, report.confirmed)
	}
	var verdict error
	if len(report.Differences) > 0 {
		failure := fmt.Errorf("audit failed for %d of %d recomputed tasks", len(report.Differences), report.Recomputed)
		verdict = answerIsNo(errors.Join(failure, stopErr))
	} else if coverage.Finished() {
		total, _, err := set.Result()
		verdict = err
		if err == nil {
			report.Total = total.String()
		}
	}
	slices.Sort(report.Kernels)
	slices.SortFunc(report.Differences, func(a, b auditDifference) int { return cmp.Compare(a.Task, b.Task) })
	out := cmd.OutOrStdout()
	if stopErr != nil {
		out = os.Stdout // The command's own writer fails after Ctrl-C.
	}
	return cmp.Or(verdict, printAnswer(out, f.json, report, report.text(coverage)))
}

func (a *auditReport) add(r checkpoint.AuditedRecord) {
	a.Recomputed++
	if !slices.Contains(a.Kernels, r.AgainKernel) {
		a.Kernels = append(a.Kernels, r.AgainKernel)
	}
	if r.AgainKernel == r.Kernel {
		a.SameKernel++
	}
	if r.Again == r.Count {
		a.confirmed.Done++
		a.confirmed.Cost += r.Cost
		a.Confirmed = a.confirmed.Done
		a.ConfirmedWork = a.confirmed.Fraction()
	} else {
		a.Differences = append(a.Differences,
			auditDifference{r.Task, r.Line, r.Count, r.Source(), r.Again, r.AgainKernel})
	}
}

func (a *auditReport) text(coverage checkpoint.Progress) string {
	var out strings.Builder
	fmt.Fprintf(&out, "n:           %d\n", a.N)
	fmt.Fprintf(&out, "coverage:    %v\n", coverage)
	fmt.Fprintf(&out, "recomputed:  %d, with --seed %d\n", a.Recomputed, a.Seed)
	if a.Recomputed > 0 {
		fmt.Fprintf(&out, "route:       symmetric images, kernel %s", strings.Join(a.Kernels, " and "))
		if a.SameKernel > 0 {
			out.WriteString(" (this CPU has no other)")
		}
		out.WriteString("\n")
	}
	fmt.Fprintf(&out, "confirmed:   %v\n", a.confirmed)
	fmt.Fprintf(&out, "differences: %d\n", len(a.Differences))
	for _, d := range a.Differences {
		fmt.Fprintf(&out, "  task %d, line %d: recorded %d (%s), recomputed %d (kernel %s)\n",
			d.Task, d.Line, d.Recorded, d.Source, d.Recomputed, d.Kernel)
	}
	if a.Total != "" && a.confirmed.Finished() {
		fmt.Fprintf(&out, "total:       %s, with every task confirmed\n", a.Total)
	} else if a.Total != "" {
		fmt.Fprintf(&out,
			"total:       %s, not confirmed: any of the other %d tasks could be wrong; --sample %d checks all\n",
			a.Total, a.Tasks-a.Confirmed, a.Tasks)
	}
	return out.String()
}
