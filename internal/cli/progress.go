package cli

import (
	"fmt"
	"io"
	"strings"
	"sync/atomic"
	"time"
)

// A progressBar shows how far a run has got, on a terminal only, and only once
// the run has lasted a second. A command may clear it while an abandoned count still shows it.
type progressBar struct {
	out     io.Writer
	started time.Time
	initial float64      // the share that was done before this run
	shownAt atomic.Int64 // how long after the start it was last drawn, or 0
}

func newProgressBar(out io.Writer, initial float64) *progressBar {
	return &progressBar{out: out, started: time.Now(), initial: initial}
}

// secondsLeft projects the time to the end from the share that is done.
func (p *progressBar) secondsLeft(done float64) float64 {
	return time.Since(p.started).Seconds() * (1 - done) / (done - p.initial)
}

// show draws the share of the work that is done, from 0 to 1.
func (p *progressBar) show(done float64) {
	// An answer that takes many short counts reports far more often than anyone can read.
	elapsed := time.Since(p.started)
	if elapsed < time.Second || elapsed-time.Duration(p.shownAt.Load()) < 50*time.Millisecond {
		return
	}
	const width = 30
	drawn := min(max(done, 0), 0.999) // The bar is never full while the run goes on.
	text := fmt.Sprintf("%4d%% |%-*s|  %s elapsed", int(100*drawn), width, strings.Repeat("█", int(width*drawn)),
		roughly(elapsed.Seconds()))
	if done > p.initial {
		text += ", ETA " + roughly(p.secondsLeft(done))
	}
	statusLine(p.out)(text)
	p.shownAt.Store(int64(elapsed))
}

// clear removes the bar, so that a line can be printed. The next show draws it again.
func (p *progressBar) clear() {
	if p.shownAt.Swap(0) != 0 {
		statusLine(p.out)("")
	}
}
