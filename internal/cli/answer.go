package cli

import (
	"time"

	"github.com/spf13/cobra"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/internal/checkpoint"
	"github.com/nqueens/nqueens/internal/published"
)

// An answer is a finished count, as --json prints it. Fields that do not apply
// to how it was counted stay zero and are not printed.
type answer struct {
	N         int              `json:"n"`
	Total     string           `json:"total"`
	Unique    string           `json:"unique,omitempty"`
	Seconds   float64          `json:"seconds,omitempty"`
	Threads   int              `json:"threads,omitempty"`
	Kernel    string           `json:"kernel,omitempty"`
	Algorithm string           `json:"algorithm,omitempty"`
	Claim     *published.Claim `json:"claim,omitempty"`
	Confirmed *float64         `json:"confirmed,omitempty"` // the share of the work, if the count has a checkpoint
	Counts    [][]string       `json:"counts,omitzero"`     // by row and column, for --by-square

	squares        nqueens.SquareCounts
	confirmed      checkpoint.Progress
	tellsConfirmed bool // even if the total is a published one
}

func newAnswer(n int, r nqueens.Result, elapsed time.Duration) answer {
	a := answer{N: n, Total: r.Total.String(), Seconds: elapsed.Seconds(), Threads: r.Threads, Kernel: r.Kernel}
	if r.Unique != nil { // A puzzle has neither a count up to symmetry nor a claimed total.
		a.Unique = r.Unique.String()
		a.Claim = published.CompareWithClaim(n, r.Total)
	}
	return a
}

// answerOf returns the finished count that checkpoints hold, after the self-checks.
func answerOf(set *checkpoint.Set, elapsed time.Duration) (answer, error) {
	total, unique, err := set.Result()
	if err != nil {
		return answer{}, err
	}
	a := newAnswer(set.Identity.N, nqueens.Result{Total: total, Unique: unique}, elapsed)
	a.confirmed = set.Confirmed()
	a.Confirmed = new(a.confirmed.Fraction())
	return a, nil
}

// isUnpublished reports whether a is the total of an empty board that no published one checks.
// One that is only claimed may be wrong, and so does not count.
func (a answer) isUnpublished() bool {
	known, ok := published.Lookup(a.N)
	return a.Unique != "" && (!ok || known.IsClaim)
}

// reportTrust says on stderr what speaks for a total. It always does so for one that no published one checks.
func (a answer) reportTrust(cmd *cobra.Command) {
	reportClaim(cmd, a.N, a.Claim)
	switch {
	case !a.isUnpublished() && !a.tellsConfirmed:
	case a.Confirmed == nil:
		cmd.PrintErrln("nqueens: confirmed: none of the work; only a count with --checkpoint can be audited")
	default:
		reportConfirmed(cmd, a.confirmed)
	}
}

func reportConfirmed(cmd *cobra.Command, confirmed checkpoint.Progress) {
	cmd.PrintErrf("nqueens: confirmed by a second route: %v\n", confirmed)
}

// answerFlags choose how an answer is printed.
type answerFlags struct {
	unique, json bool
}

func (f *answerFlags) addTo(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&f.unique, "unique", false, "print the count up to turns and flips of the board")
	cmd.Flags().BoolVar(&f.json, "json", false, "print one JSON object, with counts as decimal strings")
}

func (f *answerFlags) printCount(cmd *cobra.Command, a answer) error {
	a.reportTrust(cmd)
	number := a.Total
	if f.unique {
		number = a.Unique
	}
	return printAnswer(cmd.OutOrStdout(), f.json, a, number+"\n")
}

// reportClaim says whether a total agrees with the one that others have claimed, if they have.
func reportClaim(cmd *cobra.Command, n int, claim *published.Claim) {
	switch {
	case claim == nil:
	case claim.Agrees:
		cmd.PrintErrf("nqueens: the total agrees with the one claimed for n=%d\n", n)
	default:
		cmd.PrintErrf("nqueens: warning: the total %s disagrees with the %s claimed for n=%d; "+
			"either may be wrong, so check this count with nqueens audit\n", claim.Counted, claim.Claimed, n)
	}
}
