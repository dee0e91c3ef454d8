// Package bugs names the classic bugs of N-Queens programs from their results, without reading their source.
//
// It keeps one backtracking search in which each bug can be switched on (search.go and marks.go). A setting of
// the switches is a model (model.go), and each cause has a model for each of its variants (causes.go). A cause is
// named only if one of its models gives exactly the program's results at every size: the same boards in any order
// where the boards are known, or else the same totals. Pairs of causes are tried only if no single cause fits.
//
// A wrong cause is worse than none. So nothing is named from results that a model could match by chance
// (evidence.go), or if some model takes too long to be either confirmed or ruled out (budget.go).
package bugs

import (
	"cmp"
	"context"
	"slices"
)

// A Diagnosis lists the explanations that fit equally well. Each is one cause, or two together.
// It is empty if nothing fits, and if the results are right.
type Diagnosis [][]Cause

// Names returns the names of all the causes, sorted and without repeats. It never returns nil.
func (d Diagnosis) Names() []string {
	names := []string{}
	for _, cause := range slices.Concat(d...) {
		names = append(names, cause.Name)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Diagnose takes the results in the order in which the sizes were run. oneProcess says that one process
// gave them all, so that stale state can show. The only error is the cause of ctx.
func Diagnose(ctx context.Context, results []Result, oneProcess bool) (Diagnosis, error) {
	if !isInRange(results) {
		return nil, context.Cause(ctx)
	}
	m := matcher{results: bySize(results), budget: &budget{ctx: ctx, left: maxSquares}}
	if oneProcess && len(results) > 1 {
		m.gains = bySize(gains(results))
	}
	evidence := m.weigh()
	var d Diagnosis
	if evidence.isEnoughForOne() {
		d = m.singles()
	}
	if len(d) == 0 && evidence.isEnoughForTwo() {
		d = m.pairs()
	}
	// The model that was cut short might have fitted too, and might be the true one.
	if err := context.Cause(ctx); err != nil || m.budget.left < 0 {
		return nil, err
	}
	return d, nil
}

// A matcher compares models with one program's results. It takes the
// smallest size first, since that rules most models out at almost no cost.
type matcher struct {
	results []Result
	gains   []Result // what each call added to the one before it, or nil if state cannot be stale
	budget  *budget
}

func bySize(results []Result) []Result {
	return slices.SortedFunc(slices.Values(results), func(a, b Result) int { return cmp.Compare(a.N, b.N) })
}

func gains(results []Result) []Result {
	gained := []Result{results[0]}
	for i := 1; i < len(results); i++ {
		gained = append(gained, results[i].without(results[i-1]))
	}
	return gained
}

func (m matcher) singles() (d Diagnosis) {
	for _, cause := range Causes {
		if slices.ContainsFunc(cause.variants, m.fits) {
			d = append(d, []Cause{cause})
		}
	}
	return d
}

func (m matcher) pairs() (d Diagnosis) {
	for i, first := range Causes {
		for _, second := range Causes[i+1:] {
			fitsWithSecond := func(a model) bool {
				return slices.ContainsFunc(second.variants, func(b model) bool { return m.fits(a | b) })
			}
			if slices.ContainsFunc(first.variants, fitsWithSecond) {
				d = append(d, []Cause{first, second})
			}
		}
	}
	return d
}

// fits reports whether a model gives the program's results at every size, all in the same view.
func (m matcher) fits(candidate model) bool {
	results := m.results
	if candidate.has(accumulates) {
		results = m.gains
	}
	var differs [views]bool
	for _, want := range results {
		if candidate.has(eightRows) && want.hasBoards {
			return false // A right program that was run for n = 8 by mistake gives the same boards.
		}
		total, digest := candidate.run(want, m.budget)
		for view := range differs {
			differs[view] = differs[view] || want.hasBoards && digest != want.digests[view]
		}
		if total != want.Total || !slices.Contains(differs[:], false) {
			return false
		}
	}
	return len(results) > 0
}
