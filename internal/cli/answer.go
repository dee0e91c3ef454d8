package cli

import (
	"time"

	"github.com/spf13/cobra"

	"github.com/nqueens/nqueens"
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
	Counts    [][]string       `json:"counts,omitzero"` // by row and column, for --by-square

	squares nqueens.SquareCounts
}

func newAnswer(n int, r nqueens.Result, elapsed time.Duration) answer {
	a := answer{N: n, Total: r.Total.String(), Seconds: elapsed.Seconds(), Threads: r.Threads, Kernel: r.Kernel}
	if r.Unique != nil { // A puzzle has neither a count up to symmetry nor a claimed total.
		a.Unique = r.Unique.String()
		a.Claim = published.CompareWithClaim(n, r.Total)
	}
	return a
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
	reportClaim(cmd, a.N, a.Claim)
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
