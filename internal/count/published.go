package count

import (
	"fmt"
	"math/big"

	"github.com/nqueens/nqueens/internal/published"
)

// CheckPublished fails with [ErrSelfCheck] if a finished count differs from the published one.
// The count up to symmetry may be nil. A total that is only claimed never fails a count.
func CheckPublished(n int, total, unique *big.Int) error {
	known, ok := published.Lookup(n)
	switch {
	case !ok || known.IsClaim:
		return nil
	case total.Cmp(known.Total) != 0:
		return fmt.Errorf("%w: the total is not the one published for n=%d", ErrSelfCheck, n)
	case unique != nil && known.Unique != nil && unique.Cmp(known.Unique) != 0:
		return fmt.Errorf("%w: the count up to symmetry is not the one published for n=%d", ErrSelfCheck, n)
	}
	return nil
}

// A Claim compares our total with one that others have claimed, and that may be wrong.
type Claim struct {
	Claimed string `json:"claimed"`
	Counted string `json:"counted"`
	Agrees  bool   `json:"agrees"`
}

// CompareWithClaim returns nil unless the total of size n is claimed.
func CompareWithClaim(n int, total *big.Int) *Claim {
	known, _ := published.Lookup(n)
	if !known.IsClaim {
		return nil
	}
	return &Claim{Claimed: known.Total.String(), Counted: total.String(), Agrees: total.Cmp(known.Total) == 0}
}
