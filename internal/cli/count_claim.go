package cli

import (
	"encoding/json"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/nqueens/nqueens/internal/published"
)

// printCount prints the count of an empty board, and compares it with any claimed total.
func (f *answerFlags) printCount(cmd *cobra.Command, a answer) error {
	claim := published.CompareWithClaim(a.n, a.total)
	reportClaim(cmd, a.n, claim)
	if claim == nil || !f.json {
		return f.print(cmd.OutOrStdout(), a)
	}
	text, err := json.Marshal(a.object())
	if err != nil {
		return err
	}
	fields := map[string]any{"claim": claim}
	if err := json.Unmarshal(text, &fields); err != nil {
		return err
	}
	return printJSON(cmd.OutOrStdout(), fields)
}

func reportClaim(cmd *cobra.Command, n int, claim *published.Claim) {
	switch {
	case claim == nil:
	case claim.Agrees:
		fmt.Fprintf(cmd.ErrOrStderr(), "nqueens: the total agrees with the one claimed for n=%d\n", n)
	default:
		fmt.Fprintf(cmd.ErrOrStderr(), "nqueens: warning: the total %s disagrees with the %s claimed for n=%d; "+
			"either may be wrong, so check this count with nqueens audit\n", claim.Counted, claim.Claimed, n)
	}
}
