package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/nqueens/nqueens/internal/checkpoint"
)

// defaultSample is how many tasks a quick audit recomputes.
const defaultSample = 20

type auditFlags struct {
	backendFlags
	checkpoint string
	part       checkpoint.Part // zero if it was not given
	sample     int
	task       int
	seed       uint64
	json       bool
}

func newAuditCommand() *cobra.Command {
	var flags auditFlags
	cmd := &cobra.Command{
		Use:   "audit FILE",
		Short: "Recompute a checkpoint's tasks by another route",
		Long: `Recompute a checkpoint's tasks by another route, and exit with status 1 if any
count differs. Only an audit of every task confirms the total. With --checkpoint,
nqueens merge and nqueens status add up what several audits have confirmed.`,
		Example: `  nqueens audit q23.ckpt --sample 100
  nqueens audit q23.ckpt --checkpoint audit.ckpt                every task; stop and resume at will
  nqueens audit q26.ckpt --part 3/8 --checkpoint audit-3.ckpt   on the third of eight machines`,
		Args: oneArgument("a checkpoint file"),
		RunE: flags.run,
	}
	addCheckpointFlag(cmd, &flags.checkpoint)
	addPartFlag(cmd, &flags.part, "recompute only share I of K, such as 3/8")
	cmd.Flags().Var(positiveFlag(&flags.sample), "sample",
		fmt.Sprintf("how many tasks to pick at random (default: %d, or all with --checkpoint or --part)", defaultSample))
	cmd.Flags().Var(naturalFlag(&flags.task), "task", "recompute the task with this number")
	addSeedFlag(cmd, &flags.seed, "an int that picks the sample (default: as in the run that is resumed, or at random)")
	addTimeoutFlag(cmd, timeoutUsage)
	cmd.Flags().BoolVar(&flags.json, "json", false, "print one JSON object, with counts as decimal strings")
	flags.addTo(cmd)
	return cmd
}

func (f *auditFlags) options(cmd *cobra.Command) (opts checkpoint.AuditOptions, err error) {
	given := cmd.Flags().Changed
	opts = checkpoint.AuditOptions{Part: cmp.Or(f.part, checkpoint.Whole), Sample: f.sample, Resumes: f.checkpoint}
	if given("seed") {
		opts.Seed = &f.seed
	}
	if given("task") {
		opts.Task = &f.task
		return opts, refuseFlags(cmd, "does not go with --task; leave one of them out", "part", "sample", "seed")
	}
	if !given("checkpoint") && !given("part") {
		opts.Sample = cmp.Or(f.sample, defaultSample)
	}
	return opts, nil
}

func (f *auditFlags) run(cmd *cobra.Command, args []string) error {
	opts, err := f.options(cmd)
	if err != nil {
		return err
	}
	preferred, err := f.choose(cmd.Context())
	if err != nil {
		return err
	}
	set, err := readAudited(cmd, args[0])
	if err != nil {
		return err
	}
	audit, err := set.NewAudit(cmd.Context(), opts)
	if err != nil {
		return err
	}
	report := newAuditReport(set, audit.Seed, opts.Sample > 0)
	bar := newProgressBar(cmd.ErrOrStderr(), 0)
	auditor := checkpoint.Auditor{Backend: preferred, Threads: f.threads, Report: report.add, Progress: bar.show}
	if cmd.Flags().Changed("checkpoint") {
		auditor.Checkpoint, err = openCheckpoint(cmd, f.checkpoint,
			checkpoint.Options{N: set.Identity.N, Part: opts.Part, Audit: audit})
		if err != nil {
			return err
		}
	}
	tellPerson(cmd, "auditing %d of %d recorded tasks", audit.Len(), report.Done)
	stopErr := auditor.Run(cmd.Context(), audit)
	bar.clear()
	if auditor.Checkpoint != nil {
		stopErr = closeCheckpoint(cmd, auditor.Checkpoint, stopErr)
	} else if stopErr != nil && len(report.Differences) == 0 {
		stopErr = fmt.Errorf("%w; %v were confirmed by then, with no difference", stopErr, report.confirmed)
	}
	return f.conclude(cmd, report, stopErr)
}

// conclude prints the report. An audit that was stopped early still reports any difference that it has found.
func (f *auditFlags) conclude(cmd *cobra.Command, report *auditReport, stopErr error) (verdict error) {
	switch {
	case len(report.Differences) > 0:
		failure := fmt.Errorf("audit failed for %d of %d recomputed tasks", len(report.Differences), report.Recomputed)
		verdict = answerIsNo(errors.Join(failure, stopErr))
	case stopErr != nil:
		return stopErr
	case report.set.Progress().Finished():
		var a answer
		a, verdict = answerOf(report.set, 0)
		a.reportTrust(cmd)
		report.Total = a.Total
	}
	slices.Sort(report.Kernels)
	slices.SortFunc(report.Differences, func(a, b auditDifference) int { return cmp.Compare(a.Task, b.Task) })
	out := cmd.OutOrStdout()
	if stopErr != nil {
		out = os.Stdout // The command's own writer fails after Ctrl-C.
	}
	return cmp.Or(verdict, printAnswer(out, f.json, report, report.text()))
}
