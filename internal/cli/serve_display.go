package cli

import (
	"fmt"
	"io"
	"time"

	"github.com/nqueens/nqueens/internal/checkpoint"
	"github.com/nqueens/nqueens/internal/cluster"
)

// Reports come soon at first, and then ever more rarely, since a log may have to hold months of them.
const (
	firstReportGap = 2 * time.Second
	lastReportGap  = 5 * time.Minute
)

// A clusterDisplay shows a coordinator's events and progress, and its workers' rates.
type clusterDisplay struct {
	out        io.Writer
	ckpt       *checkpoint.Checkpoint
	bar        *progressBar // nil until a worker has joined, so that waiting does not count toward the ETA
	gap        time.Duration
	nextReport time.Time
}

func (d *clusterDisplay) log(format string, args ...any) {
	if d.bar != nil {
		d.bar.clear()
	}
	fmt.Fprintf(d.out, format+"\n", args...)
}

func (d *clusterDisplay) tick(c *cluster.Coordinator) {
	progress := d.ckpt.Progress()
	if d.bar == nil {
		if len(c.Members()) == 0 {
			return
		}
		d.bar = newProgressBar(d.out, progress.Fraction())
		d.nextReport = time.Now().Add(d.gap)
	}
	if time.Now().After(d.nextReport) {
		eta := "unknown"
		if progress.Fraction() > d.bar.initial {
			eta = roughly(d.bar.secondsLeft(progress.Fraction()))
		}
		d.log("done: %v, ETA %s", progress, eta)
		d.listMembers(c, false)
		d.gap = min(2*d.gap, lastReportGap)
		d.nextReport = time.Now().Add(d.gap)
	}
	d.bar.show(progress.Fraction())
}

func (d *clusterDisplay) finish(c *cluster.Coordinator) {
	if len(c.Members()) == 0 {
		return
	}
	confirmed, repeats := c.Counters()
	d.log("done: %v; rechecks that agree: %d; repeats dropped: %d", d.ckpt.Progress(), confirmed, repeats)
	d.listMembers(c, true)
}

func (d *clusterDisplay) listMembers(c *cluster.Coordinator, absentToo bool) {
	table := ""
	for _, m := range c.Members() {
		if m.Present || absentToo {
			table += fmt.Sprintf("  %s\t%d × %s\t%d done\t%s\n",
				m.Name, m.Threads, m.Kernel, m.Tasks, taskRate(m.Rate()))
		}
	}
	fmt.Fprint(d.out, tabulate(table))
}

func taskRate(perSecond float64) string {
	switch {
	case perSecond >= 1 || perSecond == 0:
		return fmt.Sprintf("%.1f tasks/s", perSecond)
	case perSecond*60 >= 1:
		return fmt.Sprintf("%.1f tasks/min", perSecond*60)
	}
	return fmt.Sprintf("%.1f tasks/hour", perSecond*3600)
}
