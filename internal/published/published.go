// Package published holds the counts that others have published, to check and to grade
// results with. A count is never answered from here; it is always computed.
//
// The counts up to n = 27 are those of the On-Line Encyclopedia of Integer Sequences:
// https://oeis.org/A000170 for the totals, and https://oeis.org/A002562 for the counts up
// to symmetry. The totals of n = 28 and 29 were claimed in 2026, and this project has not
// recomputed them. The GitHub repositories SergeyChere/colorsplit-nqueens and
// peterallenwebb/pnqueens both give the first, and pnqueens alone gives the second.
package published

import "math/big"

// Count is what has been published for one size.
type Count struct {
	Total   *big.Int
	Unique  *big.Int // up to turns and flips of the board; nil where it is not published
	IsClaim bool     // the total is only claimed, so a count that differs may be the right one
}

// Lookup returns the published count of the n × n board. There is one for n from 0 to 29.
// The numbers are the caller's to change.
func Lookup(n int) (Count, bool) {
	if n < 0 || n >= len(counts) {
		return Count{}, false
	}
	row := counts[n]
	return Count{Total: parse(row.total), Unique: parse(row.unique), IsClaim: n >= FirstClaim}, true
}

// parse returns nil for an empty string.
func parse(decimal string) *big.Int {
	number, _ := new(big.Int).SetString(decimal, 10)
	return number
}

// FirstClaim is the smallest size whose total is only claimed.
const FirstClaim = 28

// The counts are strings because the last one does not fit in 64 bits.
var counts = [...]struct{ total, unique string }{
	0:  {"1", ""},
	1:  {"1", "1"},
	2:  {"0", "0"},
	3:  {"0", "0"},
	4:  {"2", "1"},
	5:  {"10", "2"},
	6:  {"4", "1"},
	7:  {"40", "6"},
	8:  {"92", "12"},
	9:  {"352", "46"},
	10: {"724", "92"},
	11: {"2680", "341"},
	12: {"14200", "1787"},
	13: {"73712", "9233"},
	14: {"365596", "45752"},
	15: {"2279184", "285053"},
	16: {"14772512", "1846955"},
	17: {"95815104", "11977939"},
	18: {"666090624", "83263591"},
	19: {"4968057848", "621012754"},
	20: {"39029188884", "4878666808"},
	21: {"314666222712", "39333324973"},
	22: {"2691008701644", "336376244042"},
	23: {"24233937684440", "3029242658210"},
	24: {"227514171973736", "28439272956934"},
	25: {"2207893435808352", "275986683743434"},
	26: {"22317699616364044", "2789712466510289"},
	27: {"234907967154122528", "29363495934315694"},
	28: {"2564269152506723832", ""},
	29: {"28898919943828158328", ""},
}

// A Claim compares our total with one that others have claimed, and that may be wrong.
type Claim struct {
	Claimed string `json:"claimed"`
	Counted string `json:"counted"`
	Agrees  bool   `json:"agrees"`
}

// CompareWithClaim returns nil unless the total of size n is claimed.
func CompareWithClaim(n int, total *big.Int) *Claim {
	known, _ := Lookup(n)
	if !known.IsClaim {
		return nil
	}
	return &Claim{Claimed: known.Total.String(), Counted: total.String(), Agrees: total.Cmp(known.Total) == 0}
}
