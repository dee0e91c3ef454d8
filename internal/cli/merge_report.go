package cli

import (
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/nqueens/nqueens/internal/checkpoint"
)

// A claimReport is the Markdown of merge --report. The names of files stand only in indented
// blocks, and those of kernels and releases have no markup in them, so no name needs escaping.
type claimReport struct {
	strings.Builder
	set    *checkpoint.Set
	answer answer
}

func (r *claimReport) line(format string, args ...any) { fmt.Fprintf(r, format+"\n", args...) }

func (f *mergeFlags) writeReport(cmd *cobra.Command, set *checkpoint.Set, a answer) (err error) {
	if f.output != "" { // That file is the evidence to publish, and it may have replaced one of the set's.
		if set, err = readCheckpoints(cmd, f.output); err != nil {
			return err
		}
	}
	sources, err := set.Sources(cmd.Context())
	if err != nil {
		return err
	}
	r := claimReport{set: set, answer: a}
	r.totals()
	r.splits()
	r.selfChecks()
	r.confirmation(sources)
	if err := r.recheck(); err != nil {
		return err
	}
	return f.report.write(cmd, "markdown", func(w io.Writer) error {
		_, err := io.WriteString(w, r.String())
		return err
	})
}

func (r *claimReport) totals() {
	a, id := r.answer, r.set.Identity
	r.line("# Q(%d) = %s\n", a.N, a.Total)
	r.line("The %d × %[1]d board has **%s** solutions, and **%s** up to turns and flips.", a.N, a.Total, a.Unique)
	r.line("A second route confirms **%v**.\n", a.confirmed)
	r.line("The count follows plan %d of nqueens, with fingerprint `%s` and %d tasks. Release `%s` wrote this report.",
		id.PlanVersion, id.Fingerprint, id.Tasks, checkpoint.Name(version()))
}

func (r *claimReport) splits() {
	n := r.answer.N
	r.line("\n## Sums for each split\n")
	r.line("A split is the solutions that have so many queens on the color of a corner square.")
	r.line("Its sum adds up the count of each of its tasks, times the task's weight.\n")
	r.line("| queens | tasks | solutions | confirmed |\n| --- | --- | ---: | ---: |")
	for _, s := range r.set.Splits() {
		queens := fmt.Sprint(s.DarkQueens)
		if n%2 == 0 && 2*s.DarkQueens != n { // A flip exchanges the colors, so the plan joins the two splits.
			queens = fmt.Sprintf("%d or %d", min(s.DarkQueens, n-s.DarkQueens), max(s.DarkQueens, n-s.DarkQueens))
		}
		r.line("| %s | %d to %d | %s | %s |", queens, s.First, s.First+s.Len-1, s.Sum.RatString(), s.Confirmed.Percent())
	}
	r.line("| all | | %s | |", r.answer.Total)
}

// selfChecks states the checks that the answer has passed. One that fails leaves no answer to report.
func (r *claimReport) selfChecks() {
	a := r.answer
	r.line("\n## Self-checks\n")
	r.line("- Each of the %d tasks is counted once, and all records of a task agree.", r.set.Identity.Tasks)
	r.line("- The tasks, times their weights, cover %v products, as the binomials require.", r.set.Plan.Products())
	if half, quarter := r.set.Symmetric(); a.N >= 2 {
		r.line("- The last %d tasks, a separate search, find S2 = %d solutions that a half turn leaves unchanged, "+
			"and S4 = %d for a quarter turn. Q + S2 + 2·S4 is 8 × %s.", a.N+1, half, quarter, a.Unique)
	}
	switch {
	case !a.isUnpublished():
		r.line("- The total is the published one (OEIS A000170).")
	case a.Claim == nil:
		r.line("- There is no published total to compare with.")
	case a.Claim.Agrees:
		r.line("- The total agrees with the one that others have claimed.")
	default:
		r.line("- **The total disagrees with the %s that others have claimed.**", a.Claim.Claimed)
	}
}

func (r *claimReport) confirmation(sources []checkpoint.Source) {
	r.line("\n## Kernels and releases\n")
	r.line("A task is confirmed if it was computed directly and again on the turned board, with the same result.")
	r.line("For the work of a cluster, the release is the coordinator's.\n")
	r.line("| kernel and route | release | tasks | work |\n| --- | --- | ---: | ---: |")
	for _, s := range sources {
		r.line("| `%s` | `%s` | %d | %s |", s.Kernel, s.Release, s.Done, s.Percent())
	}
}

func (r *claimReport) recheck() error {
	r.line("\n## Recheck it\n")
	r.line("A file shows only what was written in it, so recompute the tasks that you doubt. The evidence, by SHA-256:\n")
	var names []string
	for _, file := range r.set.Files {
		digest, err := digestOf(file.Path)
		if err != nil {
			return err
		}
		names = append(names, shellWord(file.Path))
		r.line("    %x  %s", digest, shellWord(file.Path))
	}
	r.line("\nThese commands add up the tasks again, and recompute task 0, then 100 at random, then all of them.")
	r.line("In place of 0, name any task up to %d. Each command exits with status 1 if it finds a fault.\n",
		r.set.Identity.Tasks-1)
	merged := names[0]
	if len(names) > 1 {
		merged = fmt.Sprintf("merged-%d.ckpt", r.answer.N)
		names = append(names, "-o", merged)
	}
	r.line("    nqueens merge %s", strings.Join(names, " "))
	for _, flags := range []string{"--task 0", "--sample 100", "--checkpoint own-audit.ckpt"} {
		r.line("    nqueens audit %s %s", merged, flags)
	}
	return nil
}

func digestOf(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	hash := sha256.New()
	_, err = io.Copy(hash, file)
	return hash.Sum(nil), err
}
