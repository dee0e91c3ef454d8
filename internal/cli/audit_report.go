package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/nqueens/nqueens/internal/checkpoint"
)

// An auditReport is what one audit has found, in all of its runs.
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

	set       *checkpoint.Set
	isSample  bool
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

func newAuditReport(set *checkpoint.Set, seed uint64, isSample bool) *auditReport {
	coverage := set.Progress()
	return &auditReport{
		N: set.Identity.N, Done: coverage.Done, Tasks: coverage.Tasks, Seed: seed,
		Kernels: []string{}, Differences: []auditDifference{},
		set: set, isSample: isSample, confirmed: checkpoint.Progress{Tasks: coverage.Tasks, FullCost: coverage.FullCost},
	}
}

func (a *auditReport) add(first checkpoint.StoredRecord, second checkpoint.Record) {
	a.Recomputed++
	if !slices.Contains(a.Kernels, second.Kernel) {
		a.Kernels = append(a.Kernels, second.Kernel)
	}
	if second.Kernel == first.Kernel {
		a.SameKernel++
	}
	if second.Count == first.Count {
		a.confirmed.Done++
		a.confirmed.Cost += a.set.Plan.Cost(first.Task)
		a.Confirmed = a.confirmed.Done
		a.ConfirmedWork = a.confirmed.Fraction()
	} else {
		a.Differences = append(a.Differences,
			auditDifference{first.Task, first.Line, first.Count, first.Source(), second.Count, second.Kernel})
	}
}

func (a *auditReport) text() string {
	var out strings.Builder
	fmt.Fprintf(&out, "n:           %d\n", a.N)
	fmt.Fprintf(&out, "coverage:    %v\n", a.set.Progress())
	if a.isSample {
		fmt.Fprintf(&out, "recomputed:  %d, with --seed %d\n", a.Recomputed, a.Seed)
	} else {
		fmt.Fprintf(&out, "recomputed:  %d\n", a.Recomputed)
	}
	if a.Recomputed > 0 {
		fmt.Fprintf(&out, "route:       symmetric images, kernel %s", strings.Join(a.Kernels, " and "))
		if a.SameKernel > 0 {
			fmt.Fprintf(&out, " (%d on the kernel that first computed them)", a.SameKernel)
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
		advice := "nqueens merge adds up the checkpoints of several audits"
		if a.isSample {
			advice = fmt.Sprintf("--sample %d checks all", a.Tasks)
		}
		fmt.Fprintf(&out, "total:       %s, not confirmed: any of the other %d tasks could be wrong; %s\n",
			a.Total, a.Tasks-a.Confirmed, advice)
	}
	return out.String()
}
